"""What a rule system gives the shared code. Shared code never asks which system it runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.resources import files
from types import MappingProxyType
from typing import Any, cast

from rollbook_domain.engine.demo_script import Script
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.registry import Registry, System
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character, Possession
from rollbook_domain.interface.character_file import Appraisal, CharacterFile
from rollbook_domain.interface.option import Option
from rollbook_domain.interface.pace import Pace
from rollbook_domain.interface.screens import Screens
from rollbook_domain.interface.shelf import Shelf
from rollbook_domain.interface.sums import Value
from rollbook_domain.interface.tactics import Action, Situation
from rollbook_events.codec import from_file
from rollbook_events.content import Effect, Entry, Item, Occasion
from rollbook_events.dice import Call
from rollbook_events.documents import read_document
from rollbook_events.maps import GridName
from rollbook_events.names import normalize_name
from rollbook_events.plain import JsonMap

_PACK_SUFFIXES = (".toml", ".yaml", ".yml", ".json")


class RuleSystem(System, ABC):
    """One game.

    A subclass also sets `id`, `title` and `adds`. Its packs are in `content/` beside its module.
    """

    options: Sequence[Option[Any]]
    shelves: Sequence[Shelf[Any]]  # in the order a pack is checked, so that later ones may name earlier ones
    items: Shelf[Any]
    opponents: Shelf[Any]
    file: type[CharacterFile]
    # Each function returns some of the sheet's keys, and runs again only when something that it read changes.
    sheet_sections: Sequence[Callable[[Game, str], JsonMap]]
    action_sections: Sequence[Callable[[Game, str], JsonMap]]  # what a client needs to offer actions
    unlisted: Sequence[str] = ()  # keys of the sheet whose changes a preview leaves out
    separate_efforts: Sequence[str] = ()  # units of effort whose spending depends on no other's
    # By id, what ends a condition that has no `ends_with`: one stored before the game gave it any.
    usual_endings: Mapping[str, tuple[Occasion, ...]] = MappingProxyType({})
    grid: GridName = "square"  # of a map, unless the GM chooses
    cell_unit: str = "cell"  # what the distance across one cell is called
    turn_commands: Sequence[str] = ("attack", "move", "item.equip")  # all that `actions_for` may name
    sheet_type: type  # the TypedDicts of the whole sheet, the actions and the board, for the schema
    actions_type: type
    board_type: type

    def __init__(self, registry: Registry) -> None:
        super().__init__(registry)
        self.built_in = self._read_packs()

    def _read_packs(self) -> Mapping[str, Mapping[str, Entry]]:
        shelves: dict[str, dict[str, Entry]] = {shelf.name: {} for shelf in self.shelves}
        folder = files(type(self).__module__.rpartition(".")[0]) / "content"
        found = folder.iterdir() if folder.is_dir() else ()
        packs = [each for each in found if each.name.endswith(_PACK_SUFFIXES)]
        for pack in sorted(packs, key=lambda each: each.name):
            document = read_document(pack.read_bytes(), pack.name)
            for shelf in self.shelves:
                for plain in cast("list[object]", document.get(shelf.name, [])):
                    entry = from_file(plain, shelf.holds, f"{pack.name}: {plain}")
                    shelves[shelf.name][normalize_name(entry.name)] = entry
        return shelves

    # Content

    @abstractmethod
    def check_entry(self, game: Game, entry: Entry) -> None:
        """Refuse content that names what does not exist, or that no rule would read."""

    @abstractmethod
    def check_effect(self, game: Game, effect: Effect) -> None:
        """Refuse an effect whose target or condition no rule reads."""

    @abstractmethod
    def keepsake(self, name: str, text: str) -> Item:
        """Make an item that has only a name and a description."""

    # Making characters

    @abstractmethod
    def appraise(self, game: Game, file: Any) -> Appraisal:
        """Validate a character file: every fault by the rules of creation, and the points left."""

    @abstractmethod
    def create(self, scene: Scene, who: Character, file: Any) -> None:
        """Build the character from the file, even if it has faults. Shared code adds its notes and items."""

    @abstractmethod
    def spawn(self, scene: Scene, who: Character, opponent: Any | None) -> None:
        """Build an NPC from a bestiary entry, or an average NPC if there is none."""

    @abstractmethod
    def file_of(self, game: Game, who: Character) -> CharacterFile:
        """A file from which `create` would build this character again."""

    # Views

    def sheet(self, game: Game, who: Character) -> JsonMap:
        return {key: value for section in self.sheet_sections for key, value in section(game, who.id).items()}

    @abstractmethod
    def board(self, game: Game) -> JsonMap:
        """The game's own state that is shown to the GM alone."""

    @abstractmethod
    def gauges(self, actions: Any) -> JsonMap:
        """The values in a character's `actions` whose changes a preview lists. A key may be an item's id."""

    @abstractmethod
    def describe_item(self, game: Game, possession: Possession) -> str:
        """An item's numbers in a few words."""

    @abstractmethod
    def max_health(self, game: Game, character: str) -> int: ...

    def lowest_health_shown(self, game: Game) -> int | None:
        """For a game whose sheet stops at some health, however deep the wounds."""
        return None

    @abstractmethod
    def values(self, game: Game, who: Character) -> Iterable[Value]:
        """Every number on the sheet but health and XP, to be explained and corrected."""

    # Play

    @abstractmethod
    def name_call(self, game: Game, call: Call) -> str:
        """The name of the called check, in the book's spelling. Refuse one that this game cannot roll."""

    @abstractmethod
    def roll_secretly(self, scene: Scene, who: Character, call: Call) -> None:
        """Roll a called check so that only the GM sees it."""

    @abstractmethod
    def ranks(self, scene: Scene, joining: Sequence[Character]) -> Mapping[str, tuple[int, ...]]:
        """Each character's sort key in the turn order: highest first, and ties in order of joining."""

    @abstractmethod
    def settle(self, scene: Scene, who: Character) -> None:
        """Called after a character's numbers change, to add or end conditions such as death."""

    @abstractmethod
    def demo(self) -> Script:
        """Real commands that leave a new table paused in the middle of a fight."""

    # Optional hooks. What they read joins the commit's read set.

    def setup(self) -> Script:
        """The GM's commands that open a new table which is not a demo."""
        yield from ()

    def screens(self, game: Game) -> Screens | None:
        """What the page's generic screens need, for a game that has none of its own."""
        return None

    def edition(self, game: Game) -> Mapping[str, str]:
        """If the rules can change at a table: their title, with a mark that changes when they do."""
        return {}

    def outfitted(self, scene: Scene, who: Character, file: Any) -> None:
        """Called once a new character has their file's items."""
        return

    def harmed(self, scene: Scene, who: Character, amount: int) -> None:
        return

    def xp_gained(self, scene: Scene, who: Character, amount: int) -> int:
        """The XP that this character gets from an award of `amount`."""
        return amount

    def xp_changed(self, scene: Scene, who: Character) -> None:
        return

    def receiving(self, scene: Scene, who: Character, item: Item, count: int) -> None:
        return

    def summarize_item(self, game: Game, possession: Possession) -> str:
        """Like `describe_item`, but as the item works at this table now. It is what people are shown."""
        return self.describe_item(game, possession)

    def can_equip(self, item: Item) -> bool:
        return True

    def equipping(self, scene: Scene, who: Character, possession: Possession, equipped: bool) -> None:
        return

    def fetch(self, scene: Scene, who: Character, id_or_name: str) -> bool:
        """Called when they would equip what they do not carry. Return whether they now have it in hand."""
        return False

    def handing_over(self, scene: Scene, who: Character, other: Character, round_key: str) -> None:
        """Called when, on their turn in a fight, they pass `other` an item or take one, to charge for it."""
        return

    def handed_over(self, scene: Scene, taker: Character, held: Possession, count: int) -> None:
        """Called once they have `count` of what the giver had `held`."""
        return

    def is_loot(self, item: Item) -> bool:
        """Whether it can be taken from the defeated, as claws cannot."""
        return True

    def looted(self, scene: Scene, who: Character, item: Item, count: int) -> None:
        """Called once they have taken this from someone defeated."""
        return

    def call_dropped(self, scene: Scene, who: Character) -> None:
        """Called after a check that was asked of them is called off."""
        return

    def leaving_fight(self, scene: Scene, who: Character) -> None:
        """Called when their fight ends, or they are taken out of it."""
        return

    def pace(self, game: Game, character: str) -> Pace:
        """What walking on a map costs them, and what they have left to spend in this turn."""
        return Pace()

    def actions_for(self, game: Game, who: Character, situation: Situation) -> Iterable[Action]:
        """What they might do next in a turn that plays itself, best first.

        The first that the rules allow is done, and then this is asked again. When none is, the turn ends.
        By default they make one `attack` on a `target`, and walk up to a foe whom they cannot attack.
        """
        if not any(each.name == "attack" for each in situation.taken):
            for foe in situation.foes():
                yield Action("attack", {"target": foe.who.id}, f"attack {foe.who.name}")
                if step := situation.approach(foe, 1):
                    yield step

    def turn_starting(self, scene: Scene, who: Character) -> None:
        """Called before the check that the character can act, so also for a turn that is then skipped."""
        return

    def turn_ending(self, scene: Scene, who: Character) -> None:
        """Called when they end a turn that they took, after their conditions have counted down."""
        return

    def time_passing(self, scene: Scene, who: Character, start: int, end: int, resting: bool) -> None:
        """Called with the clock still at `start`, before conditions that run out by `end` are ended."""
        return


def rules_of(game: Game) -> RuleSystem:
    return cast("RuleSystem", game.system)
