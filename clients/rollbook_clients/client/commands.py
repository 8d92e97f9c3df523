"""Commands as typed methods, and the names of events.

Made by `python -m rollbook_server.schema` from the server's classes. Do not edit.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict, Unpack

from rollbook_clients.client.sender import Sender


class AftermathAwardArgs(TypedDict):
    characters: NotRequired[Sequence[str] | None]
    amount: NotRequired[int | None]


class AftermathCloseArgs(TypedDict):
    pass


class AmendArgs(TypedDict):
    seq: int
    args: Mapping[str, Any]
    with_dependents: NotRequired[bool]
    keep_later: NotRequired[bool]
    force: NotRequired[Sequence[int]]
    expect: NotRequired[Sequence[int] | None]
    reason: NotRequired[str]
    share_reason: NotRequired[bool]


class BookmarkRemoveArgs(TypedDict):
    name: str


class BookmarkSetArgs(TypedDict):
    name: str
    seq: NotRequired[int | None]


class CharacterArchiveArgs(TypedDict):
    characters: Sequence[str]
    archived: NotRequired[bool]


class CharacterAssignArgs(TypedDict):
    character: str
    owner: NotRequired[str | None]


class CharacterCreateArgs(TypedDict):
    sheet: NotRequired[Mapping[str, Any] | None]
    text: NotRequired[str | None]
    filename: NotRequired[str]
    owner: NotRequired[str | None]
    hidden: NotRequired[bool]


class CharacterHideArgs(TypedDict):
    character: str


class CharacterLendArgs(TypedDict):
    character: str
    to: NotRequired[str | None]


class CharacterNoteArgs(TypedDict):
    character: str
    notes: str
    gm_only: NotRequired[bool]
    replacing: NotRequired[str | None]


class CharacterPortraitArgs(TypedDict):
    character: str
    picture: NotRequired[str | None]


class CharacterRenameArgs(TypedDict):
    character: str
    name: str


class CharacterRetireArgs(TypedDict):
    character: str
    retired: NotRequired[bool]


class CharacterRevealArgs(TypedDict):
    character: str


class CharacterSideArgs(TypedDict):
    characters: Sequence[str]
    side: str


class CharacterTacticArgs(TypedDict):
    characters: Sequence[str]
    tactic: Literal["nearest", "weakest", "hold", "wait"]


class CheckCallArgs(TypedDict):
    characters: Sequence[str]
    skill: NotRequired[str | None]
    attribute: NotRequired[str | None]
    area: NotRequired[str | None]
    modifier: NotRequired[int]
    target: NotRequired[int | None]
    aid_limit: NotRequired[int]
    audience: NotRequired[Literal["everyone", "blind", "secret"]]


class CheckCancelArgs(TypedDict):
    character: str
    call: str


class ClockAdvanceArgs(TypedDict):
    minutes: int


class ClockSetArgs(TypedDict):
    minute: int


class Effect(TypedDict):
    target: str
    value: int
    op: NotRequired[Literal["add", "percent", "set", "at_least", "at_most"]]
    when: NotRequired[str | None]


class ConditionAddArgs(TypedDict):
    character: str
    name: str
    turns: NotRequired[int | None]
    minutes: NotRequired[int | None]
    effects: NotRequired[Sequence[Effect]]
    helpless: NotRequired[bool]
    visible: NotRequired[bool]
    ends_with: NotRequired[Sequence[Literal["fight", "time", "rest", "move"]]]
    renew: NotRequired[bool]


class ConditionRemoveArgs(TypedDict):
    character: str
    condition: str


class CorrectArgs(TypedDict):
    character: str
    value: str
    to: int
    reason: str
    seq: NotRequired[int | None]
    share_reason: NotRequired[bool]


class DamageArgs(TypedDict):
    character: str
    amount: int


class DiceRevealArgs(TypedDict):
    pass


class EncounterEndArgs(TypedDict):
    encounter: NotRequired[str | None]


class EncounterJoinArgs(TypedDict):
    characters: Sequence[str]
    encounter: NotRequired[str | None]


class EncounterLeaveArgs(TypedDict):
    character: str
    encounter: NotRequired[str | None]


class EncounterPrepareArgs(TypedDict):
    name: str
    characters: NotRequired[Sequence[str]]


class EncounterReorderArgs(TypedDict):
    character: str
    before: NotRequired[str | None]


class EncounterStartArgs(TypedDict):
    encounter: NotRequired[str | None]
    name: NotRequired[str]
    characters: NotRequired[Sequence[str]]
    first: NotRequired[str | None]
    lie_in_wait: NotRequired[bool]


class ForkArgs(TypedDict):
    at: NotRequired[int | None]
    name: NotRequired[str | None]


class GroupDamageArgs(TypedDict):
    characters: Sequence[str]
    amount: int


class GroupHideArgs(TypedDict):
    characters: Sequence[str]


class GroupMoveArgs(TypedDict):
    characters: Sequence[str]
    to: Sequence[int]
    encounter: NotRequired[str | None]


class GroupRevealArgs(TypedDict):
    characters: Sequence[str]


class HealArgs(TypedDict):
    character: str
    amount: int


class ItemAddArgs(TypedDict):
    character: str
    item: str
    count: NotRequired[int]
    text: NotRequired[str | None]
    equipped: NotRequired[bool]


class ItemEquipArgs(TypedDict):
    character: str
    item: str
    equipped: NotRequired[bool]


class ItemGiveArgs(TypedDict):
    character: str
    to: str
    item: str
    count: NotRequired[int | None]


class ItemRemoveArgs(TypedDict):
    character: str
    item: str
    count: NotRequired[int | None]


class LootAddArgs(TypedDict):
    item: str
    count: NotRequired[int]
    text: NotRequired[str | None]
    encounter: NotRequired[str | None]


class LootClaimArgs(TypedDict):
    character: str
    item: NotRequired[str | None]
    count: NotRequired[int | None]


class LootRemoveArgs(TypedDict):
    item: str
    encounter: NotRequired[str | None]


class LootReturnArgs(TypedDict):
    character: str
    item: str
    count: NotRequired[int | None]


class MapLabelArgs(TypedDict):
    at: Sequence[int]
    text: NotRequired[str]
    secret: NotRequired[bool]
    encounter: NotRequired[str | None]


class MapLiftArgs(TypedDict):
    character: str
    encounter: NotRequired[str | None]


class MapPaintArgs(TypedDict):
    cells: Sequence[Sequence[int]]
    terrain: Literal["open", "rough", "mud", "wall"]
    encounter: NotRequired[str | None]


class MapPictureArgs(TypedDict):
    picture: NotRequired[str | None]
    left: NotRequired[int]
    top: NotRequired[int]
    width: NotRequired[int | None]
    height: NotRequired[int | None]
    encounter: NotRequired[str | None]


class MapPingArgs(TypedDict):
    at: Sequence[int]


class MapPlaceArgs(TypedDict):
    character: str
    at: Sequence[int]
    encounter: NotRequired[str | None]


class MapQuickArgs(TypedDict):
    distance: NotRequired[int]
    grid: NotRequired[Literal["hex", "square"] | None]
    encounter: NotRequired[str | None]


class MapRemoveArgs(TypedDict):
    encounter: NotRequired[str | None]


class MapSetArgs(TypedDict):
    grid: Literal["hex", "square"]
    columns: int
    rows: int
    encounter: NotRequired[str | None]


class NpcAddArgs(TypedDict):
    opponent: NotRequired[str | None]
    name: NotRequired[str | None]
    health: NotRequired[int | None]
    count: NotRequired[int]
    hidden: NotRequired[bool]


class OptionSetArgs(TypedDict):
    option: str
    value: int | bool


class PackLoadArgs(TypedDict):
    pack: NotRequired[Mapping[str, Any] | None]
    text: NotRequired[str | None]
    filename: NotRequired[str]
    section: NotRequired[str | None]
    columns: NotRequired[Sequence[str] | None]


class PageShareArgs(TypedDict):
    page: str
    to: NotRequired[Sequence[str] | None]


class PageWithdrawArgs(TypedDict):
    page: str


class PageWriteArgs(TypedDict):
    title: str
    text: str
    page: NotRequired[str | None]
    folder: NotRequired[str | None]
    version: NotRequired[int | None]
    encounter: NotRequired[str | None]


class RedoArgs(TypedDict):
    seq: NotRequired[int | None]
    keep_later: NotRequired[bool]
    force: NotRequired[Sequence[int]]
    expect: NotRequired[Sequence[int] | None]


class RequestApproveArgs(TypedDict):
    request: str
    with_dependents: NotRequired[bool]
    keep_later: NotRequired[bool]
    force: NotRequired[Sequence[int]]
    expect: NotRequired[Sequence[int] | None]
    args: NotRequired[Mapping[str, Any]]


class RequestDeclineArgs(TypedDict):
    request: str


class RestArgs(TypedDict):
    characters: Sequence[str]
    hours: NotRequired[int]


class Edit(TypedDict):
    op: Literal["strike", "restore", "change", "insert", "move"]
    seq: NotRequired[int | None]
    before: NotRequired[int | None]
    name: NotRequired[str | None]
    args: NotRequired[Mapping[str, Any] | None]


class ReviseArgs(TypedDict):
    edits: Sequence[Edit]
    force: NotRequired[Sequence[int]]
    expect: NotRequired[Sequence[int] | None]
    reason: NotRequired[str]
    share_reason: NotRequired[bool]


class RewindArgs(TypedDict):
    to: NotRequired[int | None]
    bookmark: NotRequired[str | None]
    start_of: NotRequired[Literal["turn", "round", "encounter"] | None]
    expect: NotRequired[Sequence[int] | None]
    reason: NotRequired[str]
    share_reason: NotRequired[bool]


class RollArgs(TypedDict):
    dice: str
    audience: NotRequired[Literal["everyone", "gm", "blind"]]
    character: NotRequired[str | None]


class SayArgs(TypedDict):
    text: str
    to: NotRequired[Sequence[str] | None]
    emote: NotRequired[bool]
    character: NotRequired[str | None]


class SeatHealthArgs(TypedDict):
    seat: str
    shown: NotRequired[bool]


class SeatInviteArgs(TypedDict):
    name: str
    role: Literal["gm", "player", "spectator"]


class SeatReissueArgs(TypedDict):
    seat: str


class SeatRevokeArgs(TypedDict):
    seat: str


class SessionEndArgs(TypedDict):
    title: NotRequired[str | None]


class SessionStartArgs(TypedDict):
    title: str


class TableRenameArgs(TypedDict):
    name: str


class TextWithdrawArgs(TypedDict):
    seq: int


class TurnDelayArgs(TypedDict):
    after: NotRequired[str | None]


class TurnEndArgs(TypedDict):
    pass


class PlayedAction(TypedDict):
    name: str
    args: NotRequired[Mapping[str, Any]]


class PlayedTurn(TypedDict):
    character: str
    round: int
    actions: NotRequired[Sequence[PlayedAction]]
    mark: NotRequired[int]


class TurnPlayArgs(TypedDict):
    tactic: NotRequired[Literal["nearest", "weakest", "hold", "wait"] | None]
    character: NotRequired[str | None]
    all_npcs: NotRequired[bool]
    turns: NotRequired[Sequence[PlayedTurn]]


class UndoArgs(TypedDict):
    seq: NotRequired[int | None]
    with_dependents: NotRequired[bool]
    keep_later: NotRequired[bool]
    force: NotRequired[Sequence[int]]
    whole_entry: NotRequired[bool]
    expect: NotRequired[Sequence[int] | None]
    reason: NotRequired[str]
    share_reason: NotRequired[bool]


class UndoRequestArgs(TypedDict):
    seq: NotRequired[int | None]
    reason: NotRequired[str]


class XpAwardArgs(TypedDict):
    characters: Sequence[str]
    amount: int


class HigherPowerAdvantageGrantArgs(TypedDict):
    character: str
    advantage: str


class HigherPowerAdvantageRemoveArgs(TypedDict):
    character: str
    advantage: str


class HigherPowerAidOfferArgs(TypedDict):
    character: str
    to: str


class HigherPowerAidWithdrawArgs(TypedDict):
    character: str
    to: str


class HigherPowerAttackArgs(TypedDict):
    character: str
    target: str
    weapon: NotRequired[str | None]
    modifier: NotRequired[int]
    heroism: NotRequired[Literal["before", "after"] | None]
    switches: NotRequired[Sequence[str]]


class HigherPowerCheckArgs(TypedDict):
    character: str
    skill: NotRequired[str | None]
    attribute: NotRequired[str | None]
    call: NotRequired[str | None]
    modifier: NotRequired[int]
    target: NotRequired[int | None]
    aid: NotRequired[Sequence[str] | None]
    heroism: NotRequired[Literal["before", "after"] | None]
    switches: NotRequired[Sequence[str]]
    audience: NotRequired[Literal["everyone", "gm", "blind"]]
    label: NotRequired[str]


class HigherPowerContestRollArgs(TypedDict):
    contest: str
    drop: NotRequired[bool]
    heroism: NotRequired[Sequence[str]]


class HigherPowerContestStartArgs(TypedDict):
    characters: Sequence[str]
    skill: NotRequired[str | None]
    attribute: NotRequired[str | None]
    modifier: NotRequired[int]
    aid_limit: NotRequired[int | None]
    heroism: NotRequired[Sequence[str]]


class HigherPowerHeroismAwardArgs(TypedDict):
    characters: Sequence[str]
    amount: NotRequired[int]


class HigherPowerHeroismFeatArgs(TypedDict):
    character: str
    feat: NotRequired[str]


class HigherPowerHeroismSpendArgs(TypedDict):
    seq: int


class HigherPowerMoraleChangeArgs(TypedDict):
    characters: Sequence[str]
    by: int
    reason: str


class HigherPowerMoveArgs(TypedDict):
    character: str
    yards: NotRequired[int | None]
    to: NotRequired[Sequence[int] | None]


class HigherPowerPointsSpendArgs(TypedDict):
    character: str
    skill: NotRequired[str | None]
    attribute: NotRequired[str | None]


class HigherPowerShockClearArgs(TypedDict):
    characters: Sequence[str]


class HigherPowerSkillInventArgs(TypedDict):
    character: str
    name: str
    attributes: Sequence[str]


class HigherPowerXpSpendArgs(TypedDict):
    character: str
    skill: NotRequired[str | None]
    attribute: NotRequired[str | None]


class FalloutActArgs(TypedDict):
    character: str
    points: NotRequired[int]
    label: NotRequired[str]


class FalloutAttackArgs(TypedDict):
    character: str
    target: NotRequired[str | None]
    weapon: NotRequired[str | None]
    mode: NotRequired[Literal["single", "burst", "double"] | None]
    rounds: NotRequired[int | None]
    distance: NotRequired[int | None]
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]
    at: NotRequired[Sequence[int] | None]
    aim: NotRequired[Literal["torso", "legs", "arms", "groin", "head", "eyes"] | None]
    caught: NotRequired[Sequence[str]]
    splashed: NotRequired[Mapping[str, int]]
    spared: NotRequired[Sequence[str]]


class FalloutBuildArgs(TypedDict):
    character: str
    item: str
    penalty: NotRequired[int | None]
    batch: NotRequired[int | None]
    materials: NotRequired[Mapping[str, int] | None]
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]


class FalloutBuildRequestArgs(TypedDict):
    character: str
    item: str
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]


class FalloutCheckArgs(TypedDict):
    character: str
    skill: NotRequired[str | None]
    area: NotRequired[str | None]
    attribute: NotRequired[str | None]
    call: NotRequired[str | None]
    modifier: NotRequired[int]
    target: NotRequired[int | None]
    aid: NotRequired[Sequence[str] | None]
    switches: NotRequired[Sequence[str]]
    audience: NotRequired[Literal["everyone", "gm", "blind"]]
    label: NotRequired[str]


class FalloutConditionApplyArgs(TypedDict):
    characters: Sequence[str]
    condition: str
    turns: NotRequired[int | None]


class FalloutCoverArgs(TypedDict):
    character: str
    showing: NotRequired[Sequence[Literal["torso", "legs", "arms", "groin", "head", "eyes"]] | None]


class FalloutExtinguishArgs(TypedDict):
    character: str


class FalloutHazardArgs(TypedDict):
    characters: Sequence[str]
    dice: str
    damage_type: NotRequired[Literal["normal", "laser", "fire", "plasma", "explosion", "electricity", "gas"]]
    label: NotRequired[str]


class FalloutIrradiateArgs(TypedDict):
    characters: Sequence[str]
    rads: int


class FalloutItemBuyArgs(TypedDict):
    character: str
    item: str
    count: NotRequired[int]
    price: NotRequired[int | None]


class FalloutItemCorrectArgs(TypedDict):
    character: str
    item: str
    wear: NotRequired[int | None]
    loaded: NotRequired[int | None]
    ammunition: NotRequired[str | None]
    jammed: NotRequired[bool | None]


class FalloutItemPickUpArgs(TypedDict):
    character: str
    item: str


class FalloutItemSellArgs(TypedDict):
    character: str
    item: str
    count: NotRequired[int]
    price: NotRequired[int | None]


class FalloutKarmaAwardArgs(TypedDict):
    characters: Sequence[str]
    amount: int


class FalloutMoveArgs(TypedDict):
    character: str
    hexes: NotRequired[int | None]
    terrain: NotRequired[Literal["open", "rough", "mud"]]
    to: NotRequired[Sequence[int] | None]


class FalloutPerkTakeArgs(TypedDict):
    character: str
    perk: str


class FalloutPoisonArgs(TypedDict):
    characters: Sequence[str]
    poison: str


class FalloutReloadArgs(TypedDict):
    character: str
    weapon: NotRequired[str | None]
    ammunition: NotRequired[str | None]


class FalloutRepairArgs(TypedDict):
    character: str
    item: str
    modifier: NotRequired[int]


class FalloutReviveArgs(TypedDict):
    character: str
    patient: NotRequired[str | None]
    skill: NotRequired[Literal["First Aid", "Doctor"]]
    using: NotRequired[str | None]
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]


class FalloutSkillRaiseArgs(TypedDict):
    character: str
    skill: str
    points: NotRequired[int]


class FalloutSkillTagArgs(TypedDict):
    character: str
    skill: str


class FalloutStanceArgs(TypedDict):
    character: str
    stance: NotRequired[Literal["standing", "crouched", "prone"]]


class FalloutStraySettleArgs(TypedDict):
    stray: str
    victim: NotRequired[str | None]
    at: NotRequired[Sequence[int] | None]


class FalloutTraitSwapArgs(TypedDict):
    character: str
    old: str
    new: str


class FalloutTreatArgs(TypedDict):
    character: str
    patient: NotRequired[str | None]
    skill: NotRequired[Literal["First Aid", "Doctor"]]
    using: NotRequired[str | None]
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]
    mend: NotRequired[str | None]


class FalloutTripodArgs(TypedDict):
    character: str


class FalloutUnloadArgs(TypedDict):
    character: str
    weapon: NotRequired[str | None]


class FalloutUseArgs(TypedDict):
    character: str
    item: str
    patient: NotRequired[str | None]


class FalloutXpSpendArgs(TypedDict):
    character: str
    skill: NotRequired[str | None]
    attribute: NotRequired[str | None]


class CustomActArgs(TypedDict):
    character: str
    action: NotRequired[str | None]
    target: NotRequired[str | None]
    item: NotRequired[str | None]
    inputs: NotRequired[Mapping[str, int | bool | str]]
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]


class CustomAdvanceArgs(TypedDict):
    character: str
    field: NotRequired[str | None]
    feat: NotRequired[str | None]
    pay: NotRequired[Literal["points", "xp", "roll"] | None]


class CustomAttackArgs(TypedDict):
    character: str
    action: NotRequired[str | None]
    target: NotRequired[str | None]
    item: NotRequired[str | None]
    inputs: NotRequired[Mapping[str, int | bool | str]]
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]


class CustomCheckArgs(TypedDict):
    character: str
    field: NotRequired[str | None]
    check: NotRequired[str | None]
    call: NotRequired[str | None]
    target: NotRequired[str | None]
    against: NotRequired[int | None]
    inputs: NotRequired[Mapping[str, int | bool | str]]
    modifier: NotRequired[int]
    switches: NotRequired[Sequence[str]]
    audience: NotRequired[Literal["everyone", "gm", "blind"]]
    label: NotRequired[str]
    skill: NotRequired[str | None]
    attribute: NotRequired[str | None]


class CustomConditionApplyArgs(TypedDict):
    character: str
    condition: str
    turns: NotRequired[int | None]


class CustomFeatGrantArgs(TypedDict):
    character: str
    feat: str
    remove: NotRequired[bool]


class CustomFieldSetArgs(TypedDict):
    character: str
    field: str
    to: bool | str


class CustomGameLoadArgs(TypedDict):
    text: str
    filename: NotRequired[str | None]


class CustomMoveArgs(TypedDict):
    character: str
    distance: NotRequired[int | None]
    to: NotRequired[Sequence[int] | None]


class CustomPoolChangeArgs(TypedDict):
    character: str
    pool: str
    by: int


class Commands(Sender):
    async def aftermath_award(self, **args: Unpack[AftermathAwardArgs]) -> Any:
        """Award the last fight's XP: an `amount` each, by default a share of what the defeated are worth."""
        return await self._send("aftermath.award", args)

    async def aftermath_close(self, **args: Unpack[AftermathCloseArgs]) -> Any:
        """Finish clearing up after the last fight. What nobody took is left behind."""
        return await self._send("aftermath.close", args)

    async def amend(self, **args: Unpack[AmendArgs]) -> Any:
        """Strike a commit and decide it again in its place, with `args` merged over its own and the same
        dice."""
        return await self._send("amend", args)

    async def bookmark_remove(self, **args: Unpack[BookmarkRemoveArgs]) -> Any:
        """Forget a bookmark."""
        return await self._send("bookmark.remove", args)

    async def bookmark_set(self, **args: Unpack[BookmarkSetArgs]) -> Any:
        """Name a point in the log, by default this one, to rewind to later. Only GMs see bookmarks."""
        return await self._send("bookmark.set", args)

    async def character_archive(self, **args: Unpack[CharacterArchiveArgs]) -> Any:
        """Retire characters and take them out of every view, or with `archived` false, bring them back."""
        return await self._send("character.archive", args)

    async def character_assign(self, **args: Unpack[CharacterAssignArgs]) -> Any:
        """Give a character to a seat for good. With no `owner` they become an NPC."""
        return await self._send("character.assign", args)

    async def character_create(self, **args: Unpack[CharacterCreateArgs]) -> Any:
        """Make a character from a `sheet` or a character file's `text`. A GM's has no owner unless given."""
        return await self._send("character.create", args)

    async def character_hide(self, **args: Unpack[CharacterHideArgs]) -> Any:
        """Take a character out of the players' sight."""
        return await self._send("character.hide", args)

    async def character_lend(self, **args: Unpack[CharacterLendArgs]) -> Any:
        """Let another seat see and play a character too. With no `to`, the loan ends."""
        return await self._send("character.lend", args)

    async def character_note(self, **args: Unpack[CharacterNoteArgs]) -> Any:
        """Replace a character's notes, or with `gm_only`, the GM's own notes on them."""
        return await self._send("character.note", args)

    async def character_portrait(self, **args: Unpack[CharacterPortraitArgs]) -> Any:
        """Give a character an uploaded picture as their portrait. With no `picture`, take it away."""
        return await self._send("character.portrait", args)

    async def character_rename(self, **args: Unpack[CharacterRenameArgs]) -> Any:
        """Change a character's name."""
        return await self._send("character.rename", args)

    async def character_retire(self, **args: Unpack[CharacterRetireArgs]) -> Any:
        """Take a character out of play and out of every encounter, or with `retired` false, bring them
        back."""
        return await self._send("character.retire", args)

    async def character_reveal(self, **args: Unpack[CharacterRevealArgs]) -> Any:
        """Let everyone see a hidden character, as they are now. Their past stays hidden."""
        return await self._send("character.reveal", args)

    async def character_side(self, **args: Unpack[CharacterSideArgs]) -> Any:
        """Put characters on a side of any name. By default those with an owner are `party`, the rest
        `foes`."""
        return await self._send("character.side", args)

    async def character_tactic(self, **args: Unpack[CharacterTacticArgs]) -> Any:
        """Say how characters fight in `turn.play` and in the odds."""
        return await self._send("character.tactic", args)

    async def check_call(self, **args: Unpack[CheckCallArgs]) -> Any:
        """Ask characters for a check, which each answers with `check` and the call's id."""
        return await self._send("check.call", args)

    async def check_cancel(self, **args: Unpack[CheckCancelArgs]) -> Any:
        """Drop a called check that has not been rolled."""
        return await self._send("check.cancel", args)

    async def clock_advance(self, **args: Unpack[ClockAdvanceArgs]) -> Any:
        """Move the game clock on. Whatever runs on it runs."""
        return await self._send("clock.advance", args)

    async def clock_set(self, **args: Unpack[ClockSetArgs]) -> Any:
        """Correct the clock to this many minutes after the first midnight. No time passes for anyone."""
        return await self._send("clock.set", args)

    async def condition_add(self, **args: Unpack[ConditionAddArgs]) -> Any:
        """Give a character any condition: for some of their `turns`, some game `minutes`, or until
        removed."""
        return await self._send("condition.add", args)

    async def condition_remove(self, **args: Unpack[ConditionRemoveArgs]) -> Any:
        """End a condition, named by its id or its name."""
        return await self._send("condition.remove", args)

    async def correct(self, **args: Unpack[CorrectArgs]) -> Any:
        """Set any number of a character, as `character.values` names it. `seq` is the commit it corrects."""
        return await self._send("correct", args)

    async def damage(self, **args: Unpack[DamageArgs]) -> Any:
        """Take health from a character, as it is, past any armor."""
        return await self._send("damage", args)

    async def dice_reveal(self, **args: Unpack[DiceRevealArgs]) -> Any:
        """Retire the dice seeds, so that every roll so far can be checked. New seeds take over."""
        return await self._send("dice.reveal", args)

    async def encounter_end(self, **args: Unpack[EncounterEndArgs]) -> Any:
        """End the running encounter, and with it the conditions that last a fight; or discard a prepared
        one."""
        return await self._send("encounter.end", args)

    async def encounter_join(self, **args: Unpack[EncounterJoinArgs]) -> Any:
        """Add characters to the running encounter, or a prepared one. They get a turn in this round."""
        return await self._send("encounter.join", args)

    async def encounter_leave(self, **args: Unpack[EncounterLeaveArgs]) -> Any:
        """Take a character out of the order. If it was their turn, the next one acts."""
        return await self._send("encounter.leave", args)

    async def encounter_prepare(self, **args: Unpack[EncounterPrepareArgs]) -> Any:
        """Set up an encounter for later. Players know nothing of it until it starts."""
        return await self._send("encounter.prepare", args)

    async def encounter_reorder(self, **args: Unpack[EncounterReorderArgs]) -> Any:
        """Move a combatant to just `before` another, or to the end. The turn stays where it is."""
        return await self._send("encounter.reorder", args)

    async def encounter_start(self, **args: Unpack[EncounterStartArgs]) -> Any:
        """Start a prepared `encounter`, or a new one, adding any `characters`. `first` opens the first
        round."""
        return await self._send("encounter.start", args)

    async def fork(self, **args: Unpack[ForkArgs]) -> Any:
        """Make a new table from the log up to `at`, with its own tokens and dice. This game is untouched."""
        return await self._send("fork", args)

    async def group_damage(self, **args: Unpack[GroupDamageArgs]) -> Any:
        """Take this much health from each of these characters, past any armor."""
        return await self._send("group.damage", args)

    async def group_hide(self, **args: Unpack[GroupHideArgs]) -> Any:
        """Hide those of these characters who are in sight."""
        return await self._send("group.hide", args)

    async def group_move(self, **args: Unpack[GroupMoveArgs]) -> Any:
        """Put these characters in the free cells nearest `to`, on its side of any wall, at no cost."""
        return await self._send("group.move", args)

    async def group_reveal(self, **args: Unpack[GroupRevealArgs]) -> Any:
        """Reveal those of these characters who are hidden."""
        return await self._send("group.reveal", args)

    async def heal(self, **args: Unpack[HealArgs]) -> Any:
        """Give health back, up to the maximum. From the GM, this can raise the dead."""
        return await self._send("heal", args)

    async def item_add(self, **args: Unpack[ItemAddArgs]) -> Any:
        """Give a character an item from the catalogue or more of one they carry; with `text`, anything."""
        return await self._send("item.add", args)

    async def item_equip(self, **args: Unpack[ItemEquipArgs]) -> Any:
        """Wear or wield an item, or with `equipped` false, put it away."""
        return await self._send("item.equip", args)

    async def item_give(self, **args: Unpack[ItemGiveArgs]) -> Any:
        """Hand an item to another character; in a fight, on the giver's turn. By default, all of a stack."""
        return await self._send("item.give", args)

    async def item_remove(self, **args: Unpack[ItemRemoveArgs]) -> Any:
        """Drop, sell or use up an item, named by its id or its name. By default, all of a stack."""
        return await self._send("item.remove", args)

    async def loot_add(self, **args: Unpack[LootAddArgs]) -> Any:
        """Give an `encounter` loot, secret until it ends: an item from the catalogue; with `text`,
        anything."""
        return await self._send("loot.add", args)

    async def loot_claim(self, **args: Unpack[LootClaimArgs]) -> Any:
        """Take an `item` from the last fight's pile, by name: by default one, or all of what stacks."""
        return await self._send("loot.claim", args)

    async def loot_remove(self, **args: Unpack[LootRemoveArgs]) -> Any:
        """Take all of an `item` out of an `encounter`'s loot. The default is as for `loot.add`."""
        return await self._send("loot.remove", args)

    async def loot_return(self, **args: Unpack[LootReturnArgs]) -> Any:
        """Put a carried `item` on the pile: by default the newest one of that name, or all of what stacks."""
        return await self._send("loot.return", args)

    async def map_label(self, **args: Unpack[MapLabelArgs]) -> Any:
        """Write in a cell, or with no `text`, erase what is written there. Only GMs see a `secret` label."""
        return await self._send("map.label", args)

    async def map_lift(self, **args: Unpack[MapLiftArgs]) -> Any:
        """Take a character off the map. They keep their place in the turn order."""
        return await self._send("map.lift", args)

    async def map_paint(self, **args: Unpack[MapPaintArgs]) -> Any:
        """Paint cells with a terrain. `open` erases."""
        return await self._send("map.paint", args)

    async def map_picture(self, **args: Unpack[MapPictureArgs]) -> Any:
        """Lay a stored picture under the grid, or with no `picture`, remove it."""
        return await self._send("map.picture", args)

    async def map_ping(self, **args: Unpack[MapPingArgs]) -> Any:
        """Point at a cell of the running encounter's map, for all to see. It says nothing of who is there."""
        return await self._send("map.ping", args)

    async def map_place(self, **args: Unpack[MapPlaceArgs]) -> Any:
        """Put a character in a cell, at no cost. They need not be in the turn order."""
        return await self._send("map.place", args)

    async def map_quick(self, **args: Unpack[MapQuickArgs]) -> Any:
        """Give an encounter a blank map, with the party on the left and the other sides `distance` cells
        away."""
        return await self._send("map.quick", args)

    async def map_remove(self, **args: Unpack[MapRemoveArgs]) -> Any:
        """Put a map away, with all that is on it. The encounter goes on without one."""
        return await self._send("map.remove", args)

    async def map_set(self, **args: Unpack[MapSetArgs]) -> Any:
        """Give an encounter a blank map; or change the size or grid of its map, keeping all that still
        fits."""
        return await self._send("map.set", args)

    async def npc_add(self, **args: Unpack[NpcAddArgs]) -> Any:
        """Make NPCs from the bestiary's `opponent`, or from just a `name` and `health`. Several are
        numbered."""
        return await self._send("npc.add", args)

    async def option_set(self, **args: Unpack[OptionSetArgs]) -> Any:
        """Set a table option, from now on. The `rules` query lists them."""
        return await self._send("option.set", args)

    async def pack_load(self, **args: Unpack[PackLoadArgs]) -> Any:
        """Add or change content from now on. Give the `pack` as a map, or a TOML, YAML or JSON file's
        `text`."""
        return await self._send("pack.load", args)

    async def page_share(self, **args: Unpack[PageShareArgs]) -> Any:
        """Show a page, as it is now and will be, to just the seats in `to`: by default everyone."""
        return await self._send("page.share", args)

    async def page_withdraw(self, **args: Unpack[PageWithdrawArgs]) -> Any:
        """Stop serving a page and all its drafts. The chain still verifies. This is final."""
        return await self._send("page.withdraw", args)

    async def page_write(self, **args: Unpack[PageWriteArgs]) -> Any:
        """Write a page in Markdown, or rewrite `page`. Until it is shared, it is for its author and the
        GMs."""
        return await self._send("page.write", args)

    async def redo(self, **args: Unpack[RedoArgs]) -> Any:
        """Take back an undo or a rewind, by default the newest still in force. The dice are as they were."""
        return await self._send("redo", args)

    async def request_approve(self, **args: Unpack[RequestApproveArgs]) -> Any:
        """Carry out a player's request, with any `args` merged over its own."""
        return await self._send("request.approve", args)

    async def request_decline(self, **args: Unpack[RequestDeclineArgs]) -> Any:
        """Turn a request down, or take back one's own."""
        return await self._send("request.decline", args)

    async def rest(self, **args: Unpack[RestArgs]) -> Any:
        """These characters rest while the clock moves on."""
        return await self._send("rest", args)

    async def revise(self, **args: Unpack[ReviseArgs]) -> Any:
        """Edit the past, and decide what followed again, each entry in its place and on its own dice."""
        return await self._send("revise", args)

    async def rewind(self, **args: Unpack[RewindArgs]) -> Any:
        """Leave standing exactly the game commits that stood at one point, and the notes written since."""
        return await self._send("rewind", args)

    async def roll(self, **args: Unpack[RollArgs]) -> Any:
        """Roll dice. With `gm`, only the roller and the GMs see it; with `blind`, only the GMs."""
        return await self._send("roll", args)

    async def say(self, **args: Unpack[SayArgs]) -> Any:
        """Talk, or with `to`, whisper to those seats and the GMs. Each `[[1d6]]` in the text is rolled."""
        return await self._send("say", args)

    async def seat_health(self, **args: Unpack[SeatHealthArgs]) -> Any:
        """Let a seat, such as an overlay's, see the health of everyone on the side `party` who is not
        hidden."""
        return await self._send("seat.health", args)

    async def seat_invite(self, **args: Unpack[SeatInviteArgs]) -> Any:
        """Make a seat, and the token that takes it. A name that is taken gets a number."""
        return await self._send("seat.invite", args)

    async def seat_reissue(self, **args: Unpack[SeatReissueArgs]) -> Any:
        """Give a seat a new token and end the old one. This also brings a revoked seat back."""
        return await self._send("seat.reissue", args)

    async def seat_revoke(self, **args: Unpack[SeatRevokeArgs]) -> Any:
        """End a seat's token, and its connections."""
        return await self._send("seat.revoke", args)

    async def session_end(self, **args: Unpack[SessionEndArgs]) -> Any:
        """End the game session, with a new title if wanted. The dice are revealed and a backup is written."""
        return await self._send("session.end", args)

    async def session_start(self, **args: Unpack[SessionStartArgs]) -> Any:
        """Begin a game session."""
        return await self._send("session.start", args)

    async def table_rename(self, **args: Unpack[TableRenameArgs]) -> Any:
        """Give the table a new name. Every link keeps working."""
        return await self._send("table.rename", args)

    async def text_withdraw(self, **args: Unpack[TextWithdrawArgs]) -> Any:
        """Stop serving a commit's chat text, labels and reasons. The chain still verifies. This is final."""
        return await self._send("text.withdraw", args)

    async def turn_delay(self, **args: Unpack[TurnDelayArgs]) -> Any:
        """Move whoever is acting to just `after` someone yet to act this round, by default the last of
        them."""
        return await self._send("turn.delay", args)

    async def turn_end(self, **args: Unpack[TurnEndArgs]) -> Any:
        """End the present turn. Those who cannot act are passed over, and their conditions count down."""
        return await self._send("turn.end", args)

    async def turn_play(self, **args: Unpack[TurnPlayArgs]) -> Any:
        """Play and end the turn of whoever is acting, by their own tactic or by this `tactic`."""
        return await self._send("turn.play", args)

    async def undo(self, **args: Unpack[UndoArgs]) -> Any:
        """Strike a commit, by default the newest that stands. Undoing an amend or a revision takes it
        back."""
        return await self._send("undo", args)

    async def undo_request(self, **args: Unpack[UndoRequestArgs]) -> Any:
        """Ask the GM to undo an entry, by default the newest of one's own. It lapses if the entry is
        struck."""
        return await self._send("undo.request", args)

    async def xp_award(self, **args: Unpack[XpAwardArgs]) -> Any:
        """Give each of these characters this much XP."""
        return await self._send("xp.award", args)


