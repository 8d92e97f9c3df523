"""The map's panels: the running encounter's for everyone, and the prepared ones' for the GM."""

from collections.abc import Callable
from typing import cast

from rollbook_domain.characters.roster import enrolled
from rollbook_domain.encounters.order import RUNNING
from rollbook_domain.engine.derived import derived
from rollbook_domain.engine.game import Game
from rollbook_domain.interface.system import rules_of
from rollbook_domain.maps.layout import BACKDROPS, LABELS, LAYOUTS, TERRAIN, layout_of
from rollbook_domain.maps.things import THINGS
from rollbook_domain.maps.tokens import LAST_WALK, tokens_in
from rollbook_domain.views import shapes
from rollbook_events.audience import A_GM, Audience, Viewer
from rollbook_events.maps import Alignment


@derived
def _drawing(game: Game, encounter: str, for_gm: bool) -> shapes.MapDrawingView:
    """Cached, so that after a move the patch skips it without comparing."""
    layout, backdrop = layout_of(game, encounter), game.get(BACKDROPS, encounter)
    lies = backdrop.alignment if backdrop else Alignment()
    return {
        "encounter": encounter,
        "grid": layout.grid,
        "columns": layout.columns,
        "rows": layout.rows,
        "unit": rules_of(game).cell_unit,
        "terrain": game.get(TERRAIN, encounter),
        "labels": {
            key: {"at": list(each.at), "text": each.text, "secret": each.secret}
            for key, each in game.get(LABELS, encounter).items()
            if for_gm or not each.secret
        },
        "picture": backdrop.picture if backdrop else None,
        "alignment": {"left": lies.left, "top": lies.top, "width": lies.width, "height": lies.height},
    }


def map_variants(game: Game, encounter: str) -> tuple[list[Audience], Callable[[Viewer], shapes.MapView]]:
    """The audiences whose maps may differ, and a function that gives a viewer's."""
    tokens = [(who, list(cell)) for who, cell in tokens_in(game, encounter) if not who.retired]
    things = [(each, each.witnesses(game)) for each in game.get(THINGS, encounter).values()]
    hidden, walk = [(who, cell) for who, cell in tokens if who.hidden], game.get(LAST_WALK, encounter)
    met = [
        who.id for who, cell in hidden if walk and who.id != walk.character and tuple(cell) in walk.path[1:]
    ]

    def variant(viewer: Viewer) -> shapes.MapView:
        shown: shapes.MapView = {
            **cast("shapes.MapView", _drawing(game, encounter, viewer.is_gm)),
            "positions": {who.id: cell for who, cell in tokens if not who.hidden or viewer.sees(who.keepers)},
            "things": {
                each.id: {
                    "name": each.name,
                    "at": list(each.at),
                    "character": each.character
                    if viewer.sees(enrolled(game, each.character).witnesses)
                    else None,
                }
                for each, witnesses in things
                if viewer.sees(witnesses)
            },
        }
        if walk and met and viewer.is_gm:
            shown["met"] = {"character": walk.character, "hidden": met}
        return shown

    droppers = (enrolled(game, each.character) for each, _ in things)
    return [who.witnesses for who in (*droppers, *(who for who, _ in hidden))], variant


def prepared_maps(game: Game) -> dict[str, shapes.MapView]:
    running = game.get(RUNNING)
    return {each: map_variants(game, each)[1](A_GM) for each in game.all(LAYOUTS) if each != running}
