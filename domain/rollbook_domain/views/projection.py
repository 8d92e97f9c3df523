"""The projection of the state into every seat's view. Only panels whose read set changed are drawn again."""

from operator import attrgetter, is_
from typing import cast

from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.engine.facets import Fact
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.state import State
from rollbook_domain.interface.character import Character
from rollbook_domain.views.cards import Card
from rollbook_domain.views.panels import GAME_PANELS, ByAudience, for_each_viewer, for_viewer, table_panels
from rollbook_domain.views.shapes import View
from rollbook_events.audience import Viewer
from rollbook_events.frames import PatchStep
from rollbook_events.patch import ABSENT, diff

_table_facts = attrgetter("name", "seats", "sessions", "bookmarks", "requests")


class ViewPatches:
    """What one commit changed in the views."""

    def __init__(self) -> None:
        self.seats_named: set[str] = set()  # those whose patch may differ from a bystander's
        self._panels: list[ByAudience] = []  # each variant is the steps of a patch

    def add(self, path: str, old: ByAudience, new: ByAudience) -> None:
        audiences = [audience for audience, _ in new]
        if audiences != [audience for audience, _ in old]:
            by_audience = for_each_viewer(
                (audience for audience, _ in (*old, *new)),
                lambda viewer: diff(path, for_viewer(old, viewer), for_viewer(new, viewer)),
            )
        else:
            by_audience = [
                (audience, diff(path, was, now)) for (audience, was), (_, now) in zip(old, new, strict=True)
            ]
        if any(steps for _, steps in by_audience):
            self._panels.append(by_audience)
            for audience, _ in by_audience:
                self.seats_named.update(audience or ())

    def patch(self, viewer: Viewer) -> list[PatchStep]:
        steps: list[PatchStep] = []
        for by_audience in self._panels:
            if isinstance(theirs := for_viewer(by_audience, viewer), list):
                steps += theirs
        return steps


class ViewProjection:
    def __init__(self, state: State) -> None:
        self._table, self._game = state.table, state.game
        self._panels = table_panels(state.table, state.game.system.id)
        self._facts: dict[str, set[Fact]] = {}  # what each panel of the game read
        game = state.game.draft()
        self._panels |= {name: self._draw(game, name) for name in GAME_PANELS}
        self._cards = {key: Card.of(game, who) for key, who in game.glance(ROSTER).items() if who}

    def copy(self) -> "ViewProjection":
        """To redraw for a commit that may yet fail to be stored."""
        copy = ViewProjection.__new__(ViewProjection)
        copy._table, copy._game = self._table, self._game
        copy._panels, copy._facts, copy._cards = self._panels.copy(), self._facts.copy(), self._cards.copy()
        return copy

    def view(self, viewer: Viewer) -> View:
        characters = _without_absent({key: card.to(viewer) for key, card in self._cards.items()})
        panels = _without_absent(
            {name: for_viewer(variants, viewer) for name, variants in self._panels.items()}
        )
        return cast(View, {"characters": characters, **panels})

    def redraw(self, state: State) -> ViewPatches:
        """Go to any other state of the table, at the cost of what differs."""
        patches, game, touched = ViewPatches(), state.game.draft(), state.game.differences(self._game)
        panels = {
            name: self._draw(game, name) for name, read in self._facts.items() if not touched.isdisjoint(read)
        }
        if not all(map(is_, _table_facts(self._table), _table_facts(state.table))):
            panels |= table_panels(state.table, game.system.id)
        self._table, self._game = state.table, state.game
        for name, variants in panels.items():
            patches.add(f"/{name}", self._panels[name], variants)
            self._panels[name] = variants
        for key, card in self._cards.items():
            if not card.readers.keys().isdisjoint(touched) and (ROSTER.name, key) not in touched:
                self._cards[key] = _redraw_sections(game, card, touched, patches)
        if (ROSTER.name, "") in touched:
            roster = game.glance(ROSTER)
            for key in [*roster, *(self._cards.keys() - roster.keys())]:
                if (ROSTER.name, key) in touched:
                    self._replace_card(game, key, roster.get(key), patches)
        return patches

    def _draw(self, game: Game, panel: str) -> ByAudience:
        game.read_set = {}
        variants = GAME_PANELS[panel](game)
        self._facts[panel] = {place[:2] for place in game.read_set}
        return variants

    def _replace_card(self, game: Game, key: str, who: Character | None, patches: ViewPatches) -> None:
        old = self._cards[key].by_audience if key in self._cards else ()
        if who:
            self._cards[key] = Card.of(game, who)
        else:
            del self._cards[key]
        patches.add(f"/characters/{key}", old, self._cards[key].by_audience if who else ())


def _redraw_sections(game: Game, card: Card, touched: set[Fact], patches: ViewPatches) -> Card:
    stale = {section for fact in touched for section in card.readers.get(fact, ())}
    drawn = dict(card.drawn)
    for section, old in card.drawn.items():
        if section in stale:
            drawn[section] = card.draw(game, section)
            patches.add(f"/characters/{card.who.id}/{section.within}".rstrip("/"), old, drawn[section])
    return Card(card.who, drawn, card.readers)


def _without_absent(variants: dict[str, object]) -> dict[str, object]:
    return {key: variant for key, variant in variants.items() if variant is not ABSENT}
