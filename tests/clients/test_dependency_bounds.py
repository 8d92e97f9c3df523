"""Lower bounds that the clients are known to need."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]


def test_no_prompt_toolkit_without_struck_text_can_be_installed():
    [wanted] = (each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "prompt-toolkit")
    assert list(wanted.specifier.filter(["3.0.19", "3.0.20"])) == ["3.0.20"]
