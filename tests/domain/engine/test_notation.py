import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook_domain.engine.notation import Rolled, inline_rolls, parse
from rollbook_events.refusal import Refusal


def roll(text, *faces):
    left = list(faces)
    rolled = parse(text).roll(lambda sides: left.pop(0))
    assert not left
    return rolled


@pytest.mark.parametrize(
    ("text", "faces", "total", "dropped"),
    [
        ("0d6", [], 0, []),
        ("d6", [4], 4, []),
        ("7", [], 7, []),
        ("2d6+3*2", [1, 2], 9, []),
        ("(2d6+3)*2", [1, 2], 12, []),
        ("10-1d4-1", [3], 6, []),
        ("1d8/2", [7], 3, []),
        ("-1d8/2", [7], -4, []),
        ("4d6kh3", [3, 1, 6, 3], 12, [1]),
        ("2d20kl", [5, 5], 5, [1]),
        ("1d4+3d6dh", [2, 1, 6, 3], 6, [2]),
        ("5d6dl1dh1", [1, 2, 6, 4, 5], 11, [0, 2]),
        ("2d6!", [6, 6, 1, 2], 15, []),
        ("1d6x>4", [5, 6, 4], 15, []),
        ("2d6!kh2", [6, 5, 2], 11, [2]),
        ("1d6ro", [1, 1], 1, [0]),
        ("1d6rr<3", [1, 2, 3], 3, [0, 1]),
        ("1d6ro1!", [1, 6, 1, 1], 7, [0, 2]),
        ("4d6-L", [3, 1, 6, 3], 12, [1]),
        ("6d10cs>=7", [7, 6, 10, 1, 8, 2], 3, []),
        ("3d6cs6*2+1", [6, 5, 6], 5, []),
        ("2d10!cs>7", [10, 8, 7], 2, []),
        ("3d6cs<3ro1dl", [1, 2, 2, 5], 1, [0, 2]),
    ],
)
def test_faces_add_up_as_the_notation_says(text, faces, total, dropped):
    assert roll(text, *faces) == Rolled(total, frozenset(dropped), None)


@pytest.mark.parametrize(
    ("sign", "outcomes"), [("<", "ynn"), ("<=", "yyn"), (">=", "nyy"), (">", "nny"), ("\u2265", "nyy")]
)
def test_a_comparison_tests_the_total(sign, outcomes):
    rolls = [roll(f"2d6+1{sign}5+3", 3, face) for face in (3, 4, 5)]
    assert [(r.total, r.success) for r in rolls] == [(7 + i, o == "y") for i, o in enumerate(outcomes)]


def test_a_percentile_die_is_one_draw_of_a_hundred_sides():
    notation = parse("d%")
    assert (notation.lowest, notation.highest, notation.roll(lambda sides: sides).total) == (1, 100, 100)


def test_a_die_stops_after_twenty_extra_rolls():
    assert roll("1d6!", *[6] * 21).total == parse("1d6!").highest == 126
    assert roll("1d6rr", *[1] * 21) == Rolled(1, frozenset(range(20)), None)


