"""Dice notation, as `docs/dice.md` describes it. Whatever parses can be rolled: only `parse` refuses."""

from rollbook_domain.engine.notation.formula import Notation, Rolled
from rollbook_domain.engine.notation.parser import inline_rolls, parse

__all__ = ["Notation", "Rolled", "inline_rolls", "parse"]