class HigherPowerCommands(Commands):
    async def advantage_grant(self, **args: Unpack[HigherPowerAdvantageGrantArgs]) -> Any:
        """Give a character an advantage, or a race in place of the one they have."""
        return await self._send("advantage.grant", args)

    async def advantage_remove(self, **args: Unpack[HigherPowerAdvantageRemoveArgs]) -> Any:
        """Take an advantage or a race away."""
        return await self._send("advantage.remove", args)

    async def aid_offer(self, **args: Unpack[HigherPowerAidOfferArgs]) -> Any:
        """Offer to help with another character's next check. The first to offer gives the most."""
        return await self._send("aid.offer", args)

    async def aid_withdraw(self, **args: Unpack[HigherPowerAidWithdrawArgs]) -> Any:
        """Take back an offer of help."""
        return await self._send("aid.withdraw", args)

    async def attack(self, **args: Unpack[HigherPowerAttackArgs]) -> Any:
        """Check the weapon's skill, less the target's Defense, and deal its damage. This is a turn's
        action."""
        return await self._send("attack", args)

    async def check(self, **args: Unpack[HigherPowerCheckArgs]) -> Any:
        """Roll a `skill` or an `attribute`, or answer a `call`."""
        return await self._send("check", args)

    async def contest_roll(self, **args: Unpack[HigherPowerContestRollArgs]) -> Any:
        """Roll the next round of an opposed check, or with `drop`, call it off."""
        return await self._send("contest.roll", args)

    async def contest_start(self, **args: Unpack[HigherPowerContestStartArgs]) -> Any:
        """An opposed check. Outside a fight it runs to its end; in one, `contest.roll` goes on each round."""
        return await self._send("contest.start", args)

    async def heroism_award(self, **args: Unpack[HigherPowerHeroismAwardArgs]) -> Any:
        """Give Heroism Points."""
        return await self._send("heroism.award", args)

    async def heroism_feat(self, **args: Unpack[HigherPowerHeroismFeatArgs]) -> Any:
        """Spend a Heroism Point on something that would be impossible, for the GM to narrate."""
        return await self._send("heroism.feat", args)

    async def heroism_spend(self, **args: Unpack[HigherPowerHeroismSpendArgs]) -> Any:
        """Spend a Heroism Point on the failed check or attack in commit `seq`, amending it on the same
        dice."""
        return await self._send("heroism.spend", args)

    async def morale_change(self, **args: Unpack[HigherPowerMoraleChangeArgs]) -> Any:
        """Lower Morale, with a negative `by`, or restore it. It stays between 0 and 10."""
        return await self._send("morale.change", args)

    async def move(self, **args: Unpack[HigherPowerMoveArgs]) -> Any:
        """Move some `yards`, or on a map, `to` a cell by the cheapest path. A turn allows the character's
        Speed."""
        return await self._send("move", args)

    async def points_spend(self, **args: Unpack[HigherPowerPointsSpendArgs]) -> Any:
        """Raise a skill or an attribute by one with a point left from creation, within creation's caps."""
        return await self._send("points.spend", args)

    async def shock_clear(self, **args: Unpack[HigherPowerShockClearArgs]) -> Any:
        """Clear all of these characters' Shock, as a rest does."""
        return await self._send("shock.clear", args)

    async def skill_invent(self, **args: Unpack[HigherPowerSkillInventArgs]) -> Any:
        """Give a character a skill of their own, at rating 0. A pack adds one for the whole table."""
        return await self._send("skill.invent", args)

    async def xp_spend(self, **args: Unpack[HigherPowerXpSpendArgs]) -> Any:
        """Raise a skill or an attribute by one. Done anyway, it costs what XP there is."""
        return await self._send("xp.spend", args)


