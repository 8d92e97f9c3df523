"""Every fact recorded of a release is still true: see docs/compatibility.md."""

import json
import tomllib

import pytest

from support import public_surface as surface


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with surface.observed_server(tmp_path_factory.mktemp("data")) as server:
        yield server


def lost(area, facts):
    return sorted(surface.released(area) - set(facts))


def test_the_python_client_keeps_its_names_and_signatures(served):
    assert lost("python-client", surface.python_client(served)) == []


def test_the_command_line_keeps_its_subcommands_and_flags():
    assert lost("command-line", surface.command_line()) == []


def test_commands_keep_their_exit_codes_and_json(served, tmp_path):
    assert lost("command-results", surface.command_results(served, tmp_path)) == []


def test_environment_variables_keep_their_meanings(served):
    assert lost("environment", surface.environment(served)) == []


def test_http_paths_are_still_served(served):
    assert lost("http-paths", surface.http_paths(served)) == []


def test_metrics_keep_their_names_types_and_labels(served):
    assert lost("metrics", surface.metrics(served)) == []


def test_the_server_and_the_typescript_client_have_one_version():
    python = tomllib.loads((surface.CHECKOUT / "pyproject.toml").read_text())["project"]
    typescript = json.loads((surface.CHECKOUT / "clients/web/client/package.json").read_text())
    assert python["version"] == typescript["version"]
