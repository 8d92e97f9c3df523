"""Reading people from a view: whose turn it is, and who has a name."""

from typing import NamedTuple

from rollbook_clients.client.errors import refused_locally
from rollbook_clients.client.view import View
from rollbook_events.names import best_named, near


class Turn(NamedTuple):
    encounter: str
    round: int
    character: str | None  # None if it is nobody's turn, or that of someone hidden


def turn_in(view: View) -> Turn | None:
    fight = view["encounter"]
    return Turn(fight["id"], fight["round"], fight["acting"]) if fight else None


def character_named(view: View, name: str) -> str:
    names = {key: who["name"] for key, who in view["characters"].items()}
    found = best_named(name, names, names.__getitem__) or best_named(
        name, names, lambda key: names[key].split()[0]
    )
    found = [key for key in found if not view["characters"][key]["retired"]] or found
    if not found:
        raise refused_locally(
            "not_found", f"There is no character called {name}.{near(name, names.values())}"
        )
    if len(found) > 1:
        raise refused_locally("invalid", f"{name} could be any of {len(found)} characters")
    return found[0]
