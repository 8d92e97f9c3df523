"""From what a player typed, or a game file holds, to an `Expression`.

roll       = sum [comparison sum] [reason]
formula    = both {"or" both}
both       = negation {"and" negation}
negation   = ["not"] sum [comparison sum]
sum        = product {("+" | "-") product}
product    = signed {("*" | "/" | "x") signed}
signed     = {"+" | "-"} (dice | number | computed)
computed   = name | name "(" formula {"," formula} ")" | "(" formula ")"
dice       = [number | computed] "d" (number | "%" | "F" | computed) modifiers
"""

import re
from collections.abc import Callable
from functools import lru_cache

from rollbook_domain.engine.notation.binding import bind
from rollbook_domain.engine.notation.expressions import (
    FUNCTIONS,
    Brackets,
    Call,
    Chain,
    Expression,
    Handful,
    Literal,
    Name,
    Names,
    Prefixed,
)
from rollbook_domain.engine.notation.formula import MAX_TOTAL, Notation
from rollbook_domain.engine.notation.modifiers import (
    COMPARISON,
    COUNTING,
    MODIFIER_WORD,
    plain_sign,
    read_modifiers,
)
from rollbook_domain.engine.notation.scanner import Scanner
from rollbook_events.names import loose_name
from rollbook_events.refusal import Refusal

MAX_TEXT_CHARACTERS = 500
MAX_BRACKET_DEPTH = 16

_SIDES = r"d(?:[0-9%(@{]|f(?!\w))"
_WORD = r"[\w'\u2019\u0300-\u036f]+"
_MORE_WORDS = rf"(?:\.| +(?!(?:and|or|not)(?!\w)|{_SIDES})){_WORD}"
_FIRST_WORD = rf"(?![0-9]|(?:and|or|not)(?!\w)){_WORD}"
_ANY_COMPARISON = rf"\s*(<>|!=|\u2260|==?|{COMPARISON})"
_SPELLINGS = {"!=": "<>", "\u2260": "<>", "==": "="}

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
    (r"(?:\s*x|[^#]*?[+*])\s*@", "join a name with + - * or /, before any words, as in 1d8[fire]+@Muscle"),
    (rf"[^#]*?{_WHOLE_DIE}", "these words hold dice; join dice with +, or put # before a reason"),
    (
        rf"[^#]*?(?:{COMPARISON})\s*[0-9]",
        "compare the total before any words, as in 1d20 >= 15 to hit, or put # before a reason",
    ),
)


class _NoNames:
    def meaning(self, of: Name | Call) -> int:
        raise Refusal("invalid", f"{of} has no value here")


@lru_cache(maxsize=1024)
def parse(text: str, *, strict: bool = False) -> Notation:
    """Read a roll, or refuse it as `invalid` or past a `limit`. Be `strict` with one that was just typed."""
    expression, words = _Parser(_scanner(text, strict=strict)).roll()
    return bind(expression, _NoNames(), words, judged=True)


def parse_with_names(text: str, names: Names, is_known: Callable[[Name], bool]) -> Notation:
    """A typed roll that may hold `@Agility`. A name takes as many of the next words as `is_known` allows."""
    expression, words = _Parser(_scanner(text, strict=True), is_known).roll()
    return bind(expression, names, words, judged=True)


@lru_cache(maxsize=4096)
def read_formula(text: str) -> Expression:
    """A formula of a game file, in which a name needs no @."""
    parser = _Parser(_scanner(text, strict=False, bare=True))
    expression = parser.formula()
    if parser.scanner.rest():
        raise parser.scanner.stuck("join its parts with + - * /, a comparison, and, or or")
    return expression


def inline_rolls(text: str) -> list[str]:
    """The contents of each `[[1d6]]` in a line of chat, in order and not yet parsed."""
    return [roll for inside in _INLINE.findall(text) if (roll := inside.strip())]


