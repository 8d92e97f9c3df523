"""What a typed line is read against: the seat's view, the table's forms and the character being played."""

from collections.abc import Mapping

from attrs import frozen

from rollbook_clients.client import View
from rollbook_clients.terminal.forms import Form
from rollbook_clients.terminal.words import InputError, Names
from rollbook_events.audience import Role


@frozen
class Context:
    view: View
    seat: str
    forms: Mapping[str, Form]
    chosen: str | None = None  # the character chosen with /as

    @property
    def role(self) -> Role:
        return self.view["seats"][self.seat]["role"]

    @property
    def seats(self) -> Names:
        return Names("seat", {key: s["name"] for key, s in self.view["seats"].items() if not s["revoked"]})

    @property
    def every_seat(self) -> Names:
        return Names("seat", {key: seat["name"] for key, seat in self.view["seats"].items()})

    @property
    def characters(self) -> Names:
        """Includes retired characters, unless one in play has the same name."""
        cast = self.view["characters"]
        in_play = {each["name"] for each in cast.values() if not each["retired"]}
        names = {key: c["name"] for key, c in cast.items() if not (c["retired"] and c["name"] in in_play)}
        return Names("character", names)

    @property
    def acting(self) -> str | None:
        return self.view["encounter"]["acting"] if self.view["encounter"] else None

    @property
    def playing(self) -> str | None:
        """The one chosen; else whoever is acting, if they are this seat's; else the seat's only character."""
        cast = self.view["characters"]
        own = [
            key for key, c in cast.items() if self.seat in (c["owner"], c["borrower"]) and not c["retired"]
        ]
        if self.chosen in cast:
            return self.chosen
        if self.acting and (self.acting in own or self.role == "gm"):
            return self.acting
        return own[0] if len(own) == 1 else None

    def character(self) -> str:
        if self.playing is None:
            raise InputError("Which character? Choose one with /as NAME, or add character=NAME")
        return self.playing