class FalloutCommands(Commands):
    async def act(self, **args: Unpack[FalloutActArgs]) -> Any:
        """Spend action points on what has no command of its own: 3 to open a door, 6 to lay a mine."""
        return await self._send("act", args)

    async def attack(self, **args: Unpack[FalloutAttackArgs]) -> Any:
        """One whole attack: its cost, the roll to hit, any critical, the damage, and what follows from it."""
        return await self._send("attack", args)

    async def build(self, **args: Unpack[FalloutBuildArgs]) -> Any:
        """Build an item, or a batch of small ones, by its plan in the catalogue."""
        return await self._send("build", args)

    async def build_request(self, **args: Unpack[FalloutBuildRequestArgs]) -> Any:
        """Ask to build anything. The GM answers with `request.approve`, whose `args` give the `penalty`."""
        return await self._send("build.request", args)

    async def check(self, **args: Unpack[FalloutCheckArgs]) -> Any:
        """Roll a d100 for a `skill`, in an `area` if one applies, or a d10 for an `attribute`; or a
        `call`."""
        return await self._send("check", args)

    async def condition_apply(self, **args: Unpack[FalloutConditionApplyArgs]) -> Any:
        """Give characters a condition from the catalogue, effects and all: Blinded, say, or Near a jinx."""
        return await self._send("condition.apply", args)

    async def cover(self, **args: Unpack[FalloutCoverArgs]) -> Any:
        """Say which parts of a character are `showing`; the head brings the eyes."""
        return await self._send("cover", args)

    async def extinguish(self, **args: Unpack[FalloutExtinguishArgs]) -> Any:
        """Spend the whole turn rolling, to stop burning."""
        return await self._send("extinguish", args)

    async def hazard(self, **args: Unpack[FalloutHazardArgs]) -> Any:
        """Roll damage once and put it through each character's armor: a mine, a live wire, a missed
        grenade."""
        return await self._send("hazard", args)

    async def irradiate(self, **args: Unpack[FalloutIrradiateArgs]) -> Any:
        """Expose characters to some rads, of which each blocks their Radiation Resistance's share."""
        return await self._send("irradiate", args)

    async def item_buy(self, **args: Unpack[FalloutItemBuyArgs]) -> Any:
        """Buy from the catalogue, at the table's rate or a `price` in all. A player's price needs the GM."""
        return await self._send("item.buy", args)

    async def item_correct(self, **args: Unpack[FalloutItemCorrectArgs]) -> Any:
        """Set a weapon's or armor's `wear`, what a weapon has `loaded` and of which `ammunition`, or its
        jam."""
        return await self._send("item.correct", args)

    async def item_pick_up(self, **args: Unpack[FalloutItemPickUpArgs]) -> Any:
        """Pick up a dropped or thrown weapon, named by its id or its name. With a hand free, it is then
        ready."""
        return await self._send("item.pick_up", args)

    async def item_sell(self, **args: Unpack[FalloutItemSellArgs]) -> Any:
        """Sell what is carried, at the table's rate or a `price` in all. A player's price needs the GM."""
        return await self._send("item.sell", args)

    async def karma_award(self, **args: Unpack[FalloutKarmaAwardArgs]) -> Any:
        """Add this much to each character's Karma. For an evil deed it is below zero."""
        return await self._send("karma.award", args)

    async def move(self, **args: Unpack[FalloutMoveArgs]) -> Any:
        """Move `to` a cell of the map by the cheapest path; or some `hexes` of one `terrain`, moving no
        token."""
        return await self._send("move", args)

    async def perk_take(self, **args: Unpack[FalloutPerkTakeArgs]) -> Any:
        """Take a perk, or its next rank."""
        return await self._send("perk.take", args)

    async def poison(self, **args: Unpack[FalloutPoisonArgs]) -> Any:
        """Give each of these characters a dose of a poison, which they roll to resist."""
        return await self._send("poison", args)

    async def reload(self, **args: Unpack[FalloutReloadArgs]) -> Any:
        """Fill a weapon, by default the one in hand, and clear any jam. `ammunition` changes what it
        holds."""
        return await self._send("reload", args)

    async def repair(self, **args: Unpack[FalloutRepairArgs]) -> Any:
        """Work on a carried weapon for an hour, or on armor for four. Success clears two boxes of wear."""
        return await self._send("repair", args)

    async def revive(self, **args: Unpack[FalloutReviveArgs]) -> Any:
        """Wake an unconscious `patient`, with 1 health if they have less. It counts as a use of the skill."""
        return await self._send("revive", args)

    async def skill_raise(self, **args: Unpack[FalloutSkillRaiseArgs]) -> Any:
        """Spend skill points on a skill. Its specialized area rises with it."""
        return await self._send("skill.raise", args)

    async def skill_tag(self, **args: Unpack[FalloutSkillTagArgs]) -> Any:
        """Tag one more skill, as a perk allows."""
        return await self._send("skill.tag", args)

    async def stance(self, **args: Unpack[FalloutStanceArgs]) -> Any:
        """Stand, crouch or lie prone. This is also how someone who was knocked down gets up."""
        return await self._send("stance", args)

    async def stray_settle(self, **args: Unpack[FalloutStraySettleArgs]) -> Any:
        """Say whom a stray attack hit, or `at` which cell a blast came down; with neither, it hit nobody."""
        return await self._send("stray.settle", args)

    async def trait_swap(self, **args: Unpack[FalloutTraitSwapArgs]) -> Any:
        """Give up the trait `old` for `new`, as a perk allows."""
        return await self._send("trait.swap", args)

    async def treat(self, **args: Unpack[FalloutTreatArgs]) -> Any:
        """Use First Aid or Doctor on a `patient`, or oneself. A doctor can also `mend` a limb or the eyes."""
        return await self._send("treat", args)

    async def tripod(self, **args: Unpack[FalloutTripodArgs]) -> Any:
        """Spend the whole turn setting a tripod, which lengthens a machine gun's range until its gunner
        moves."""
        return await self._send("tripod", args)

    async def unload(self, **args: Unpack[FalloutUnloadArgs]) -> Any:
        """Empty a weapon, by default the one in hand, into the pack. This also clears a jam."""
        return await self._send("unload", args)

    async def use(self, **args: Unpack[FalloutUseArgs]) -> Any:
        """Take a chem, or give it to a `patient`."""
        return await self._send("use", args)

    async def xp_spend(self, **args: Unpack[FalloutXpSpendArgs]) -> Any:
        """Refused in this game: levels give skill points, which `skill.raise` spends."""
        return await self._send("xp.spend", args)


