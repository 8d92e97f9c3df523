"""What a fight leaves: who was defeated, and the XP that they are worth.

Only who took part is stored. The rest follows from how they are now, so ending a fight depends on no blow
struck in it, and a revision of one changes its aftermath by itself.
"""

from collections.abc import Sequence
from typing import TypedDict

from attrs import frozen

from rollbook_domain.characters.conditions import called
from rollbook_domain.characters.experience import XP_VALUE, award
from rollbook_domain.characters.health import health
from rollbook_domain.characters.roster import ROSTER, distinct, enrolled
from rollbook_domain.characters.sides import PARTY, side_of
from rollbook_domain.encounters.order import ENCOUNTERS, Encounter, EncounterFacet, Turn
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.facets import ONLY, Facet
from rollbook_domain.engine.game import Game, evolves
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character, Possession
from rollbook_events import limits
from rollbook_events.aftermath import AftermathClosed, AftermathOpened, VictoryRewarded
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Amount, Id
from rollbook_events.refusal import Refusal


@frozen
class Aftermath:
    encounter: str
    name: str
    rounds: int
    characters: tuple[str, ...]
    unseen: tuple[str, ...] = ()  # those of them who were hidden when it ended


@frozen
class Claim:
    character: str
    item: str
    count: int


AFTERMATH: Facet[Aftermath | None] = Facet("aftermath", Aftermath, None)
REWARD: Facet[int] = Facet("reward", int, 0)  # the XP that each was given for it
CLAIMS: Facet[tuple[Claim, ...]] = Facet("claims", tuple[Claim, ...], ())
# Loot that is on no body: by encounter until that ends, and then under PILE. Each name is a part.
LOOT: EncounterFacet[tuple[Possession, ...]] = EncounterFacet("loot", tuple[Possession, ...], ())
PILE = "pile"


def open_aftermath(scene: Scene, encounter: Encounter, turn: Turn) -> None:
    scene.game.get(LOOT, encounter.id)  # it becomes the pile
    scene.emit(AftermathOpened(encounter.id, encounter.name, turn.round), EVERYONE)


def require_aftermath(game: Game) -> Aftermath:
    aftermath = game.get(AFTERMATH)
    if aftermath is None:
        raise Refusal("invalid", "There is no fight to clear up after")
    return aftermath


def is_dead(game: Game, character: str) -> bool:
    return bool(called(game, character, "Dead"))


def is_down(game: Game, character: str) -> bool:
    return health(game, character) <= 0 or is_dead(game, character)


def foes_in(game: Game, aftermath: Aftermath) -> list[Character]:
    """The NPCs who fought on no player's side. It includes the hidden and the archived."""
    everyone = [enrolled(game, each) for each in aftermath.characters]
    friendly = {PARTY, *(side_of(game, who) for who in everyone if who.owner and not who.hidden)}
    return [who for who in everyone if not who.owner and side_of(game, who) not in friendly]


def victors(game: Game, aftermath: Aftermath) -> list[Character]:
    everyone = (enrolled(game, each) for each in aftermath.characters)
    return [who for who in everyone if who.owner and not who.retired and not is_dead(game, who.id)]


def xp_earned(game: Game, aftermath: Aftermath) -> int:
    """The hidden count for nothing, or the figure would tell of them."""
    seen = (who.id for who in foes_in(game, aftermath) if not who.hidden)
    return sum(game.get(XP_VALUE, each) for each in seen if is_down(game, each))


def share_of(total: int, among: int) -> int:
    """Rounded up, so that a small victory is not worth nothing."""
    return min(-(-total // max(among, 1)), limits.AMOUNT)


def _start_afresh(game: Game, aftermath: Aftermath | None, pile: tuple[Possession, ...]) -> None:
    game.put(AFTERMATH, ONLY, aftermath)
    game.put(LOOT, PILE, pile)
    game.put(CLAIMS, ONLY, ())
    game.put(REWARD, ONLY, 0)


@evolves(AftermathOpened)
def _opened(game: Game, event: AftermathOpened) -> None:
    encounter, roster = game.glance(ENCOUNTERS)[event.encounter], game.glance(ROSTER)
    assert encounter is not None
    everyone = tuple(dict.fromkeys((*encounter.characters, *encounter.left)))
    unseen = tuple(each for each in everyone if (who := roster[each]) and who.hidden)
    aftermath = Aftermath(event.encounter, event.name, event.rounds, everyone, unseen)
    _start_afresh(game, aftermath, game.glance(LOOT).get(event.encounter, ()))


@evolves(AftermathClosed)
def _closed(game: Game, event: AftermathClosed) -> None:
    _start_afresh(game, None, ())


@evolves(VictoryRewarded)
def _rewarded(game: Game, event: VictoryRewarded) -> None:
    game.add(REWARD, ONLY, event.each)


class Reward(TypedDict):
    characters: Sequence[str]
    amount: int


@command("aftermath.award", GM)
@frozen
class AwardVictory(Command):
    """Award the last fight's XP: an `amount` each, by default a share of what the defeated are worth.

    By default it goes to the players' `characters` who fought and live.
    """

    characters: tuple[Id, ...] | None = None
    amount: Amount | None = None

    def decide(self, scene: Scene) -> Reward:
        game, aftermath = scene.game, require_aftermath(scene.game)
        party = victors(game, aftermath) if self.characters is None else distinct(scene, self.characters)
        if not party:
            raise Refusal(
                "invalid", f"No player's character came out of {aftermath.name}: name who gains the XP"
            )
        amount = self.amount or share_of(xp_earned(game, aftermath), len(party))
        if not amount:
            raise Refusal("invalid", "Nobody who was defeated is worth any XP: give an amount")
        scene.rule(not game.get(REWARD), f"The XP for {aftermath.name} has been awarded already")
        scene.emit(VictoryRewarded(aftermath.name, amount), EVERYONE)
        for who in party:
            award(scene, who, amount)
        return {"characters": [who.id for who in party], "amount": amount}


@command("aftermath.close", GM)
@frozen
class CloseAftermath(Command):
    """Finish clearing up after the last fight. What nobody took is left behind."""

    def decide(self, scene: Scene) -> None:
        scene.emit(AftermathClosed(require_aftermath(scene.game).name), EVERYONE)
