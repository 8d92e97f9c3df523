"""The aftermath of the last fight as a view shows it, and the loot that the GM has prepared."""

from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from rollbook_domain.characters.experience import XP_VALUE
from rollbook_domain.characters.roster import enrolled
from rollbook_domain.encounters.aftermath import (
    AFTERMATH,
    CLAIMS,
    LOOT,
    PILE,
    REWARD,
    foes_in,
    is_dead,
    is_down,
    share_of,
    victors,
    xp_earned,
)
from rollbook_domain.encounters.loot import pile_of
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.character import Possession
from rollbook_domain.interface.system import rules_of
from rollbook_events.audience import EVERYONE, GMS, Audience
from rollbook_events.names import normalize_name


class LootView(TypedDict):
    name: str
    count: int
    stacks: bool
    summary: str


class ClaimView(TypedDict):
    character: str
    name: str
    count: int


class DefeatedView(TypedDict):
    id: str
    name: str
    dead: bool
    cleared: bool  # they are in the archive
    hidden: NotRequired[bool]  # for a GM, as is `xp`
    xp: NotRequired[int]


class RewardView(TypedDict):
    """What `aftermath.award` gives by default."""

    total: int
    each: int
    characters: Sequence[str]


class AftermathView(TypedDict):
    """`characters` is everyone else who fought, `items` the pile, and `awarded` the XP that each has had."""

    encounter: str
    name: str
    rounds: int
    defeated: Sequence[DefeatedView]
    characters: Sequence[str]
    items: Sequence[LootView]
    claims: Sequence[ClaimView]
    awarded: int
    xp: NotRequired[RewardView]  # for a GM


def _lines(game: Game, things: Iterable[Possession]) -> list[LootView]:
    """One for each name, in an order that a claim does not disturb."""
    lines: dict[str, LootView] = {}
    for held in things:
        if (key := normalize_name(held.item.name)) not in lines:
            lines[key] = {
                "name": held.item.name,
                "count": 0,
                "stacks": held.item.stacks,
                "summary": rules_of(game).summarize_item(game, held),
            }
        lines[key]["count"] += held.count
    return [lines[key] for key in sorted(lines)]


def prepared_loot(game: Game) -> dict[str, list[LootView]]:
    return {key: _lines(game, things) for key, things in game.all(LOOT).items() if key != PILE}


def aftermath_variants(game: Game) -> Sequence[tuple[Audience, AftermathView | None]]:
    aftermath = game.get(AFTERMATH)
    if aftermath is None:
        return [(EVERYONE, None)]
    defeated = {who.id: who for who in foes_in(game, aftermath) if is_down(game, who.id)}
    others = [enrolled(game, each) for each in aftermath.characters if each not in defeated]
    lines = {
        key: DefeatedView(id=key, name=who.name, dead=is_dead(game, key), cleared=who.archived)
        for key, who in defeated.items()
    }
    claims = [
        (
            enrolled(game, each.character),
            ClaimView(character=each.character, name=each.item, count=each.count),
        )
        for each in game.get(CLAIMS)
    ]
    public: AftermathView = {
        "encounter": aftermath.encounter,
        "name": aftermath.name,
        "rounds": aftermath.rounds,
        "characters": [w.id for w in others if not (w.archived or w.hidden or w.id in aftermath.unseen)],
        "defeated": [line for key, line in lines.items() if not defeated[key].hidden],
        "items": _lines(game, (each.held for each in pile_of(game, aftermath))),
        "claims": [claim for who, claim in claims if not who.hidden],
        "awarded": game.get(REWARD),
    }
    total, party = xp_earned(game, aftermath), victors(game, aftermath)
    whole: AftermathView = {
        **public,
        "characters": [who.id for who in others if not who.archived],
        "defeated": [
            {**line, "hidden": defeated[key].hidden, "xp": game.get(XP_VALUE, key)}
            for key, line in lines.items()
        ],
        "claims": [claim for _, claim in claims],
        "xp": {"total": total, "each": share_of(total, len(party)), "characters": [who.id for who in party]},
    }
    return [(GMS, whole), (EVERYONE, public)]
