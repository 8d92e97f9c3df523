"""The sdk's names only grow, and the manual's examples work as they were released."""

import ast
from pathlib import Path
from types import ModuleType

import attrs
import pytest

from lantern.system import Lantern
from rollbook_domain import sdk
from rollbook_domain.assemble import SHARED, assemble
from rollbook_domain.characters import health
from rollbook_domain.engine.registry import Registry
from support.outside_packages import SOURCE
from support.tables import MemoryTable

HERE = Path(__file__).parent
DOCS = HERE.parents[1] / "docs"
STEEL, DAMAGE = ((HERE / "examples" / name).read_text() for name in ("steel.txt", "damage.txt"))


def test_every_published_name_is_kept_and_every_name_is_recorded():
    """Add a new name to sdk_names.txt, and never remove one."""
    assert sorted(sdk.__all__) == (HERE / "sdk_names.txt").read_text().split()
    assert [name for name in sdk.__all__ if not hasattr(sdk, name)] == []


def test_the_third_game_imports_only_the_sdk():
    imported = set()
    for node in (node for file in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(file.read_text()))):
        if isinstance(node, ast.Import):
            imported |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module)
    assert imported == {"rollbook_domain.sdk", "attrs", "collections.abc", "functools", "typing"}


@pytest.mark.parametrize(
    "file", [SOURCE / "nerve.py", DOCS / "adding-a-system.md"], ids=lambda file: file.name
)
def test_the_steel_example_stands_as_it_was_released(file):
    assert STEEL in file.read_text()


def ida_at(system):
    """The demo leaves her with 7 of 12 health."""
    table = MemoryTable(system).run(system.demo())
    return table, next(key for key, each in table.gm.view["characters"].items() if each["name"] == "Ida")


def test_the_steel_example_can_be_previewed_amended_and_undone():
    table, ida = ida_at(assemble([Lantern]).systems["lantern"])
    gm = table.gm
    assert gm.preview("steel", character=ida)["events"][0]["text"] == "Ida steels themselves"
    for _ in range(3):
        gm("steel", character=ida, faces=[1])
    last = table.seq
    assert table.sheet(ida)["health"] == 10
    assert gm.refused("steel", character=ida).message == "Ida has no Nerve left"
    gm("amend", seq=last, args={})
    assert (table.struck, table.sheet(ida)["health"]) == ([last], 10)
    gm("undo", seq=last - 1, with_dependents=True)
    assert (table.sheet(ida)["health"], gm.view["characters"][ida]["actions"]["nerve"]) == (8, 2)


def test_the_damage_example_works_in_place_of_the_real_command():
    example = ModuleType(health.__name__)
    vars(example).update(
        vars(health), **{name: getattr(sdk, name) for name in sdk.__all__}, frozen=attrs.frozen
    )
    exec(DAMAGE, vars(example))
    modules = [example if module is health else module for feature in SHARED for module in feature.modules]
    system = Lantern(Registry.of([sdk.Feature(*modules)], [Lantern.adds]))
    assert system.commands["damage"] is example.Damage is not health.Damage

    table, ida = ida_at(system)
    table.gm("damage", character=ida, amount=3)
    assert table.sheet(ida)["health"] == 4
    table.gm("character.retire", character=ida)
    assert table.gm.refused("damage", character=ida, amount=3).message == "Ida has been retired"
