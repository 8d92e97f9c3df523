"""Copies of Lantern, laid out in a folder as pip would install them."""

import shutil
from pathlib import Path

import lantern

SOURCE = Path(lantern.__file__).parent


def offer(site, name, target):
    """Write the metadata by which a distribution offers a rule system."""
    info = site / f"{name}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[rollbook.systems]\n{name} = {target}\n")


def install(site, name="lantern"):
    """The folder of the installed package."""
    offer(site, name, f"{name}.system:Lantern")
    return shutil.copytree(SOURCE, site / name, ignore=shutil.ignore_patterns("__pycache__"))


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


def finding(site):
    """The environment of a process that has these packages. Bytecode could hide an edit, so none is kept."""
    return {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
