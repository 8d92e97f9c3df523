"""From what a player typed to a `Notation`.

roll    = sum [comparison sum] [reason]
sum     = product {("+" | "-") product}
product = signed {("*" | "/" | "x") signed}
signed  = {"+" | "-"} (dice | number | "(" sum ")")
"""

import re
from functools import lru_cache

from rollbook_domain.engine.notation.dice import Dice, Threshold
from rollbook_domain.engine.notation.formula import (
    MAX_TOTAL,
    Notation,
    Number,
    Term,
    bracketed,
    combine,
    negated,
)
from rollbook_domain.engine.notation.modifiers import (
    COMPARISON,
    COUNTING,
    MODIFIER_WORD,
    plain_sign,
    read_modifiers,
)
from rollbook_domain.engine.notation.scanner import Scanner
from rollbook_events.refusal import Refusal

MAX_TEXT_CHARACTERS = 500
MAX_FORMULA_CHARACTERS = 200
MAX_BRACKET_DEPTH = 16
MAX_DICE = 200

_DIE = r"[0-9]*d[0-9%]"
_WHOLE_DIE = r"(?<![\w-])[0-9]*d(?:[0-9]+|%)"
_OF_FACES = rf"(?:{COMPARISON}|=)?[0-9]+(?!\w)"
_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_SURROGATE = re.compile("[\ud800-\udfff]")

# What looks like more formula is never taken for a reason: the total would be silently wrong.
_NOT_A_REASON = (
    (r"[.,][0-9]", "use whole numbers with no separators; for one and a half times, write *3/2"),
    (r"\s*\)", "this bracket was never opened"),
    (r"\s*[\[\]]", "a label goes in one pair of square brackets, as in 1d6[fire]"),
    (rf"\s*(?:{COMPARISON}|=)", "compare the total once, with <, <=, > or >=, as in 1d20+5 >= 15"),
    (rf"\s*{MODIFIER_WORD}", "keep, drop and reroll go straight after their dice, as in 2d20kh+5"),
    (rf"\s*{COUNTING}", "cs goes straight after its dice, as in 6d10cs>=7+1"),
    (
        rf"[\s,;&]*\(?\s*(?:{_DIE}|[0-9]+(?!\w))",
        "join numbers and dice with + - * or /, or put # before a reason",
    ),
    (r"\s*(?:[%^]|!\s*$)|(?<!\])[\w!]", "this is not dice notation; put a space or # before a reason"),
    (
        rf"(?s)[^#]*?(?:[-+*/]\s*{_DIE}|(?:[+*]|\s-)(?:\s+[0-9]|[0-9]+\s*(?:$|[-+*/#])))",
        "the formula seems to go on after these words; label it as in 1d8[fire]+2, or put # before a reason",
    ),
)
# A roll that a person types is also refused these, which a stored weapon's damage may have in its words.
_OTHER_ROLLERS = (
    (rf"\s*(?:t|tn|s){_OF_FACES}", "to count successes, write 6d10cs>=7; a reason goes after #"),
    (rf"\s*(?:e|ie|xo?){_OF_FACES}", "to explode, write 3d6! or 3d6!5; a reason goes after #"),
    (r"\s*(?:adv|dis)\s*(?:$|#)", "to keep the better or worse of two, write 2d20kh or 2d20kl"),
    (
        rf"\s*(?:[bcdfp]|[cds]f|ir|km|min?|max?|ms|ra){_OF_FACES}",
        "this is not dice notation here; if it is a reason, put # before it",
    ),
)
_AMONG_THE_WORDS = (
    (rf"[^#]*?{_WHOLE_DIE}", "these words hold dice; join dice with +, or put # before a reason"),
    (
        rf"[^#]*?(?:{COMPARISON})\s*[0-9]",
        "compare the total before any words, as in 1d20 >= 15 to hit, or put # before a reason",
    ),
)


@lru_cache(maxsize=1024)
def parse(text: str, *, strict: bool = False) -> Notation:
    """Read a roll, or refuse it as `invalid` or past a `limit`. Be `strict` with one that was just typed."""
    if len(text) > MAX_TEXT_CHARACTERS:
        raise Refusal("limit", f"A roll with its words may be at most {MAX_TEXT_CHARACTERS} characters long")
    if _SURROGATE.search(text):
        raise Refusal("invalid", "The roll holds half of a character (a lone surrogate): type it again")
    return _Parser(Scanner(text, strict=strict)).roll()


