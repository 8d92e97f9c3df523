"""Lantern's implementation of `RuleSystem`, which its entry point names."""

from collections.abc import Mapping, Sequence

from rollbook_domain.sdk import (
    Appraisal,
    Character,
    Entry,
    Feature,
    Game,
    JsonMap,
    Possession,
    RuleSystem,
    Scene,
    Shelf,
    options_in,
)

from . import demo, events, nerve, play, scores
from . import sheet as sheets
from .events import Beast, ScoresChosen, Tool

STARTING_POINTS = 22


class Lantern(RuleSystem):
    id = "lantern"
    title = "Lantern"
    adds = Feature(events, nerve, play, scores)
    options = options_in(play)
    items = Shelf("items", "item", Tool)
    opponents = Shelf("opponents", "opponent", Beast, secret=True)
    shelves = (items, opponents)
    file = sheets.LanternFile
    sheet_sections = (sheets.sheet,)
    action_sections = (sheets.actions,)
    sheet_type = sheets.LanternSheet
    actions_type = sheets.LanternActions
    board_type = sheets.LanternBoard

    check_effect = staticmethod(scores.check_effect)
    values = staticmethod(scores.values)
    settle = staticmethod(scores.settle)
    name_call = staticmethod(play.name_call)
    roll_secretly = staticmethod(play.roll_secretly)
    demo = staticmethod(demo.script)

    def check_entry(self, game: Game, entry: Entry) -> None:
        for effect in entry.effects if isinstance(entry, Tool) else ():
            self.check_effect(game, effect)

    def keepsake(self, name: str, text: str) -> Tool:
        return Tool(name=name, text=text, stacks=True)

    def appraise(self, game: Game, file: sheets.LanternFile) -> Appraisal:
        left = STARTING_POINTS - file.might - file.wits
        return {
            "faults": [f"Might and Wits may add up to {STARTING_POINTS}"] if left < 0 else [],
            "points": [{"label": "Attribute points", "left": left, "of": STARTING_POINTS}],
            "limits": dict.fromkeys(scores.ATTRIBUTES, (1, 20)),
        }

    def create(self, scene: Scene, who: Character, file: sheets.LanternFile) -> None:
        scene.emit(ScoresChosen(*who.tag, file.might, file.wits), who.keepers)

    def spawn(self, scene: Scene, who: Character, opponent: Beast | None) -> None:
        beast = opponent or Beast(name=who.name)
        scene.emit(ScoresChosen(*who.tag, beast.might, beast.wits), who.keepers)

    def file_of(self, game: Game, who: Character) -> sheets.LanternFile:
        might, wits = game.get(scores.MIGHT, who.id), game.get(scores.WITS, who.id)
        return sheets.LanternFile(name=who.name, might=might, wits=wits)

    def board(self, game: Game) -> sheets.LanternBoard:
        return {}

    def gauges(self, actions: sheets.LanternActions) -> JsonMap:
        return actions

    def describe_item(self, game: Game, possession: Possession) -> str:
        item = possession.item
        return f"edge {item.edge}" if isinstance(item, Tool) and item.edge else ""

    def max_health(self, game: Game, character: str) -> int:
        return scores.max_health(game, character).total

    def ranks(self, scene: Scene, joining: Sequence[Character]) -> Mapping[str, tuple[int, ...]]:
        return {who.id: (scores.score(scene.game, who.id, "wits").total,) for who in joining}
