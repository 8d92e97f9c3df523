"""The game's tables in a spreadsheet, with the headings that its manual and its players use."""

from rollbook_domain.sdk import TableLayout

_GEAR = {"cost": "value", "price": "value", "caps": "value"}
_DAMAGE_TYPES = ("normal", "laser", "fire", "plasma", "explosion")
_WEAPON = {
    **dict.fromkeys(("dmg", "dam"), "weapon.damage"),
    **dict.fromkeys(("ap", "ap single", "single ap", "ap s", "action points"), "weapon.single"),
    **dict.fromkeys(("ap aimed", "aimed ap", "targeted", "ap t"), "weapon.aimed"),
    **dict.fromkeys(("ap burst", "burst ap", "ap b"), "weapon.burst"),
    **dict.fromkeys(("st", "str", "min st", "min strength"), "weapon.strength"),
    **dict.fromkeys(("ammo", "ammunition", "caliber"), "weapon.calibers"),
    **dict.fromkeys(("mag", "capacity", "shots"), "weapon.magazine"),
    "rng": "weapon.range",
}
_ARMOR = {"ac": "armor.ac", "armor class": "armor.ac", "dt": "armor.dt.normal", "dr": "armor.dr.normal"}
_ARMOR |= {f"{kind} {figure}": f"armor.{figure}.{kind}" for kind in _DAMAGE_TYPES for figure in ("dt", "dr")}
_IMPLIED = {"weapon.style": "weapon.skill"}

ITEM_TABLES = (
    TableLayout(
        "weapons",
        (
            *(f"weapon.{each}" for each in ("skill", "damage", "range", "single", "aimed", "strength")),
            "value",
        ),
        _GEAR | _WEAPON,
        needs="weapon",
        implied=_IMPLIED,
    ),
    TableLayout(
        "armor", ("armor.ac", "armor.dt.normal", "armor.dr.normal", "value"), _GEAR | _ARMOR, needs="armor"
    ),
    TableLayout("items", ("value", "text"), _GEAR | _WEAPON | _ARMOR, implied=_IMPLIED),
)


def skill_table(spellings: dict[str, tuple[str, ...]]) -> TableLayout:
    return TableLayout("skills", ("base", "stats"), _stats("stats", spellings))


def opponent_table(spellings: dict[str, tuple[str, ...]]) -> TableLayout:
    headings = {
        **dict.fromkeys(("hp", "hit points"), "health"),
        **dict.fromkeys(("ac", "armor class", "armour"), "armor"),
        **dict.fromkeys(("to hit", "hit", "hit chance", "attack chance"), "chance"),
        "dmg": "damage",
        "range": "reach",
    }
    usual = ("health", "armor", "attack", "chance", "damage", "xp")
    return TableLayout("opponents", usual, headings | _stats("attributes", spellings))


def _stats(field: str, spellings: dict[str, tuple[str, ...]]) -> dict[str, str]:
    return {each: f"{field}.{code}" for code, words in spellings.items() for each in words}
