import hmac
import json
from collections import Counter
from hashlib import sha256
from math import sqrt
from pathlib import Path

import pytest

from rollbook_domain.engine.notation import parse
from rollbook_domain.engine.seeds import draw
from rollbook_events.chain import canonical, commit_hash
from support import outside_verifier

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))
SEED = sha256(b"a fixed seed, so that the test cannot fail by chance").digest()


def deviation(counts, cells):
    """Chi-squared against equal odds, in standard deviations (Wilson and Hilferty's cube root)."""
    expected, freedom = counts.total() / cells, cells - 1
    chi_squared = sum((count - expected) ** 2 for count in counts.values()) / expected
    chi_squared += (cells - len(counts)) * expected
    return ((chi_squared / freedom) ** (1 / 3) - 1 + 2 / (9 * freedom)) / sqrt(2 / (9 * freedom))


def test_a_million_dice_are_uniform_and_independent_of_their_neighbours():
    for sides in (6, 10, 20, 100):
        faces = [draw(SEED, "seat", n // 4, f"id{sides}", n % 4, sides) for n in range(250_000)]
        assert set(faces) == set(range(1, sides + 1))
        assert abs(deviation(Counter(faces), sides)) < 3.3
        assert abs(deviation(Counter(zip(faces[::2], faces[1::2], strict=True)), sides**2)) < 3.3
        loaded = Counter(faces) + Counter({1: 2500})
        assert deviation(loaded, sides) > 3.3, "the test would miss one roll in a hundred being fixed"


def test_a_number_that_would_favour_low_faces_is_drawn_again():
    case = VECTORS["draws"][-1]
    message = canonical([case["seat"], case["rolls"], case["id"], case["index"], 0])
    first = int.from_bytes(hmac.digest(bytes.fromhex(case["seed"]), message, "sha256")[:4])
    assert first >= 2**32 - 2**32 % case["sides"]
    assert case["face"] != first % case["sides"] + 1


@pytest.mark.parametrize("drawing", [draw, outside_verifier.draw])
def test_dice_match_the_vectors(drawing):
    for case in VECTORS["draws"]:
        inputs = (case[key] for key in ("seat", "rolls", "id", "index", "sides"))
        assert drawing(bytes.fromhex(case["seed"]), *inputs) == case["face"]


@pytest.mark.parametrize(
    ("encode", "link"), [(canonical, commit_hash), (outside_verifier.C, outside_verifier.commit_hash)]
)
def test_hashing_matches_the_vectors(encode, link):
    for case in VECTORS["canonical"]:
        assert encode(case["value"]).decode() == case["encoding"]
    for case in VECTORS["commits"]:
        assert link(case["previous"], case["commit"]) == case["commit"]["hash"]


def test_totals_match_the_vectors():
    for case in VECTORS["totals"]:
        dice = iter(case["dice"])
        rolled = parse(case["formula"]).roll(lambda _, dice=dice: next(dice)["face"])
        assert rolled.dropped == {at for at, die in enumerate(case["dice"]) if die.get("dropped")}
        assert rolled.total == outside_verifier.total_of(case["formula"], case["dice"]) == case["total"]
