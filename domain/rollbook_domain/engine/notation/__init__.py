"""The language of formulas and dice, as `docs/dice.md` describes it. Whatever is bound can be rolled."""

from rollbook_domain.engine.notation.binding import bind
from rollbook_domain.engine.notation.formula import Notation, Rolled
from rollbook_domain.engine.notation.parser import inline_rolls, parse, parse_with_names, read_formula

__all__ = ["Notation", "Rolled", "bind", "inline_rolls", "parse", "parse_with_names", "read_formula"]
