"""The built-in content is sound, and some rule reads all of it."""

import re
from difflib import get_close_matches
from pathlib import Path

import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.characters.modifiers import Effects
from rollbook_domain.systems.fallout.character import derived_stats
from rollbook_domain.systems.fallout.content import effect_vocabulary
from rollbook_domain.systems.fallout.content.validation import TARGETS
from rollbook_events.content import Effect
from rollbook_events.fallout.content import Affliction, Feature, Poison, Sickness
from rollbook_events.fallout.gear import Kit
from rollbook_events.names import normalize_name
from support.tables import MemoryTable
from support.wasteland import PISTOL, carried, fight, make, npc, odds, panel

DOCS = Path(__file__).parents[5] / "docs"
SYSTEM = SYSTEMS["fallout"]
CONTENT = SYSTEM.built_in
ENTRIES = [entry for shelf in CONTENT.values() for entry in shelf.values()]
ITEMS = list(CONTENT["items"].values())


def effects_of(entry):
    phases = entry.chem.phases if isinstance(entry, Kit) and entry.chem else ()
    return [*getattr(entry, "effects", ()), *(effect for phase in phases for effect in phase.effects)]


def tour(gm):
    """Play that comes by every rule which asks for a number."""
    arms = {"M60": 1, "7.62mm": 50, "Spear": 1, "Rock": 2, "Wattz 1000 Pistol": 1, "M9E1-7 Flamer": 1}
    bob = make(gm, holding=PISTOL, carrying=arms | {"Psycho": 1, "First Aid Book": 1}, perks=["Die Hard"])
    dummy = npc(gm)
    gm("xp.award", characters=[bob], amount=3000)
    gm("perk.take", character=bob, perk="Awareness")
    gm.ask("level.choices", character=bob)
    gm("check", character=bob, attribute="ST")
    gm("treat", character=bob, faces=[1])
    gm("irradiate", characters=[bob], rads=100)
    for weapon in arms.keys() - {"7.62mm"}:
        odds(gm, bob, dummy, weapon=weapon)
    for faces in ([1, 3], [1, 7], [1, 10], [1, 6]):
        gm("attack", character=bob, target=dummy, modifier=80, faces=faces)
    for weapon in ("Colt 6520", "Spear", "M9E1-7 Flamer"):
        gm("attack", character=bob, target=dummy, weapon=weapon, modifier=200, faces=[50], anyway=True)
    gm("use", character=bob, item="Psycho")
    fight(gm, bob, dummy)
    gm("move", character=bob, hexes=1)
    gm("turn.end")
    gm("encounter.end")
    other, dog, raider = (
        make(gm, owner=gm.table.invite("Ann"), carrying=["Jet"]),
        npc(gm, "Feral Dog"),
        npc(gm, "Raider"),
    )
    gm("use", character=other, item="Jet", faces=[1, 1, 1])
    fight(gm, dog, other, raider)
    gm("turn.play")
    gm("damage", character=raider, amount=50)
    gm("encounter.end")
    gm("loot.claim", character=other)


@pytest.fixture(scope="module")
def asked():
    """Each target that the rules asked about in that play, with all that was true when they did."""
    found, on, number, apply = (
        {},
        Effects.on,
        derived_stats.DerivedStats.number,
        derived_stats.DerivedStats._apply,
    )

    def note(targets, during=()):
        for target in targets:
            found.setdefault(normalize_name(target), set()).update(during)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Effects, "on", lambda self, *targets: note(targets) or on(self, *targets))
        patch.setattr(
            derived_stats.DerivedStats,
            "number",
            lambda self, t, base=0, during=frozenset(): note([t], during) or number(self, t, base, during),
        )
        patch.setattr(
            derived_stats.DerivedStats,
            "_apply",
            lambda self, e, base, ts, during=frozenset(): (
                note(ts, during) or apply(self, e, base, ts, during)
            ),
        )
        tour(MemoryTable("fallout").gm)
    return found


def unread(entry, asked):
    """Why nothing would come of this entry, or of some part of it."""
    for effect in effects_of(entry):
        if normalize_name(effect.target) not in asked:
            yield f"no rule asks for {effect.target}"
            continue
        for clause in effect_vocabulary.clauses(effect.when or ""):
            if clause.startswith(effect_vocabulary.WHILE):
                known = clause.removeprefix(effect_vocabulary.WHILE) in CONTENT["conditions"]
            elif effect_vocabulary.is_switch(clause):
                known = not get_close_matches(clause, set().union(*asked.values()), cutoff=0.8)
            else:
                known = (
                    effect_vocabulary.is_standing(clause) or clause in asked[normalize_name(effect.target)]
                )
            if not known:
                yield f"{clause} never holds for {effect.target}"
    if isinstance(entry, Feature | Kit) and not (
        effects_of(entry) or entry.gm_applies or plays_a_part(entry)
    ):
        yield "it does nothing, and does not say that the GM applies it"