def _scanner(text: str, *, strict: bool, bare: bool = False) -> Scanner:
    if len(text) > MAX_TEXT_CHARACTERS:
        what = "A formula" if bare else "A roll with its words"
        raise Refusal("limit", f"{what} may be at most {MAX_TEXT_CHARACTERS} characters long")
    if _SURROGATE.search(text):
        raise Refusal("invalid", "The roll holds half of a character (a lone surrogate): type it again")
    return Scanner(text, strict=strict, bare=bare)


def _named(text: str) -> Name:
    text = " ".join(text.replace("{", "").replace("}", "").split())
    owner, _, own = text.rpartition(".")
    return Name(text, loose_name(owner), loose_name(own))


class _Parser:
    def __init__(self, scanner: Scanner, is_known: Callable[[Name], bool] | None = None) -> None:
        self.scanner, self.is_known = scanner, is_known
        self.has_names = scanner.bare or is_known is not None
        self.has_dice = False
        self.depth = 0

    def roll(self) -> tuple[Expression, str]:
        if self.scanner.peek(r"\s*/(?:gr|gmroll|br|blindroll)(?![a-ce-z])"):
            raise self.scanner.stuck("a secret roll is a line of its own, as in /gr 1d20")
        self.scanner.take(r"\s*/(?:roll|r)(?![a-ce-z])")
        if not self.scanner.rest():
            raise Refusal("invalid", "There is nothing to roll: try 1d20+5")
        expression = self.sum()
        if sign := self.scanner.take(rf"\s*({COMPARISON})"):
            expression = Chain(expression, ((plain_sign(sign[1]), self.sum()),))
        reason = self.reason()
        return expression, " ".join([*self.scanner.labels, reason]).strip()

    def reason(self) -> str:
        strict = self.scanner.strict
        if strict and not self.has_dice and self.scanner.peek(rf"(?s)\s*#.*?{_WHOLE_DIE}"):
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

    def chain(self, signs: str, operand: Callable[[], Expression]) -> Expression:
        first, rest = operand(), []
        while sign := self.scanner.take(rf"\s*({signs})"):
            rest.append((sign[1].replace("x", "*"), operand()))
        return Chain(first, tuple(rest)) if rest else first

    def formula(self) -> Expression:
        return self.chain(r"or(?!\w)", lambda: self.chain(r"and(?!\w)", self.negation))

    def negation(self) -> Expression:
        negated, expression = self.scanner.take(r"\s*not(?!\w)"), self.sum()
        if sign := self.scanner.take(_ANY_COMPARISON):
            expression = Chain(expression, ((_SPELLINGS.get(sign[1]) or plain_sign(sign[1]), self.sum()),))
            if self.scanner.peek(_ANY_COMPARISON):
                raise self.scanner.stuck("compare two things at a time, as in 7 <= total and total <= 9")
        return Prefixed("not", expression) if negated else expression

    def sum(self) -> Expression:
        return self.chain("[-+]", self.product)

    def product(self) -> Expression:
        return self.chain(r"[*/]|x(?=\s*-?(?:[0-9(]|d[0-9%]))", self.signed)

    def signed(self) -> Expression:
        self.scanner.take_labels()
        signs = self.scanner.take(r"[-+\s]+")
        expression = self.operand()
        self.scanner.take_labels()
        return Prefixed("-", expression) if signs and signs[0].count("-") % 2 else expression

    def operand(self) -> Expression:
        if dice := self.scanner.take(rf"([0-9]*)\s*(?=d\s*[0-9%]|{_SIDES})"):
            return self.dice(Literal(_whole(dice[1] or "1")))
        if self.scanner.peek(r"[0-9]*d(?![a-z])" if not self.scanner.bare else r"[0-9]+d(?![a-z])"):
            raise self.scanner.stuck("a die needs its number of sides, as in 2d6, d% or 4dF")
        if number := self.scanner.take(r"[0-9]+"):
            if self.scanner.bare and self.scanner.peek(r"\.[0-9]"):
                raise self.scanner.stuck("numbers are whole; for one and a half times, write * 3 / 2")
            return Literal(_whole(number[0]))
        computed = self.computed()
        # In a roll, what follows brackets and a gap is its reason.
        gap = r"\s*" if self.scanner.bare or isinstance(computed, Name) else ""
        return self.dice(computed) if self.scanner.take(rf"{gap}(?={_SIDES})") else computed

    def dice(self, count: Expression) -> Expression:
        self.has_dice = True
        if self.scanner.take(r"df"):
            if self.scanner.peek(r"!"):
                raise self.scanner.stuck("Fudge dice are only added up, as in 4dF+2")
            return Handful(count=count, sides=None)
        number = self.scanner.take(r"d\s*([0-9]+|%)?")
        if number and number[1]:
            sides: Expression = Literal(100 if number[1] == "%" else _whole(number[1]))
        else:
            sides = self.computed()
        return read_modifiers(self.scanner, count, sides, self.computed if self.has_names else None)

    def computed(self) -> Expression:
        if self.scanner.take(r"\("):
            return Brackets(*self.inside_brackets(1))
        if not self.scanner.bare and (function := self.scanner.take(rf"({'|'.join(FUNCTIONS)})\s*\(")):
            return self.call(_named(function[1]))
        name = self.name()
        return self.call(name) if self.scanner.bare and self.scanner.take(r"\s*\(") else name

    def name(self) -> Name:
        scanner = self.scanner
        if scanner.peek("@") and not self.has_names:
            raise scanner.stuck("a character's numbers cannot be used here")
        if not (scanner.take("@") or scanner.bare):
            raise scanner.stuck("a number or dice must come here, as in 1d20+5; a reason goes after #")
        start = scanner.at
        if scanner.take(rf"(?:{_WORD}\.)?\{{[^{{}}]+\}}"):
            return _named(scanner.typed[start : scanner.at])
        if not scanner.take(_FIRST_WORD):
            raise scanner.stuck("a number, a name or dice must come here")
        scanner.take(rf"(?:\.{_WORD})*")
        ends = [scanner.at]
        while len(ends) < 12 and scanner.take(_MORE_WORDS):
            ends.append(scanner.at)
        if is_known := self.is_known:
            scanner.at = next((at for at in ends[::-1] if is_known(_named(scanner.typed[start:at]))), ends[0])
        return _named(scanner.typed[start : scanner.at])

    def call(self, name: Name) -> Expression:
        test = self.scanner.take(_ANY_COMPARISON) if name.key == "count" else None
        fewest, most = FUNCTIONS.get(name.key, (1, 1))
        arguments = self.inside_brackets(most)
        if len(arguments) < fewest:
            example = "if(Muscle > 3, 2, 0)" if name.key == "if" else f"{name}(1, Muscle)"
            raise Refusal("invalid", f"{name} needs {fewest} things, with commas between, as in {example}")
        if name.key == "roundup" and not (isinstance(arguments[0], Chain) and arguments[0].sign == "/"):
            raise Refusal("invalid", "roundup takes a division, as in roundup((Muscle + Build) / 2)")
        sign = _SPELLINGS.get(test[1]) or plain_sign(test[1]) if test else ""
        return Call(name.text, name.owner + name.key, tuple(arguments), sign)

    def inside_brackets(self, most: int) -> list[Expression]:
        self.depth += 1
        if self.depth > MAX_BRACKET_DEPTH:
            raise Refusal("limit", f"Brackets may nest at most {MAX_BRACKET_DEPTH} deep")
        inside = [self.formula()]
        while len(inside) < most and self.scanner.take(r"\s*,"):
            inside.append(self.formula())
        if not self.scanner.take(r"\s*\)"):
            raise self.scanner.stuck("a closing bracket must come here, as in (1d6+2)*3")
        self.depth -= 1
        return inside


def _whole(digits: str) -> int:
    if int(digits) > MAX_TOTAL:
        raise Refusal("limit", f"A number in a roll may be at most {MAX_TOTAL:,}")
    return int(digits)
