"""What may follow `NdX`: rerolling, exploding, keeping and dropping."""

import re

from rollbook_domain.engine.notation.dice import Dice, Reroll, Selection, Threshold
from rollbook_domain.engine.notation.scanner import Scanner
from rollbook_events.refusal import Refusal

COMPARISON = r"<=|>=|<|>|\u2264|\u2265"
# A word counts only if it is made of modifiers to its end, which leaves "khan" and "rope" as words.
MODIFIER_WORD = r"(?:(?:kh|kl|dh|dl|ro|rr|r|k(?=[0-9]))[0-9]*x?)++(?![\w'\u2019]|-[a-z]{2})"
_ON_FACES = rf"({COMPARISON}|=)\s*([0-9]+)"
_SPACED_NUMBER = r"\s+([0-9]+)(?!\w)"


def plain_sign(sign: str) -> str:
    return {"\u2264": "<=", "\u2265": ">="}.get(sign, sign)


def read_modifiers(scanner: Scanner, count: int, sides: int) -> Dice:
    rerolls: list[Reroll] = []
    explosions: list[Threshold] = []
    selections: list[Selection] = []
    while True:
        scanner.take_labels()
        scanner.take(rf"\s+(?={MODIFIER_WORD}|!|x\s*$)")
        if word := scanner.take(r"(kh|kl|dh|dl|[kd](?=[0-9]))(?=[0-9!x]|k[hl]|d[hl]|r[or]|\b)"):
            number = scanner.take(r"([0-9]+)") or scanner.take(_SPACED_NUMBER)
            name = {"k": "kh", "d": "dl"}.get(word[1], word[1])
            selections.append(Selection(name[0] == "k", name[1] == "h", int(number[1]) if number else 1))
        elif word := scanner.take(r"r([or])(?=[0-9!x]|k[hl]|d[hl]|\b)"):
            rerolls.append(Reroll(_rerolled_faces(scanner), once=word[1] == "o"))
        elif scanner.peek(r"r(?![a-z])"):
            raise scanner.stuck("r means different things in Roll20 and Foundry; use ro (once) or rr (again)")
        elif explosion := _explosion(scanner, sides):
            explosions.append(explosion)
        else:
            break
    if len(rerolls) > 1 or len(explosions) > 1:
        raise Refusal("invalid", "Dice take one reroll and one explosion at most, as in 4d6rr<3!")
    return Dice(count, sides, next(iter(rerolls), None), next(iter(explosions), None), tuple(selections))


def _threshold(found: re.Match[str]) -> Threshold:
    return Threshold(plain_sign(found[1]), int(found[2]))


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
    if scanner.peek(r"x\s*(?:[0-9(]|d[0-9%])") or not scanner.take(r"!|x(?=k[hl]|d[hl]|r[or]|\b)"):
        return None
    if found := scanner.take(_ON_FACES):
        return _threshold(found)
    face = scanner.take(r"[0-9]+")
    return Threshold("=", int(face[0]) if face else sides)