def inline_rolls(text: str) -> list[str]:
    """The contents of each `[[1d6]]` in a line of chat, in order and not yet parsed."""
    return [roll for inside in _INLINE.findall(text) if (roll := inside.strip())]


class _Parser:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.dice = 0
        self.handfuls: list[Dice] = []
        self.depth = 0

    def roll(self) -> Notation:
        if self.scanner.peek(r"\s*/(?:gr|gmroll|br|blindroll)(?![a-ce-z])"):
            raise self.scanner.stuck("a secret roll is a line of its own, as in /gr 1d20")
        self.scanner.take(r"\s*/(?:roll|r)(?![a-ce-z])")
        if not self.scanner.rest():
            raise Refusal("invalid", "There is nothing to roll: try 1d20+5")
        term = self.sum()
        target = self.target()
        reason = self.reason()
        formula = f"{term} {target.sign} {target.number}" if target else str(term)
        if len(formula) > MAX_FORMULA_CHARACTERS:
            raise Refusal("limit", f"A formula may be at most {MAX_FORMULA_CHARACTERS} characters long")
        words = " ".join([*self.scanner.labels, reason]).strip()
        return Notation(formula, words, term.lowest, term.highest, tuple(self.handfuls), term, target)

    def target(self) -> Threshold | None:
        sign = self.scanner.take(rf"\s*({COMPARISON})")
        if not sign:
            return None
        dice = self.dice
        number = self.sum()
        if self.dice > dice:
            raise Refusal("invalid", "Compare the total with a number, not with dice, as in 1d20-1d6 >= 10")
        return Threshold(plain_sign(sign[1]), number.lowest)

    def reason(self) -> str:
        strict = self.scanner.strict
        if strict and not self.handfuls and self.scanner.peek(rf"(?s)\s*#.*?{_WHOLE_DIE}"):
            raise self.scanner.stuck(
                "dice come before #, which begins the reason; to roll several times, say [[1d20]] [[1d20]]"
            )
        if not self.scanner.take(r"\s*#"):
            for pattern, advice in (
                (*_OTHER_ROLLERS, *_NOT_A_REASON, *_AMONG_THE_WORDS) if strict else _NOT_A_REASON
            ):
                if self.scanner.peek(pattern):
                    raise self.scanner.stuck(advice)
        return self.scanner.rest()

    def sum(self) -> Term:
        term = self.product()
        while sign := self.scanner.take(r"\s*([-+])"):
            term = combine(term, sign[1], self.product())
        return term

    def product(self) -> Term:
        term = self.signed()
        while sign := self.scanner.take(r"\s*([*/]|x(?=\s*-?(?:[0-9(]|d[0-9%])))"):
            term = combine(term, sign[1].replace("x", "*"), self.signed())
        return term

    def signed(self) -> Term:
        self.scanner.take_labels()
        signs = self.scanner.take(r"[-+\s]+")
        term = self.operand()
        self.scanner.take_labels()
        return negated(term) if signs and signs[0].count("-") % 2 else term

    def operand(self) -> Term:
        if dice := self.scanner.take(r"([0-9]*)\s*d\s*([0-9]+|%)"):
            count = _whole(dice[1] or "1")
            self.dice += count
            if self.dice > MAX_DICE:
                raise Refusal("limit", f"A roll may have at most {MAX_DICE} dice, not {self.dice:,}")
            self.handfuls.append(
                read_modifiers(self.scanner, count, 100 if dice[2] == "%" else _whole(dice[2]))
            )
            return self.handfuls[-1]
        if self.scanner.peek(r"[0-9]*d(?:f\b|(?![a-z]))"):
            raise self.scanner.stuck("a die needs its number of sides, as in 2d6 or d%")
        if number := self.scanner.take(r"[0-9]+"):
            return Number(_whole(number[0]))
        if self.scanner.take(r"\("):
            return self.brackets()
        raise self.scanner.stuck("a number or dice must come here, as in 1d20+5; a reason goes after #")

    def brackets(self) -> Term:
        self.depth += 1
        if self.depth > MAX_BRACKET_DEPTH:
            raise Refusal("limit", f"Brackets may nest at most {MAX_BRACKET_DEPTH} deep")
        term = self.sum()
        if not self.scanner.take(r"\s*\)"):
            raise self.scanner.stuck("a closing bracket must come here, as in (1d6+2)*3")
        self.depth -= 1
        return bracketed(term)


def _whole(digits: str) -> int:
    if int(digits) > MAX_TOTAL:
        raise Refusal("limit", f"A number in a roll may be at most {MAX_TOTAL:,}")
    return int(digits)
