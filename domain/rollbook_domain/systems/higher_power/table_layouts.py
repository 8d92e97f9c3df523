"""The game's tables in a spreadsheet, with other headings that their columns often have."""

from rollbook_domain.sdk import TableLayout
from rollbook_events.higher_power.content import ATTRIBUTE_NAMES

_WEAPON = {"dmg": "damage", "range": "reach"}
_ARMOR = {"armour": "armor", "protection": "armor", "location": "worn_on"}
_IMPLIED = {"melee": "skill"}

ITEM_TABLES = (
    TableLayout("weapons", ("skill", "damage", "melee", "reach"), _WEAPON, needs="damage", implied=_IMPLIED),
    TableLayout("armor", ("armor", "worn_on"), _ARMOR, needs="armor"),
    TableLayout("items", ("text",), _WEAPON | _ARMOR, implied=_IMPLIED),
)
SKILL_TABLE = TableLayout("skills", ("attributes", "group"), {"attribute": "attributes", "category": "group"})
OPPONENT_TABLE = TableLayout(
    "opponents",
    ("health", "armor", "attack", "chance", "damage"),
    {
        **dict.fromkeys(("hp", "hit points"), "health"),
        **dict.fromkeys(("to hit", "hit", "hit chance", "attack chance"), "chance"),
        **{each: f"attributes.{code}" for code, name in ATTRIBUTE_NAMES.items() for each in (code, name)},
        **_WEAPON,
        "armour": "armor",
    },
)
