"""Fighting."""

from typing import Literal

from attrs import frozen

from rollbook_events.characters import CharacterEvent
from rollbook_events.content import Part
from rollbook_events.event import Event, MadeId, event
from rollbook_events.fallout.gear import Arms, DamageType, Kit
from rollbook_events.maps import Cell, cell_text

Location = Literal["torso", "legs", "arms", "groin", "head", "eyes"]
Mode = Literal["single", "burst", "double"]


def in_hexes(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"


@event("AttackDeclared")
@frozen
class AttackDeclared(CharacterEvent):
    target: str
    target_name: str
    weapon: str
    aim: Location | None = None
    mode: Mode = "single"
    rounds: int = 1

    def line(self, by: str) -> str:
        how = {"single": "", "burst": f", in a burst of {self.rounds}", "double": ", both barrels"}[self.mode]
        aim = f", aiming for the {self.aim}" if self.aim else ""
        return f"{self.name} attacks {self.target_name} with {self.weapon}{how}{aim}"


@event("CellAttacked")
@frozen
class CellAttacked(CharacterEvent):
    at: Cell
    weapon: str

    def line(self, by: str) -> str:
        return f"{self.name} attacks the hex at {cell_text(self.at)} with {self.weapon}"


@event("MapContradicted")
@frozen
class MapContradicted(Event):
    """An attack stated what the map knows. Only the GM's word is `heeded`."""

    what: str
    heeded: bool = False

    def line(self, by: str) -> str:
        return f"The GM overrules the map on {self.what}" if self.heeded else f"The map decides {self.what}"


@event("DistanceStated")
@frozen
class DistanceStated(CharacterEvent):
    DETAIL = True
    other: str
    other_name: str
    hexes: int

    def line(self, by: str) -> str:
        return f"{self.name} is {in_hexes(self.hexes)} from {self.other_name}"


@event("DamageReckoned")
@frozen
class DamageReckoned(CharacterEvent):
    """The bonus that the attacker adds to each roll of the weapon's dice."""

    DETAIL = True
    parts: tuple[Part, ...]

    def line(self, by: str) -> str:
        return f"{self.name}'s damage: " + ", ".join(f"{part.label} {part.value:+}" for part in self.parts)


@frozen(kw_only=True)
class Blow:
    """What one hit does, whoever it lands on."""

    dice: str
    bonus: int = 0
    percent: int = 100
    percent_after_armor: int = 100
    damage_type: DamageType = "normal"
    dr: int = 0
    pierces: bool = False
    ignites: bool = False
    poison: str | None = None


@frozen
class Flight:
    """A blast or a flame that missed on a map, and may come down in any hex."""

    encounter: str
    start: Cell
    aimed_at: Cell
    missed_by: int
    weapon: Arms


@frozen
class Stray:
    """An attack that hit something other than its target. The GM has yet to say what."""

    id: str
    character: str
    weapon: str
    blow: Blow
    flight: Flight | None = None


@event("AttackStrayed")
@frozen
class AttackStrayed(Event):
    stray: Stray
    name: str

    def made(self) -> MadeId:
        return MadeId(self.stray.id, "stray")

    def line(self, by: str) -> str:
        return f"The GM is to say what {self.name} hit instead"


@event("StraySettled")
@frozen
class StraySettled(Event):
    stray: str
    victim_name: str = ""
    at: Cell | None = None

    def line(self, by: str) -> str:
        if self.at and not self.victim_name:
            return f"The stray attack lands at {cell_text(self.at)}"
        return f"The stray attack hits {self.victim_name or 'nobody'}"


@event("WeaponFell")
@frozen
class WeaponFell(CharacterEvent):
    """It lies as the thing `id`, some `hexes` from the one who dropped or threw it."""

    DETAIL = True
    id: str
    possession: str
    item: Kit
    hexes: int = 0

    def made(self) -> MadeId:
        return MadeId(self.id, "fallen", self.item.name)

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.item.name} lies on the ground"


@event("WeaponRecovered")
@frozen
class WeaponRecovered(Event):
    DETAIL = True
    id: str
    item_name: str

    def line(self, by: str) -> str:
        return f"{self.item_name} is no longer on the ground"


@event("HexesMoved")
@frozen
class HexesMoved(CharacterEvent):
    hexes: int

    def line(self, by: str) -> str:
        return f"{self.name} moves {in_hexes(self.hexes)}"


@event("ActionTaken")
@frozen
class ActionTaken(CharacterEvent):
    """What a bystander sees someone do. Other events of the commit hold the numbers."""

    action: str
    words: str = ""

    def line(self, by: str) -> str:
        return f"{self.name} {self.action}" + (f": {self.words}" if self.words else "")


@event("WeaponLoaded")
@frozen
class WeaponLoaded(CharacterEvent):
    """The weapon now holds exactly these rounds, and is not jammed."""

    DETAIL = True
    possession: str
    item_name: str
    ammunition: Kit | None = None
    rounds: int = 0

    def line(self, by: str) -> str:
        load = f"{self.rounds} x {self.ammunition.name}" if self.ammunition and self.rounds else "nothing"
        return f"{self.name}'s {self.item_name} holds {load}"


@event("RoundsSpent")
@frozen
class RoundsSpent(Event):
    DETAIL = True
    possession: str
    left: int

    def line(self, by: str) -> str:
        return f"Rounds left in the weapon: {self.left}"


@event("WeaponJammed")
@frozen
class WeaponJammed(CharacterEvent):
    possession: str
    item_name: str

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.item_name} is jammed until it is reloaded"


@event("WearChanged")
@frozen
class WearChanged(CharacterEvent):
    possession: str
    item_name: str
    wear: int

    def line(self, by: str) -> str:
        return f"{self.name}'s {self.item_name} has {self.wear} of 10 boxes of wear"


@event("ArmorDented")
@frozen
class ArmorDented(Event):
    DETAIL = True
    possession: str
    dents: int

    def line(self, by: str) -> str:
        return f"Hits toward the armor's next box of wear: {self.dents}"
