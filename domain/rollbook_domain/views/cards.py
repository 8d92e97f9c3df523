"""A character's part of the view, in sections, so that a wound does not draw their skills again."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from attrs import frozen

from rollbook_domain.characters.called_checks import CALLS
from rollbook_domain.characters.conditions import CONDITIONS
from rollbook_domain.characters.health import health, hurt
from rollbook_domain.characters.inventory import EQUIPPED, INVENTORY
from rollbook_domain.characters.roster import GM_NOTES, NOTES
from rollbook_domain.characters.sides import PARTY, SEES_PARTY, seats_on_side, side_of
from rollbook_domain.engine.facets import Fact
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.system import RuleSystem, rules_of
from rollbook_domain.pictures.portraits import PORTRAITS
from rollbook_domain.table.options import ALLIES_SEE_HEALTH
from rollbook_domain.tactics.choice import TACTIC
from rollbook_domain.views import shapes
from rollbook_domain.views.panels import ByAudience, for_each_viewer, for_viewer
from rollbook_events.audience import GMS, Viewer
from rollbook_events.game_time import clock_text
from rollbook_events.patch import ABSENT
from rollbook_events.plain import JsonMap


@frozen(eq=False)
class Section:
    """Each of its variants is some keys of the character's view, or of the map called `within` in it."""

    draw: Callable[[Game, Character], ByAudience]
    within: str = ""


def _identity(game: Game, who: Character) -> ByAudience:
    conditions = [
        (
            c.visible,
            shapes.ConditionView(
                id=c.id,
                name=c.name,
                turns=c.turns,
                until=None if c.until is None else clock_text(c.until),
                helpless=c.helpless,
            ),
        )
        for c in game.get(CONDITIONS, who.id)
    ]
    public = {
        "name": who.name,
        "owner": who.owner,
        "borrower": who.borrower,
        "retired": who.retired,
        "side": side_of(game, who),
        "conditions": [shown for visible, shown in conditions if visible],
        "calls": [
            shapes.CallView(
                id=c.id,
                about=c.about,
                modifier=c.modifier,
                target=c.target,
                aid_limit=c.aid_limit,
                blind=c.blind,
            )
            for c in game.get(CALLS, who.id)
        ],
    }
    if portrait := game.get(PORTRAITS, who.id):
        public["portrait"] = portrait
    private = {
        **public,
        "conditions": [shown for _, shown in conditions],
        "hidden": who.hidden,
        "notes": game.get(NOTES, who.id),
    }
    gm_notes, tactic = game.get(GM_NOTES, who.id), game.get(TACTIC, who.id)
    whole = {**private, "gm_notes": gm_notes} if gm_notes else private
    whole = {**whole, "tactic": tactic} if tactic != TACTIC.default else whole
    return (GMS, whole), (who.keepers, private), (who.witnesses, public)


def _hurt(game: Game, who: Character) -> ByAudience:
    word = {"hurt": hurt(game, who.id)}
    figures = shapes.HealthView(now=health(game, who.id), most=rules_of(game).max_health(game, who.id))
    allies = seats_on_side(game, side_of(game, who)) if ALLIES_SEE_HEALTH.of(game) and not who.hidden else ()
    watchers = () if who.hidden or side_of(game, who) != PARTY else game.all(SEES_PARTY)
    return ((*who.keepers, *allies, *watchers), {**word, "health": figures}), (who.witnesses, word)


def _inventory(game: Game, character: str) -> dict[str, list[shapes.PossessionView]]:
    equipped = game.get(EQUIPPED, character)
    return {
        "inventory": [
            {
                "id": held.id,
                "name": held.item.name,
                "text": held.item.text,
                "figures": rules_of(game).describe_item(game, held),
                "summary": rules_of(game).summarize_item(game, held),
                "count": held.count,
                "equipped": held.id in equipped,
            }
            for held in game.get(INVENTORY, character).values()
        ]
    }


def _for_keepers(fields: Callable[[Game, str], JsonMap], within: str = "") -> Section:
    return Section(lambda game, who: ((who.keepers, fields(game, who.id)),), within)


_PUBLIC = (Section(_identity), Section(_hurt))


@cache
def _every_section(system: RuleSystem) -> tuple[Section, ...]:
    sheet = (_for_keepers(each, "sheet") for each in system.sheet_sections)
    actions = (_for_keepers(each, "actions") for each in system.action_sections)
    return (*_PUBLIC, *sheet, *actions, _for_keepers(_inventory))


@cache
def _joined(sections: tuple[Section, ...], section: Section) -> tuple[Section, ...]:
    """Cached so that all cards share the few groups that there are."""
    return (*sections, section)


class Card(NamedTuple):
    who: Character
    drawn: Mapping[Section, ByAudience]
    # The sections that have ever read each fact. It only grows, so a card can share it with the next.
    readers: dict[Fact, tuple[Section, ...]]

    @staticmethod
    def of(game: Game, who: Character) -> "Card":
        card = Card(who, {}, {})
        sections = _PUBLIC if card.is_brief else _every_section(rules_of(game))
        return card._replace(drawn={section: card.draw(game, section) for section in sections})

    @property
    def is_brief(self) -> bool:
        """A retired NPC has no sheet in the view, since a campaign gathers them without end."""
        return self.who.retired and not self.who.owner

    def draw(self, game: Game, section: Section) -> ByAudience:
        game.read_set = {}
        variants = section.draw(game, self.who)
        for name, key, _ in game.read_set:
            if section not in (readers := self.readers.get((name, key), ())):
                self.readers[name, key] = _joined(readers, section)
        return variants

    def to(self, viewer: Viewer) -> object:
        whole: dict[str, Any] = {}
        for section, variants in self.drawn.items():
            if isinstance(fields := for_viewer(variants, viewer), dict):
                (whole.setdefault(section.within, {}) if section.within else whole).update(fields)
        return whole or ABSENT

    @property
    def by_audience(self) -> ByAudience:
        return for_each_viewer((audience for each in self.drawn.values() for audience, _ in each), self.to)