def plays_a_part(entry):
    match entry:
        case Kit(weapon=None) if entry.ammunition:
            calibers = {each for item in ITEMS if item.weapon for each in item.weapon.calibers}
            return entry.ammunition.caliber in calibers
        case Kit():
            material = any(entry.name in plan.materials for plan in CONTENT["plans"].values())
            sections = (entry.weapon, entry.armor, entry.chem, entry.book, entry.tool, entry.succeeds_at)
            return material or any(sections) or entry.name == "Caps"
        case Affliction():
            return entry.helpless or entry.name == "Burning"
        case Poison():
            return entry.hourly_damage or entry.fatal
        case Sickness():
            return entry.fatal
    return getattr(entry, "banned", False)


def test_every_entry_is_read_by_a_rule_or_says_that_the_gm_applies_it(asked):
    assert {entry.name: faults for entry in ENTRIES if (faults := list(unread(entry, asked)))} == {}


def test_every_target_that_a_pack_may_use_is_read(asked):
    assert [target for target in TARGETS if target not in asked] == []


@pytest.mark.parametrize(
    "effects",
    [[], [("karma", None)], [("sequence", "ranged")], [("attacks", "rangd")], [("ST", "while Sleepy")]],
)
def test_an_entry_that_nothing_reads_would_be_caught(asked, effects):
    assert list(unread(Feature(name="Dud", effects=tuple(Effect(t, 1, when=w) for t, w in effects)), asked))


def test_the_built_in_content_passes_the_checks_that_a_pack_must(table):
    for entry in ENTRIES:
        SYSTEM.check_entry(table.state.game.draft(), entry)
    sizes = {shelf: len(CONTENT[shelf]) for shelf in ("skills", "races", "traits", "moves", "poisons")}
    assert sizes == {"skills": 19, "races": 3, "traits": 22, "moves": 14, "poisons": 7}


def test_every_weapon_can_be_loaded_and_lands_a_blow(gm):
    for item in (each for each in ITEMS if each.weapon):
        rounds = {a.name: 20 for a in ITEMS if a.ammunition and a.ammunition.caliber in item.weapon.calibers}
        bob, dummy = make(gm, holding={item.name: 1} | rounds), npc(gm)
        assert gm("attack", character=bob, target=dummy, modifier=200, faces=[50])["damage"] > 0, item.name
        gm("rewind", to=1)


def test_a_pack_adds_a_skill_and_a_weapon_and_changes_one_figure_of_another(gm, dummy):
    text = """
    [[skills]]
    name = "Archery"
    stats = { PE = 10 }

    [[items]]
    name = "Harpoon"
    weapon = { style = "thrown", skill = "Archery", damage = "2d6", range = 8, single = 4 }

    [[items]]
    name = "Colt 6520"
    weapon.damage = "9"
    """
    gm("pack.load", text=text, filename="pack.toml")
    bob = make(gm, holding=PISTOL, carrying=["Harpoon"])
    assert gm("attack", character=bob, target=dummy, faces=[10, 1])["damage"] == 10
    assert gm("attack", character=bob, target=dummy, weapon="Harpoon", faces=[45, 1, 2])["damage"] == 3
    assert "Harpoon" not in carried(gm, bob) and panel(gm, bob)["sheet"]["skills"]["Archery"] == {
        "percent": 50
    }


@pytest.mark.parametrize(
    ("pack", "why"),
    [
        (
            {"perks": [{"name": "X", "effects": [{"target": "sequense", "value": 1}]}]},
            "Did you mean sequence?",
        ),
        (
            {"perks": [{"name": "X", "effects": [{"target": "sequence", "value": 1, "when": "angry"}]}]},
            "cannot hang on angry",
        ),
        (
            {"items": [{"name": "X", "effects": [{"target": "tags", "value": 1}]}]},
            "Only a race, a trait or a perk",
        ),
        ({"items": [{"name": "X", "weapon": {"damage": "1d6"}}]}, "needs the AP"),
        ({"items": [{"name": "X", "weapon": {"damage": "1d6 > 3", "single": 3}}]}, "dice and numbers alone"),
        ({"items": [{"name": "X", "weapon": {"damage": "1d6-9", "single": 3}}]}, "must stay from 0"),
        (
            {"items": [{"name": "X", "weapon": {"damage": "1", "single": 3, "poison": "Z"}}]},
            "no poison called Z",
        ),
        ({"opponents": [{"name": "X", "critter": {"figures": {"hp": 3}}}]}, "no figure called hp"),
    ],
)
def test_a_pack_that_no_rule_could_play_is_refused_with_the_cause(gm, pack, why):
    refusal = gm.refused("pack.load", pack=pack)
    assert refusal.code == "invalid" and why in refusal.message


def test_the_manuals_examples_load_and_it_lists_every_target_and_option(gm, ann):
    page = (DOCS / "fallout-packs.md").read_text()
    file, pack = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    bob = ann("character.create", text=file, filename="bob.toml")["character"]
    assert gm("pack.load", text=pack, filename="pack.toml") == {"entries": 4}
    assert carried(gm, bob)["10mm JHP"] == 24
    assert [each for each in TARGETS if " " not in each and f"`{each}`" not in page.lower()] == []
    rules = (DOCS / "fallout.md").read_text()
    assert [each.name for each in SYSTEM.options if f"| `{each.name}` | {each.default} |" not in rules] == []
