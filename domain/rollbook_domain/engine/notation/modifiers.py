"""What may follow `NdX`: rerolling, exploding, keeping, dropping and counting successes."""

import re
from collections.abc import Callable

from rollbook_domain.engine.notation.expressions import Expression, Faces, Handful, Literal
from rollbook_domain.engine.notation.scanner import Scanner
from rollbook_events.refusal import Refusal

COMPARISON = r"<=|>=|<|>|\u2264|\u2265"
# A word counts only if it is made of modifiers to its end, which leaves "khan" and "rope" as words.
MODIFIER_WORD = r"(?:(?:kh|kl|dh|dl|ro|rr|r|k(?=[0-9]))[0-9]*x?)++(?![\w'\u2019]|-[a-z]{2})"
_ON_FACES = rf"({COMPARISON}|=)\s*([0-9]+)"
_SPACED_NUMBER = r"\s+([0-9]+)(?!\w)"
COUNTING = rf"cs(?:\s*(?:{COMPARISON}|=)|[0-9]|\s*$)"
_GAP = rf"\s+(?={MODIFIER_WORD}|{COUNTING}|!|x\s*$)"
_BANG_BEFORE_WORDS = rf"\s+!\s++(?![-+*/)#\[]|$|{COMPARISON}|{MODIFIER_WORD}|{COUNTING})"


def plain_sign(sign: str) -> str:
    return {"\u2264": "<=", "\u2265": ">="}.get(sign, sign)


def read_modifiers(
    scanner: Scanner, count: Expression, sides: Expression, computed: Callable[[], Expression] | None
) -> Handful:
    """Where names are allowed, `computed` reads one, or brackets, in place of a modifier's number."""
    rerolls: list[tuple[str, Faces]] = []
    explosions: list[Faces] = []
    selections: list[tuple[str, Expression]] = []
    successes: list[Faces] = []
    opening = r"(?=[(@{])" if scanner.bare else r"(?=@|\([^()]*@)"
    after_sign = r"(?=[^0-9\s])" if scanner.bare else opening
    while True:
        scanner.take_labels()
        if scanner.strict and scanner.peek(_BANG_BEFORE_WORDS):
            raise scanner.stuck(f"write {count}d{sides}! to explode, or put # before a reason")
        scanner.take(rf"\s+(?={MODIFIER_WORD}|{COUNTING}|!(?!=)|x\s*$)" if scanner.bare else _GAP)
        if computed and (word := scanner.take(rf"(kh|kl|dh|dl){opening}")):
            selections.append((word[1], computed()))
        elif computed and (
            word := scanner.take(rf"(cs|ro|rr|!)(?:({COMPARISON}|=)(?!=)\s*{after_sign}|{opening})")
        ):
            faces = Faces(plain_sign(word[2] or "="), computed())
            if word[1] in ("ro", "rr"):
                rerolls.append((word[1], faces))
            else:
                (successes if word[1] == "cs" else explosions).append(faces)
        elif word := scanner.take(r"(kh|kl|dh|dl|[kd](?=[0-9]))(?=[0-9!x]|k[hl]|d[hl]|r[or]|cs|\b)"):
            number = scanner.take(r"([0-9]+)") or scanner.take(_SPACED_NUMBER)
            name = {"k": "kh", "d": "dl"}.get(word[1], word[1])
            selections.append((name, Literal(int(number[1]) if number else 1)))
        elif not scanner.bare and (word := scanner.take(r"\s*-\s*([lh])(?![\w'\u2019])")):
            selections.append((f"d{word[1]}", Literal(1)))
        elif scanner.peek(COUNTING):
            successes.append(_counted_faces(scanner))
        elif word := scanner.take(r"r[or](?=[0-9!x]|k[hl]|d[hl]|cs|\b)"):
            rerolls.append((word[0], _rerolled_faces(scanner)))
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
    return Handful(
        count=count,
        sides=sides,
        reroll=next(iter(rerolls), None),
        explode=next(iter(explosions), None),
        selections=tuple(selections),
        successes=next(iter(successes), None),
    )


def _threshold(found: re.Match[str]) -> Faces:
    return Faces(plain_sign(found[1]), Literal(int(found[2])))


def _counted_faces(scanner: Scanner) -> Faces:
    if found := scanner.take(rf"cs\s*{_ON_FACES}"):
        return _threshold(found)
    if face := scanner.take(r"cs([0-9]+)"):
        return Faces("=", Literal(int(face[1])))
    raise scanner.stuck("say which faces are successes, as in 6d10cs>=7")


def _rerolled_faces(scanner: Scanner) -> Faces:
    if found := scanner.take(rf"\s*{_ON_FACES}"):
        return _threshold(found)
    face = scanner.take(r"([0-9]+)") or scanner.take(_SPACED_NUMBER)
    return Faces("=", Literal(int(face[1]) if face else 1))


def _explosion(scanner: Scanner, sides: Expression) -> Faces | None:
    if face := scanner.peek(r"x([0-9]+)(?![0-9]|d[0-9%])"):
        if not isinstance(sides, Literal) or 1 <= int(face[1]) <= sides.number:
            raise scanner.stuck(f"write *{face[1]} to multiply, or !{face[1]} to explode on that face")
        return None
    if scanner.peek(r"x\s*(?:[0-9(]|d[0-9%])") or not scanner.take(r"!|x(?=k[hl]|d[hl]|r[or]|cs|\b)"):
        return None
    if found := scanner.take(_ON_FACES):
        return _threshold(found)
    face = scanner.take(r"[0-9]+")
    return Faces("=", Literal(int(face[0])) if face else sides)