class D20Commands(Commands):
    async def act(self, **args: Unpack[CustomActArgs]) -> Any:
        """Take any other action. One that has a target is on the character themselves by default."""
        return await self._send("act", args)

    async def advance(self, **args: Unpack[CustomAdvanceArgs]) -> Any:
        """Raise a `field` by one rank, try to improve it by a roll, or take a `feat`."""
        return await self._send("advance", args)

    async def attack(self, **args: Unpack[CustomAttackArgs]) -> Any:
        """Take an action whose target is an enemy: by default the first that they can, with what is
        equipped."""
        return await self._send("attack", args)

    async def check(self, **args: Unpack[CustomCheckArgs]) -> Any:
        """Test a `field` by its usual check, roll a named `check`, or answer a `call`."""
        return await self._send("check", args)

    async def condition_apply(self, **args: Unpack[CustomConditionApplyArgs]) -> Any:
        """Give a character one of the game's own conditions, for its usual time or for some of their
        `turns`."""
        return await self._send("condition.apply", args)

    async def feat_grant(self, **args: Unpack[CustomFeatGrantArgs]) -> Any:
        """Give a character a feat for nothing, or with `remove`, take one away."""
        return await self._send("feat.grant", args)

    async def field_set(self, **args: Unpack[CustomFieldSetArgs]) -> Any:
        """Set a text, a flag or a choice. Only the GM changes a choice that has been made."""
        return await self._send("field.set", args)

    async def game_load(self, **args: Unpack[CustomGameLoadArgs]) -> Any:
        """Play by this game file from now on, existing characters too. Its `preview` says what would
        change."""
        return await self._send("game.load", args)

    async def move(self, **args: Unpack[CustomMoveArgs]) -> Any:
        """Move some `distance` in the game's unit, or on a map, `to` a cell by the cheapest path."""
        return await self._send("move", args)

    async def pool_change(self, **args: Unpack[CustomPoolChangeArgs]) -> Any:
        """Spend from a pool by hand, or with a positive `by`, add to it. Health is the GM's to change."""
        return await self._send("pool.change", args)