@pytest.mark.parametrize(
    ("typed", "formula", "words"),
    [
        *[
            (f"1d20 {words}", "1d20", words)
            for words in (
                *("please", "khan", "dodge", "rope", "Run", "x-ray", "xp", "d'oh", "2nd attack", "(stealth)"),
                *(
                    "vs 15",
                    "with +1 sword",
                    "level-2 spell",
                    "O'Flynn & Sons",
                    "M60",
                    "R2D2",
                    "DC15",
                    "csi",
                    "disarm",
                    "\u653b\u6483",
                ),
            )
        ],
        ("1d20+5 to hit", "1d20+5", "to hit"),
        pytest.param("1d20 " + "r" * 400 + "a", "1d20", "r" * 400 + "a", id="a long growl"),
        ("1d20 # <b>+1d6</b>", "1d20", "<b>+1d6</b>"),
        ("[Axe] 1d8[Fire] + 1d6 [cold #2] # Sneak", "1d8+1d6", "[Axe] [Fire] [cold #2] Sneak"),
        ("4d6[str]kh3", "4d6kh3", "[str]"),
        (" 2 D 6\u00a0\u2212\u202f1\r\n", "2d6-1", ""),
        ("\ufeff2d6 \u00d7 2 \u00f7 3\u200b", "2d6*2/3", ""),
        ("\uff12\uff24\uff16\uff0b\uff11", "2d6+1", ""),
        ("2d6 x 2", "2d6*2", ""),
        ("2d6 X2", "2d6*2", ""),
        ("3d6x10", "3d6*10", ""),
        ("(2d6)x2", "(2d6)*2", ""),
        ("2d6x+2", "2d6!+2", ""),
        ("4d6 KH 3", "4d6kh3", ""),
        ("2d20 kh 2nd try", "2d20kh1", "2nd try"),
        ("4d6k3", "4d6kh3", ""),
        ("4d6d1", "4d6dl1", ""),
        ("4d6kh3!ro", "4d6ro1!kh3", ""),
        ("1d6 rr < 3", "1d6rr<3", ""),
        ("1d6!>4", "1d6!>4", ""),
        ("1d6! >4", "1d6! > 4", ""),
        ("/r 1d4+1", "1d4+1", ""),
        ("/ROLLd20", "1d20", ""),
        ("2d20 - H + 2 sneak", "2d20dh1+2", "sneak"),
        ("6d10 CS \u2265 7 >= 3 climb", "6d10cs>=7 >= 3", "climb"),
        ("1d6 ! + 2", "1d6!+2", ""),
        ("1d20! testing", "1d20!", "testing"),
        ("3 # goblins", "3", "goblins"),
        ("+1d6+-2", "1d6+-2", ""),
        ("d%<=45 Sneak", "1d100 <= 45", "Sneak"),
    ],
)
def test_a_roll_reads_as_people_type_it(typed, formula, words):
    assert (parse(typed, strict=True).formula, parse(typed).words) == (formula, words)


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("", "invalid", "nothing to roll"),
        ("1d0", "invalid", "at least one side"),
        ("4d", "invalid", "number of sides"),
        ("4dF!", "invalid", "only added up"),
        ("(1d4)d6", "invalid", "is dice"),
        ("max(1d6)", "invalid", "needs 2"),
        ("1d20+@Agility", "invalid", "cannot be used here"),
        ("1d1!", "invalid", "for ever"),
        ("1d6!>0", "invalid", "for ever"),
        ("1d6rr<7", "invalid", "for ever"),
        ("3d6!>10", "invalid", "never explode"),
        ("1d6!!", "invalid", "one explosion"),
        ("1d6r1", "invalid", "use ro"),
        ("1d6 r<2", "invalid", "use ro"),
        ("2d6x2", "invalid", "*2 to multiply"),
        ("2d6kh3", "invalid", "no more than it has"),
        ("1d6dl", "invalid", "at least one die"),
        ("1d6+", "invalid", "ends too soon"),
        ("1d20+dex", "invalid", "'dex'"),
        ("(1d6", "invalid", "closing bracket"),
        ("1d6)", "invalid", "never opened"),
        ("1d6[fire", "invalid", "square brackets"),
        ("1/0", "invalid", "zero"),
        ("1/(1d20/20)", "invalid", "zero"),
        ("1/(1d3-2)", "invalid", "zero"),
        ("1/0d6", "invalid", "zero"),
        ("1d6*1.5", "invalid", "whole numbers"),
        ("1d20 5", "invalid", "join"),
        ("1d20, 1d6", "invalid", "join"),
        ("2(1d6)", "invalid", "join"),
        ("1d20khan", "invalid", "put a space"),
        ("5d10cf<2", "invalid", "not dice notation"),
        ("6d10 f1", "invalid", "not dice notation"),
        ("2d6 min2", "invalid", "not dice notation"),
        ("3#1d20+5", "invalid", "roll several times"),
        ("3 # d20", "invalid", "roll several times"),
        ("3 times 1d20", "invalid", "hold dice"),
        ("1d20 to hit, 1d8 damage", "invalid", "hold dice"),
        ("1d20 attack >= 15", "invalid", "before any words"),
        ("6d10 t7", "invalid", "6d10cs>=7"),
        ("6d10t7", "invalid", "6d10cs>=7"),
        ("3d6 e6", "invalid", "to explode"),
        ("1d20 adv", "invalid", "2d20kh"),
        ("1d20 ! testing", "invalid", "1d20! to explode"),
        ("/gr 1d20", "invalid", "line of its own"),
        ("6d10cs", "invalid", "which faces"),
        ("6d10cs>10", "invalid", "never count"),
        ("6d10cs>7cs1", "invalid", "once"),
        ("6d10+1 cs>7", "invalid", "straight after"),
        ("2d20+5 kh", "invalid", "straight after"),
        ("1d8 fire + 1d6 cold", "invalid", "go on after"),
        ("1d20 attack +5", "invalid", "go on after"),
        ("1d20 > 1d20", "invalid", "not with dice"),
        ("1 < 1 < 3", "invalid", "once"),
        ("1d6 \ud800", "invalid", "surrogate"),
        ("999999d6", "limit", "200 dice"),
        ("200d6+1d6", "limit", "200 dice"),
        ("1d1000001", "limit", "sides"),
        ("9" * 13, "limit", "A number"),
        ("d1000000*d1000000*2/9", "limit", "largest total"),
        pytest.param("(" * 2000 + "1" + ")" * 2000, "limit", "500 characters", id="2000 brackets"),
        pytest.param("(" * 17 + "1" + ")" * 17, "limit", "16 deep", id="17 brackets"),
        pytest.param("1" + "+1" * 249, "limit", "200 characters", id="a long sum"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause_before_any_die(text, code, cause):
    with pytest.raises(Refusal) as refused:
        parse(text, strict=True)
    assert refused.value.code == code
    assert cause in refused.value.message


def test_stored_damage_keeps_words_that_a_typed_roll_is_refused():
    assert parse("1d8 or 1d10 in both hands").formula == "1d8"


def test_inline_rolls_are_found_in_order_with_their_labels():
    line = "Hit [[ 1d20+5 ]] for [[2d6[fire]]], [not this] [[]] [[unclosed"
    assert inline_rolls(line) == ["1d20+5", "2d6[fire]"]


MODIFIERS = "kh kl2 dh dl1 k2 ! x x>2 !1 ro rr rr<3 ro>=2 [a] r cs>2 cs1 -L"
SCRAPS = f"{MODIFIERS} d d% d6 2d4 0 1 7 99 + - * / ( ) < >= = # khan \u2212".split()
dice = st.builds(
    "{}d{}{}".format,
    st.integers(0, 5),
    st.integers(1, 8),
    st.lists(st.sampled_from(MODIFIERS.split()), max_size=2).map("".join),
)
formulas = st.recursive(
    dice | st.integers(-9, 9).map(str),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}{}{}", "-({} {} {})"]), inner, st.sampled_from("+-*/x>"), inner
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.text() | formulas | st.lists(st.sampled_from([*SCRAPS, " "])).map("".join),
    st.randoms(use_true_random=True),
)
def test_whatever_parses_rolls_within_its_bounds_and_round_trips(text, random):
    try:
        notation = parse(text)
    except Refusal:
        return
    again = parse(notation.formula)
    assert (again.formula, again.words) == (notation.formula, "")
    for pick in (min, max, random.randint):
        faces = []

        def draw(sides, pick=pick, faces=faces):
            faces.append(pick(1, sides))
            return faces[-1]

        rolled = notation.roll(draw)
        assert notation.lowest <= rolled.total <= notation.highest
        assert rolled.dropped <= set(range(len(faces)))
        assert roll(notation.formula, *faces) == rolled
