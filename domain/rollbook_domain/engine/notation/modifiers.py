"""What may follow `NdX`: rerolling, exploding, keeping, dropping and counting successes."""

import re

from rollbook_domain.engine.notation.dice import Dice, Reroll, Selection, Threshold
from rollbook_domain.engine.notation.scanner import Scanner
from rollbook_events.refusal import Refusal

COMPARISON = r"<=|>=|<|>|\u2264|\u2265"
# A word counts only if it is made of modifiers to its end, which leaves "khan" and "rope" as words.
MODIFIER_WORD = r"(?:(?:kh|kl|dh|dl|ro|rr|r|k(?=[0-9]))[0-9]*x?)++(?![\w'\u2019]|-[a-z]{2})"
_ON_FACES = rf"({COMPARISON}|=)\s*([0-9]+)"
_SPACED_NUMBER = r"\s+([0-9]+)(?!\w)"
COUNTING = rf"cs(?:\s*(?:{COMPARISON}|=)|[0-9]|\s*$)"
_BANG_BEFORE_WORDS = rf"\s+!\s++(?![-+*/)#\[]|$|{COMPARISON}|{MODIFIER_WORD}|{COUNTING})"


def plain_sign(sign: str) -> str:
    return {"\u2264": "<=", "\u2265": ">="}.get(sign, sign)


def read_modifiers(scanner: Scanner, count: int, sides: int) -> Dice:
    rerolls: list[Reroll] = []
    explosions: list[Threshold] = []
    selections: list[Selection] = []
    successes: list[Threshold] = []
    while True:
        scanner.take_labels()
        if scanner.strict and scanner.peek(_BANG_BEFORE_WORDS):
            raise scanner.stuck(f"write {count}d{sides}! to explode, or put # before a reason")
        scanner.take(rf"\s+(?={MODIFIER_WORD}|{COUNTING}|!|x\s*$)")
        if word := scanner.take(r"(kh|kl|dh|dl|[kd](?=[0-9]))(?=[0-9!x]|k[hl]|d[hl]|r[or]|cs|\b)"):
            number = scanner.take(r"([0-9]+)") or scanner.take(_SPACED_NUMBER)
            name = {"k": "kh", "d": "dl"}.get(word[1], word[1])
            selections.append(Selection(name[0] == "k", name[1] == "h", int(number[1]) if number else 1))
        elif word := scanner.take(r"\s*-\s*([lh])(?![\w'\u2019])"):
            selections.append(Selection(keep=False, highest=word[1] == "h", count=1))
        elif scanner.peek(COUNTING):
            successes.append(_counted_faces(scanner))
        elif word := scanner.take(r"r([or])(?=[0-9!x]|k[hl]|d[hl]|cs|\b)"):
            rerolls.append(Reroll(_rerolled_faces(scanner), once=word[1] == "o"))
        elif scanner.peek(r"r(?![a-z])"):
            raise scanner.stuck("r means different things in Roll20 and Foundry; use ro (once) or rr (again)")
        elif explosion := _explosion(scanner, sides):
            explosions.append(explosion)
        else:
            break
    if len(rerolls) > 1 or len(explosions) > 1:
        raise Refusal("invalid", "Dice take one reroll and one explosion at most, as in 4d6rr<3!")
    if len(successes) > 1:
        raise Refusal("invalid", "Dice count their successes once, as in 6d10cs>=7")
    reroll, explosion = next(iter(rerolls), None), next(iter(explosions), None)
    return Dice(count, sides, reroll, explosion, tuple(selections), next(iter(successes), None))


def _threshold(found: re.Match[str]) -> Threshold:
    return Threshold(plain_sign(found[1]), int(found[2]))


def _counted_faces(scanner: Scanner) -> Threshold:
    if found := scanner.take(rf"cs\s*{_ON_FACES}"):
        return _threshold(found)
    if face := scanner.take(r"cs([0-9]+)"):
        return Threshold("=", int(face[1]))
    raise scanner.stuck("say which faces are successes, as in 6d10cs>=7")


def _rerolled_faces(scanner: Scanner) -> Threshold:
    if found := scanner.take(rf"\s*{_ON_FACES}"):
        return _threshold(found)
    face = scanner.take(r"([0-9]+)") or scanner.take(_SPACED_NUMBER)
    return Threshold("=", int(face[1]) if face else 1)


def _explosion(scanner: Scanner, sides: int) -> Threshold | None:
    if face := scanner.peek(r"x([0-9]+)(?![0-9]|d[0-9%])"):
        if 1 <= int(face[1]) <= sides:
            raise scanner.stuck(f"write *{face[1]} to multiply, or !{face[1]} to explode on that face")
        return None
    if scanner.peek(r"x\s*(?:[0-9(]|d[0-9%])") or not scanner.take(r"!|x(?=k[hl]|d[hl]|r[or]|cs|\b)"):
        return None
    if found := scanner.take(_ON_FACES):
        return _threshold(found)
    face = scanner.take(r"[0-9]+")
    return Threshold("=", int(face[0]) if face else sides)