PercentileCommands = D20Commands


TwoD6Commands = D20Commands


DicePoolCommands = D20Commands


CustomCommands = D20Commands


SYSTEMS = ["higher-power", "fallout", "d20", "percentile", "two-d6", "dice-pool", "custom"]
EVENT_TYPES = [
    "ActionDropped",
    "FalloutActionTaken",
    "HigherPowerAdvantageGranted",
    "HigherPowerAdvantageRemoved",
    "AftermathClosed",
    "AftermathOpened",
    "HigherPowerAidEnded",
    "HigherPowerAidOffered",
    "Amended",
    "FalloutArmorDented",
    "FalloutAttackDeclared",
    "HigherPowerAttackMade",
    "FalloutAttackStrayed",
    "AttackTraced",
    "BookmarkRemoved",
    "BookmarkSet",
    "FalloutBuildFailed",
    "CallClosed",
    "FalloutCellAttacked",
    "CharacterArchived",
    "CharacterAssigned",
    "CharacterCreated",
    "CharacterHidden",
    "CharacterLent",
    "CharacterRenamed",
    "CharacterRetired",
    "CharacterRevealed",
    "CheckCalled",
    "ClockSet",
    "CombatantJoined",
    "CombatantLeft",
    "CombatantMoved",
    "CombatantPlaced",
    "ConditionEnded",
    "ConditionGained",
    "ConditionTicked",
    "ContentDefined",
    "HigherPowerContestJudged",
    "HigherPowerContestKept",
    "HigherPowerContestWentOn",
    "CounterSet",
    "FalloutCourseSet",
    "HigherPowerCreationPointSpent",
    "FalloutDamageReckoned",
    "DamageTaken",
    "FalloutDistanceStated",
    "EffortSpent",
    "EncounterEnded",
    "EncounterPrepared",
    "EncounterStarted",
    "EntryDropped",
    "EntryPlaced",
    "CustomGameActionTaken",
    "CustomGameAnnounced",
    "CustomGameCheckJudged",
    "CustomGameCheckReckoned",
    "CustomGameCompared",
    "CustomGameFeatGained",
    "CustomGameFeatLost",
    "CustomGameFieldMarked",
    "CustomGameFieldRaised",
    "CustomGameFieldSet",
    "CustomGameLoaded",
    "CustomGameMoved",
    "CustomGameNarrated",
    "CustomGamePoolChanged",
    "CustomGameSheetMade",
    "Healed",
    "HigherPowerHeroismAwarded",
    "HigherPowerHeroismSpent",
    "FalloutHexesMoved",
    "HiddenPlaced",
    "HistoryChanged",
    "FalloutInjuryMended",
    "ItemEquipped",
    "ItemGained",
    "ItemHanded",
    "ItemLost",
    "FalloutItemTraded",
    "FalloutKarmaChanged",
    "Labelled",
    "FalloutLevelGained",
    "LootClaimed",
    "LootPlaced",
    "LootRemoved",
    "FalloutMapContradicted",
    "MapLabelled",
    "MapPainted",
    "MapPictureSet",
    "MapPinged",
    "MapRemoved",
    "MapSet",
    "HigherPowerMoraleChanged",
    "MoveReckoned",
    "HigherPowerMoved",
    "NotesWritten",
    "NumberAdjusted",
    "OptionSet",
    "FalloutOriginChosen",
    "PackLoaded",
    "PageAttached",
    "PageFiled",
    "PageShared",
    "PageTextSet",
    "PageUnshared",
    "PageWithdrawn",
    "PageWritten",
    "PartyHealthShown",
    "FalloutPerkTaken",
    "PortraitSet",
    "FalloutRadsChanged",
    "RealDiceNoted",
    "ReasonGiven",
    "Redone",
    "RequestMade",
    "RequestSettled",
    "Rested",
    "RevisionFelt",
    "FalloutRevivalKept",
    "RollMade",
    "RolledBlind",
    "RoundStarted",
    "FalloutRoundsSpent",
    "RuleOverridden",
    "Said",
    "HigherPowerScoreSet",
    "HigherPowerScoresBought",
    "SeatInvited",
    "SeatReissued",
    "SeatRevoked",
    "SeedRevealed",
    "SeedsCommitted",
    "SessionEnded",
    "SessionStarted",
    "HigherPowerShockChanged",
    "SideChosen",
    "HigherPowerSkillInvented",
    "FalloutSkillPointsSpent",
    "FalloutSkillTagged",
    "FalloutSkillTrained",
    "StoryRevised",
    "FalloutStraySettled",
    "TableCopied",
    "TableForked",
    "TableOpened",
    "TableRenamed",
    "TacticChosen",
    "TargetReckoned",
    "TextWithdrawn",
    "ThingDropped",
    "ThingTaken",
    "FalloutTimeWorked",
    "TokenLifted",
    "TokenMoved",
    "TokenPlaced",
    "FalloutTraitsChanged",
    "FalloutTreatmentTried",
    "TurnDelayed",
    "TurnEnded",
    "TurnStarted",
    "ValueCorrected",
    "VictoryRewarded",
    "FalloutWeaponFell",
    "FalloutWeaponJammed",
    "FalloutWeaponLoaded",
    "FalloutWeaponRecovered",
    "FalloutWearChanged",
    "WoundSeen",
    "XPAwarded",
    "HigherPowerXPSpent",
]
