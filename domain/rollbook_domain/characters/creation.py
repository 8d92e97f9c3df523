"""Creating characters and NPCs, and exporting a character as a file."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict, cast

from attrs import frozen

from rollbook_domain.characters.experience import XP_VALUE
from rollbook_domain.characters.files import read_with_extras, write_file
from rollbook_domain.characters.inventory import EQUIPPED, item_named, outfit
from rollbook_domain.characters.modifiers import ADJUSTMENTS
from rollbook_domain.characters.roster import ROSTER, check_room, enrol, enrolled, require_readable
from rollbook_domain.content.packs import document_from
from rollbook_domain.engine.commands import GM, PLAYERS, Command, Query, command, query
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.character_file import Appraisal, CharacterFile
from rollbook_domain.interface.system import rules_of
from rollbook_domain.table.seats import playing_seat
from rollbook_events import limits
from rollbook_events.bounds import Amount, Between, Id, Name
from rollbook_events.characters import CharacterRenamed, CounterSet, NotesWritten, NumberAdjusted
from rollbook_events.codec import to_plain
from rollbook_events.documents import write_document
from rollbook_events.names import loose_name, same_name
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_events.table import RuleOverridden


def _build(scene: Scene, file: CharacterFile, owner: str | None, *, hidden: bool) -> Character:
    who = enrol(scene, file.name, owner, hidden=hidden)
    rules_of(scene.game).create(scene, who, file)
    if file.notes:
        scene.emit(NotesWritten(*who.tag, file.notes), who.keepers)
    for entry in file.items:
        try:
            item = item_named(scene.game, entry.name, entry.text)
        except Refusal as fault:
            raise Refusal("invalid", f"items: {fault.message}") from None
        outfit(scene, who, item, entry.count, equipped=entry.equipped)
    rules_of(scene.game).outfitted(scene, who, file)
    rules_of(scene.game).settle(scene, who)
    return who


class Made(TypedDict):
    character: str
    warning: NotRequired[str]  # names what the file holds that the game has no rule for


@command("character.create", PLAYERS)
@frozen
class Create(Command):
    """Make a character from a `sheet` or a character file's `text`. A GM's has no owner unless given."""

    sheet: JsonMap | None = None
    text: str | None = None
    filename: str = ""
    owner: Id | None = None
    hidden: bool = False

    def decide(self, scene: Scene) -> Made:
        if self.hidden:
            scene.gm_only("hide a character")
        if self.owner not in (None, scene.seat.id):
            scene.gm_only("make a character for another seat")
        owner = self.owner or (scene.seat.id if scene.seat.role == "player" else None)
        if owner:
            playing_seat(scene, owner)
        check_room(scene, 1)
        file, warning = read_with_extras(
            scene.game, document_from(self.sheet, self.text, self.filename, "a sheet")
        )
        faults = rules_of(scene.game).appraise(scene.game, file)["faults"]
        scene.rule(not faults, "; ".join(faults))
        character = _build(scene, file, owner, hidden=self.hidden).id
        return {"character": character, "warning": warning} if warning else {"character": character}


class Appraised(Appraisal):
    """`file` is what was given, in the one shape that `character.file` writes.

    `unequipped` names the items that it marks `equipped`, and that would start in the pack all the same.
    """

    file: JsonMap
    sheet: NotRequired[JsonMap]
    unequipped: NotRequired[Sequence[str]]
    warning: NotRequired[str]


def _unequipped(scene: Scene, file: CharacterFile, who: Character) -> list[str]:
    worn = {item.name for item in scene.game.get(EQUIPPED, who.id).values()}
    return [
        entry.name
        for entry in file.items
        if entry.equipped and item_named(scene.game, entry.name, entry.text).name not in worn
    ]


@query("character.appraise", PLAYERS)
@frozen
class Appraise(Query):
    """Try a sheet without making it: every fault at once, the points left, and how it would come out."""

    sheet: JsonMap | None = None
    text: str | None = None
    filename: str = ""

    def answer(self, scene: Scene) -> Appraised:
        file, warning = read_with_extras(
            scene.game, document_from(self.sheet, self.text, self.filename, "a sheet")
        )
        appraisal = rules_of(scene.game).appraise(scene.game, file)
        appraised = cast("Appraised", {**appraisal, "file": to_plain(file)})
        if warning:
            appraised["warning"] = warning
        scene = scene.trial(anyway=True)
        try:
            who = _build(scene, file, scene.seat.id, hidden=False)
        except Refusal as fault:
            return {**appraised, "faults": [*appraisal["faults"], fault.message]}
        broken = [each.rule for each, _ in scene.emitted if isinstance(each, RuleOverridden)]
        faults = list(dict.fromkeys([*appraisal["faults"], *broken]))
        sheet = rules_of(scene.game).sheet(scene.game, who)
        if unequipped := _unequipped(scene, file, who):
            appraised["unequipped"] = unequipped
        return {**appraised, "faults": faults, "sheet": sheet}


class Written(TypedDict):
    sheet: JsonMap
    text: str


@query("character.file", PLAYERS)
@frozen
class WriteOut(Query):
    """A character as a file, from which `character.create` makes them again. Conditions are left out."""

    character: Id
    format: Literal["toml", "yaml", "json"] = "toml"

    def answer(self, scene: Scene) -> Written:
        sheet = write_file(scene.game, require_readable(scene, self.character))
        return {"sheet": sheet, "text": write_document(sheet, self.format)}  # type: ignore[arg-type]


def _namesakes(scene: Scene, name: str) -> list[tuple[Character, int]]:
    """Those in play who have this name, with or without a number. None counts as 1."""
    found = []
    for who in scene.game.glance(ROSTER).values():
        if who and not who.retired:
            numbered = re.fullmatch(r"(.*) ([0-9]{1,6})", who.name)
            if same_name(who.name, name):
                found.append((who, 1))
            elif numbered and same_name(numbered[1], _stem(name)):
                found.append((who, int(numbered[2])))
    return found


def _stem(name: str) -> str:
    return name[: limits.NAME_LENGTH - 8]


def _renumber_hidden(scene: Scene, name: str, wanted: Sequence[str]) -> None:
    """A hidden NPC gives up its name to a visible newcomer, and takes the next number."""
    taken, namesakes = {loose_name(each) for each in wanted}, _namesakes(scene, name)
    last = max((number for _, number in namesakes), default=0)
    last = max(last, max((number for who, number in namesakes if not who.hidden), default=0) + len(wanted))
    for who, _ in namesakes:
        if who.hidden and not who.owner and loose_name(who.name) in taken:
            last += 1
            keepers = enrolled(scene.game, who.id).keepers
            scene.emit(CharacterRenamed(who.id, f"{_stem(name)} {last}", who.name), keepers)


class MadeSeveral(TypedDict):
    characters: Sequence[str]


@command("npc.add", GM)
@frozen
class AddNPCs(Command):
    """Make NPCs from the bestiary's `opponent`, or from just a `name` and `health`. Several are numbered."""

    opponent: Name | None = None
    name: Name | None = None
    health: Amount | None = None
    count: Annotated[int, Between(1, limits.NPCS_AT_ONCE)] = 1
    hidden: bool = False

    def decide(self, scene: Scene) -> MadeSeveral:
        opponent = self.opponent and rules_of(scene.game).opponents.named(scene.game, self.opponent)
        name = self.name or (opponent and opponent.name)
        if not name:
            raise Refusal("invalid", "Give an opponent from the bestiary, or a name")
        check_room(scene, self.count)
        made = []
        names = self._names(scene, name)
        _renumber_hidden(scene, name, names)
        for numbered in names:
            who = enrol(scene, numbered, None, hidden=self.hidden)
            rules_of(scene.game).spawn(scene, who, opponent or None)
            if self.health and (more := self.health - rules_of(scene.game).max_health(scene.game, who.id)):
                more += scene.game.get(ADJUSTMENTS, who.id).get("max_health", 0)
                scene.emit(NumberAdjusted(*who.tag, "max_health", more), who.keepers)
            if (xp := getattr(opponent, "xp", 0)) and xp != scene.game.get(XP_VALUE, who.id):
                scene.emit(CounterSet(*who.tag, XP_VALUE.name, xp), who.keepers)
            made.append(who.id)
        return {"characters": made}

    def _names(self, scene: Scene, name: str) -> list[str]:
        """Number the new NPCs. Visible ones ignore hidden namesakes, as a gap would reveal those."""
        last = max((n for who, n in _namesakes(scene, name) if self.hidden or not who.hidden), default=0)
        if self.count == 1 and not last:
            return [name]
        return [f"{_stem(name)} {last + n}" for n in range(1, self.count + 1)]
