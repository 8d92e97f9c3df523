"""The projection of the state into every seat's view. Only panels whose read set changed are drawn again."""

from collections.abc import Iterable
from operator import attrgetter, is_, itemgetter
from typing import TypeGuard, cast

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

_audience, _variant = itemgetter(0), itemgetter(1)
_table_facts = attrgetter("name", "seats", "sessions", "bookmarks", "requests")


class ViewPatches:
    """What one commit changed in the views."""

    def __init__(self) -> None:
        self.seats_named: set[str] = set()  # those whose patch may differ from a bystander's
        self.characters: list[str] = []  # those whose cards were drawn again
        self._panels: list[ByAudience] = []  # each variant is the steps of a patch

    def add(self, path: str, old: ByAudience, new: ByAudience) -> None:
        if list(map(_audience, old)) != list(map(_audience, new)):
            by_audience = for_each_viewer(
                (audience for audience, _ in (*old, *new)),
                lambda viewer: diff(path, for_viewer(old, viewer), for_viewer(new, viewer)),
            )
        else:
            by_audience = [
                (audience, diff(path, was, now)) for (audience, was), (_, now) in zip(old, new, strict=True)
            ]
        if any(map(_variant, by_audience)):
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
    """Every seat's view of one state. It is never changed, so that any thread may use it."""

    def __init__(self, state: State) -> None:
        self._table, self._game = state.table, state.game
        self._panels = table_panels(state.table, state.game.system.id)
        self._facts: dict[str, set[Fact]] = {}  # what each panel of the game read
        game = state.game.draft()
        self._panels |= {name: self._draw(game, name) for name in GAME_PANELS}
        self._cards = {key: Card.of(game, who) for key, who in game.glance(ROSTER).items() if _shown(who)}
        # A campaign gathers retired NPCs without end, so a commit looks only at the other cards,
        # unless it touches a fact of a retired one's own, or one of these.
        self._read_by_retired: set[Fact] = set()
        self._in_play: dict[str, None] = {}
        for key in self._cards:
            self._file(key)

    def view(self, viewer: Viewer, only: Iterable[str] | None = None) -> View:
        """With `only`, it has no other characters than those."""
        keys = self._cards if only is None else (key for key in only if key in self._cards)
        characters = _without_absent({key: self._cards[key].to(viewer) for key in keys})
        panels = _without_absent(
            {name: for_viewer(variants, viewer) for name, variants in self._panels.items()}
        )
        return cast("View", {"characters": characters, **panels})

    def name_of(self, character: str, viewer: Viewer) -> str | None:
        card = self._cards.get(character)
        return card.who.name if card and viewer.sees(card.who.witnesses) else None

    def at(self, state: State) -> "ViewProjection":
        if state.game is self._game and state.table is self._table:
            return self
        return self.redrawn(state)[0] if self._cards else ViewProjection(state)

    def redrawn(self, state: State) -> tuple["ViewProjection", ViewPatches]:
        """The projection of any other state of the table, at the cost of what differs."""
        new = ViewProjection.__new__(ViewProjection)
        new._table, new._game = state.table, state.game
        new._panels, new._facts, new._cards = self._panels.copy(), self._facts.copy(), self._cards.copy()
        new._in_play, new._read_by_retired = self._in_play, self._read_by_retired
        patches, game, touched = ViewPatches(), state.game.draft(), state.game.touched_since(self._game)
        panels = {
            name: new._draw(game, name) for name, read in self._facts.items() if not touched.isdisjoint(read)
        }
        if not all(map(is_, _table_facts(self._table), _table_facts(state.table))):
            panels |= table_panels(state.table, game.system.id)
        for name, variants in panels.items():
            patches.add(f"/{name}", self._panels[name], variants)
            new._panels[name] = variants
        new._redraw_cards(game, touched, patches)
        return new, patches

    def _redraw_cards(self, game: Game, touched: set[Fact], patches: ViewPatches) -> None:
        retired: Iterable[str] = self._cards
        if touched.isdisjoint(self._read_by_retired):
            retired = {key for _, key in touched if key in self._cards}
        for key in [*self._in_play, *(key for key in retired if key not in self._in_play)]:
            card = self._cards[key]
            if not card.readers.keys().isdisjoint(touched) and (ROSTER.name, key) not in touched:
                self._cards[key] = _redraw_sections(game, card, touched, patches)
                if card.is_brief:
                    self._file(key)
        if (ROSTER.name, "") in touched:
            roster, self._in_play = game.glance(ROSTER), self._in_play.copy()
            keys = {key for name, key in touched if name == ROSTER.name and key}
            in_order = (
                [*(key for key in roster if key in keys), *(keys - roster.keys())] if len(keys) > 1 else keys
            )
            for key in in_order:
                self._replace_card(game, key, roster.get(key), patches)

    def _file(self, key: str) -> None:
        if (card := self._cards[key]).is_brief:
            self._read_by_retired.update(fact for fact in card.readers.copy() if fact[1] != key)
        else:
            self._in_play[key] = None

    def _draw(self, game: Game, panel: str) -> ByAudience:
        game.read_set = {}
        variants = GAME_PANELS[panel](game)
        self._facts[panel] = {place[:2] for place in game.read_set}
        return variants

    def _replace_card(self, game: Game, key: str, who: Character | None, patches: ViewPatches) -> None:
        old = self._cards[key].by_audience if key in self._cards else ()
        self._in_play.pop(key, None)
        if _shown(who):
            self._cards[key] = Card.of(game, who)
            self._file(key)
        else:
            self._cards.pop(key, None)
        patches.add(f"/characters/{key}", old, self._cards[key].by_audience if key in self._cards else ())
        patches.characters.append(key)


def _shown(who: Character | None) -> TypeGuard[Character]:
    return who is not None and not who.archived


def _redraw_sections(game: Game, card: Card, touched: set[Fact], patches: ViewPatches) -> Card:
    stale = {section for fact in touched for section in card.readers.get(fact, ())}
    drawn = dict(card.drawn)
    for section, old in card.drawn.items():
        if section in stale:
            drawn[section] = card.draw(game, section)
            patches.add(f"/characters/{card.who.id}/{section.within}".rstrip("/"), old, drawn[section])
    patches.characters.append(card.who.id)
    return Card(card.who, drawn, card.readers)


def _without_absent(variants: dict[str, object]) -> dict[str, object]:
    return {key: variant for key, variant in variants.items() if variant is not ABSENT}
