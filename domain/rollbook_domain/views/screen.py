"""Every seat's view of one table, kept up to date by drawing again only the panels whose facts changed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, cast

from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.engine.game import Game, Place
from rollbook_domain.engine.state import State
from rollbook_domain.views.panels import GAME_PANELS, Faces, character_panel, table_panels
from rollbook_domain.views.shapes import View
from rollbook_events.audience import Viewer
from rollbook_events.frames import PatchStep
from rollbook_events.patch import ABSENT, diff

_CHARACTERS = "/characters/"
_TABLE_FACTS = ("name", "seats", "sessions", "bookmarks", "requests")


def _face(faces: Faces, viewer: Viewer) -> object:
    for audience, face in faces:
        if viewer.sees(audience):
            return face
    return ABSENT


class Redrawn:
    """The panels that one commit changed: each one's path, and its faces before and after."""

    def __init__(self) -> None:
        self.panels: list[tuple[str, Faces, Faces]] = []
        self._diffs: dict[tuple[int, int, int], list[PatchStep]] = {}

    def seats_named(self) -> set[str]:
        """The seats whose patch may differ from a bystander's."""
        return {
            seat for _, old, new in self.panels for audience, _ in (*old, *new) for seat in audience or ()
        }

    def patch(self, viewer: Viewer) -> list[PatchStep]:
        steps: list[PatchStep] = []
        for number, (path, old, new) in enumerate(self.panels):
            before, after = _face(old, viewer), _face(new, viewer)
            key = (number, id(before), id(after))
            if key not in self._diffs:
                self._diffs[key] = diff(path, before, after)
            steps += self._diffs[key]
        return steps


class Screen:
    def __init__(self, state: State) -> None:
        self._table = state.table
        self._faces: dict[str, Faces] = {}
        self._facts: dict[str, set[tuple[str, str]]] = {}  # what each panel of the game read
        self.redraw(state, None)

    def copy(self) -> "Screen":
        """To redraw for a commit that may yet fail to be stored."""
        twin = Screen.__new__(Screen)
        twin._table, twin._faces, twin._facts = self._table, self._faces.copy(), self._facts.copy()
        return twin

    def view(self, viewer: Viewer) -> View:
        view: dict[str, Any] = {"characters": {}}
        for path, faces in self._faces.items():
            if (face := _face(faces, viewer)) is not ABSENT:
                into = view["characters"] if path.startswith(_CHARACTERS) else view
                into[path.rpartition("/")[2]] = face
        return cast(View, view)

    def redraw(self, state: State, changed: Iterable[Place] | None) -> Redrawn:
        """`changed` is None when anything may have."""
        redrawn, game = Redrawn(), state.game.draft()
        old, self._table = self._table, state.table
        if changed is None or (
            old is not state.table
            and any(getattr(old, f) is not getattr(state.table, f) for f in _TABLE_FACTS)
        ):
            for name, faces in table_panels(state.table, game.system.id).items():
                self._show(f"/{name}", faces, redrawn)
        roster = game.glance(ROSTER)
        if changed is None:
            characters = [_CHARACTERS + each for each in roster]
            stale = list(dict.fromkeys([*self._facts, *(f"/{name}" for name in GAME_PANELS), *characters]))
        else:
            touched = {place for name, key, _ in changed for place in ((name, key), (name, ""))}
            stale = [path for path, facts in self._facts.items() if not touched.isdisjoint(facts)]
            if (ROSTER.name, "") in touched:
                stale += [_CHARACTERS + each for each in roster if _CHARACTERS + each not in self._facts]
        for path in stale:
            name = path.rpartition("/")[2]
            if not path.startswith(_CHARACTERS):
                self._draw(game, path, partial(GAME_PANELS[name], game), redrawn)
            elif name in roster:
                self._draw(game, path, partial(character_panel, game, name), redrawn)
            else:
                del self._facts[path]
                redrawn.panels.append((path, self._faces.pop(path), ()))
        return redrawn

    def _draw(self, game: Game, path: str, panel: Callable[[], Faces], redrawn: Redrawn) -> None:
        game.trail = {}
        self._show(path, panel(), redrawn)
        self._facts[path] = {place[:2] for place in game.trail}

    def _show(self, path: str, faces: Faces, redrawn: Redrawn) -> None:
        redrawn.panels.append((path, self._faces.get(path, ()), faces))
        self._faces[path] = faces
