"""Names as people type them. The page's matcher is held to the same cases as the server's."""

import json
import os
import shutil
import subprocess

import pytest

from rollbook_events.names import best_named, mentions, normalize_name, one_named
from rollbook_events.refusal import Refusal
from support.browsers import WEB

NAMES = [
    ("ogremoch", ["Ogrémoch", "Ogre"], ["Ogrémoch"]),
    ("Super-Mutant", ["Super Mutant"], ["Super Mutant"]),
    ("onehander", ["One Hander"], ["One Hander"]),
    (" small_guns\u200b", ["Small Guns", "Big Guns"], ["Small Guns"]),
    ("OFlynn", ["O\u2019Flynn"], ["O\u2019Flynn"]),
    ("dr no", ["Dr. No"], ["Dr. No"]),
    ("thug1", ["Thug 1", "Thug 11"], ["Thug 1"]),
    ("soren strasse", ["Søren Straße"], ["Søren Straße"]),
    ("ΟΔΥΣΣΕΥΣ", ["Οδυσσεύς"], ["Οδυσσεύς"]),
    ("556", ["5.56"], []),
    ("カラス", ["ガラス"], []),
    ("-", ["_", "..."], []),
    ("rose", ["Rosé", "Rose"], ["Rose"]),
    ("Rose\u0301", ["Rosé", "Rose"], ["Rosé"]),
    ("ann", ["Ann", "ann"], ["ann"]),
    ("rose", ["Rosé", "Rosè"], ["Rosé", "Rosè"]),
]
SEARCHES = [
    ("Ogrémoch rises", "OGREMOCH", True),
    ("Ogremoch rises", "grémo", True),
    ("A Super Mutant attacks", "super-mut", True),
    ("A Super Mutant attacks", "supermutant", True),
    ("A Stimpak", "stim pak", True),
    ("Another attack", "the rat", False),
    ("rolls 1 2", "12", False),
    ("rolls (1d6+2)*3", "(1d6 + 2)*", True),
    ("a [b] \\ {c} ^$|?./", "[b]\\{c}^$|?./", True),
    ("well-met", "-", True),
    ("well met", "-", False),
    ("anything", "", True),
]


def on_the_server():
    found = [best_named(typed, among) for typed, among, _ in NAMES]
    return found, [mentions(text, search) for text, search, _ in SEARCHES]


def on_the_page():
    esbuild = WEB / "node_modules" / ".bin" / "esbuild"
    if not (shutil.which("node") and esbuild.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs `npm ci` in clients/web")
    script = f"""import {{ bestNamed, mentions }} from "./client/src/names.ts";
        console.log(JSON.stringify([
            {json.dumps(NAMES)}.map(([typed, among]) => bestNamed(typed, among)),
            {json.dumps(SEARCHES)}.map(([text, search]) => mentions(text, search))]));"""
    bundle = subprocess.check_output([esbuild, "--bundle"], input=script.encode(), cwd=WEB, timeout=120)
    return json.loads(subprocess.check_output(["node"], input=bundle, timeout=120))


@pytest.mark.parametrize("matcher", [on_the_server, on_the_page])
def test_case_accents_and_gaps_do_not_matter_but_the_closest_spelling_wins(matcher):
    found, mentioned = matcher()
    assert found == [expected for *_, expected in NAMES]
    assert mentioned == [expected for *_, expected in SEARCHES]


def test_a_name_that_fits_two_equally_is_refused():
    with pytest.raises(Refusal, match="rose could be Rosé or Rosè"):
        one_named("rose", ["Rosé", "Rosè"])
    assert one_named("knife", [("Knife", 1), ("Knife", 2)], lambda each: each[0]) == ("Knife", 1)


def test_stored_keys_keep_their_accents_and_gaps():
    assert normalize_name(" Ogrémoch\u2019s  Super-Mutant") == "ogrémoch's super-mutant"
