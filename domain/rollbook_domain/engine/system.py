"""What a rule system gives the shared code. Shared code never asks which system it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from rollbook_domain.characters.files import Appraisal, CharacterFile
    from rollbook_domain.characters.inventory import Possession
    from rollbook_domain.characters.roster import Character
    from rollbook_domain.characters.values import Value
    from rollbook_domain.engine.game import Game
    from rollbook_domain.engine.scene import Scene
    from rollbook_domain.engine.script import Script
    from rollbook_domain.homebrew.catalogue import Shelf
    from rollbook_domain.homebrew.options import Option
    from rollbook_events.content import Effect, Entry, Item
    from rollbook_events.dice import Call
    from rollbook_events.plain import JsonMap


class RuleSystem(Protocol):
    """A system's commands and queries are those defined in its package, and `content/` holds its packs."""

    id: str
    title: str
    options: Sequence[Option[Any]]
    shelves: Sequence[Shelf[Any]]  # in the order a pack is checked, so that later ones may name earlier ones
    items: Shelf[Any]
    opponents: Shelf[Any]
    file: type[CharacterFile]
    # Each section gives some of the keys, and is drawn again only when something that it read changes.
    sheet_sections: Sequence[Callable[[Game, str], JsonMap]]
    action_sections: Sequence[Callable[[Game, str], JsonMap]]  # what a client needs to offer actions
    sheet_type: type  # the TypedDicts of the whole sheet, the actions and the board, for the schema
    actions_type: type
    board_type: type

    def __hash__(self) -> int:
        return hash(self.id)

    # Content

    def check_entry(self, game: Game, entry: Entry) -> None:
        """Refuse content that names what does not exist, or that no rule would read."""

    def check_effect(self, game: Game, effect: Effect) -> None:
        """Refuse an effect whose target or condition no rule reads."""

    def keepsake(self, name: str, text: str) -> Item:
        """An item with no rules to it."""

    # Making characters

    def appraise(self, game: Game, file: Any) -> Appraisal:
        """Every fault that creation's rules find in a character file, and the points left."""

    def create(self, scene: Scene, who: Character, file: Any) -> None:
        """Build the character as the file has it, faults and all. Shared code adds notes and items."""

    def spawn(self, scene: Scene, who: Character, opponent: Any | None) -> None:
        """Build an NPC from a bestiary entry, or an average one from none."""

    def file_of(self, game: Game, who: Character) -> CharacterFile:
        """A file from which `create` would build this character again."""

    # Showing them

    def sheet(self, game: Game, who: Character) -> JsonMap:
        return {key: value for section in self.sheet_sections for key, value in section(game, who.id).items()}

    def board(self, game: Game) -> JsonMap:
        """What only the GM sees of the rules' own state."""

    def gauges(self, actions: Any) -> JsonMap:
        """What play uses up, out of a character's `actions`, for previews. A key may be an item's id."""

    def describe_item(self, game: Game, possession: Possession) -> str:
        """An item's figures in a few words."""

    def max_health(self, game: Game, character: str) -> int: ...

    def values(self, game: Game, who: Character) -> Iterable[Value]:
        """Every number on the sheet but health and XP, to be explained and corrected."""

    # Play

    def name_call(self, game: Game, call: Call) -> str:
        """What the GM is calling for, in the book's spelling. Refuse what this game cannot check."""

    def roll_secretly(self, scene: Scene, who: Character, call: Call) -> None:
        """Roll a called check for the GM's eyes alone."""

    def ranks(self, scene: Scene, joining: Sequence[Character]) -> Mapping[str, tuple[int, ...]]:
        """Where each goes in the turn order: highest first, and equals in order of joining."""

    def settle(self, scene: Scene, who: Character) -> None:
        """Make death and the like agree with the character's numbers, which have just changed."""

    def demo(self) -> Script:
        """Real commands that leave a new table paused in the middle of a fight."""

    # Hooks that a system may leave alone. Whatever they read, the commit depends on.

    def outfitted(self, scene: Scene, who: Character, file: Any) -> None:
        """Called once a new character has their file's items."""
        return

    def harmed(self, scene: Scene, who: Character, amount: int) -> None:
        return

    def xp_gained(self, scene: Scene, who: Character, amount: int) -> int:
        """What an award comes to for this character."""
        return amount

    def xp_changed(self, scene: Scene, who: Character) -> None:
        return

    def receiving(self, scene: Scene, who: Character, item: Item, count: int) -> None:
        return

    def equipping(self, scene: Scene, who: Character, possession: Possession, equipped: bool) -> None:
        return

    def turn_starting(self, scene: Scene, who: Character) -> None:
        """Called before asking whether they can act, so also for a turn that is then skipped."""
        return

    def turn_ending(self, scene: Scene, who: Character) -> None:
        """Called when they end a turn that they took, after their conditions have counted down."""
        return

    def time_passing(self, scene: Scene, who: Character, start: int, end: int, resting: bool) -> None:
        """Called with the clock still at `start`, before conditions that run out by `end` are ended."""
        return
