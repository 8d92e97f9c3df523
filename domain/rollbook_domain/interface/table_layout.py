"""How a game's content looks in a spreadsheet."""

from collections.abc import Mapping

from attrs import field, frozen


@frozen
class TableLayout:
    """One kind of table, such as weapons. A field is named by its path, such as `weapon.damage`.

    Every field of the shelf's entries can be a column. This only says what headings are likely to mean.
    """

    section: str
    usual: tuple[str, ...] = ()  # the columns of an empty table. A short heading means one of these first.
    headings: Mapping[str, str] = field(factory=dict)  # other words for a column, and its field
    needs: str = ""  # the field that makes an entry one of these, if not all on the shelf are
    # A field, and the one that implies it. In a table with no column for the first, a new entry gets what is
    # commonest among the game's own entries that share the second: a sword's skill makes it a melee weapon.
    implied: Mapping[str, str] = field(factory=dict)
