"""Lantern as it would be with the generic screens. A test copies this module into the installed package."""

from attrs import frozen

from lantern import scores
from lantern.nerve import NERVE
from lantern.system import Lantern
from rollbook_domain.sdk import XP, GenericActions, GenericFile, GenericSheet, enrolled, health

NAMES = ("Might", "Wits")
START = 10


@frozen(kw_only=True)
class File(GenericFile):
    @property
    def might(self):
        return self.fields.get("Might", START)

    @property
    def wits(self):
        return self.fields.get("Wits", START)


def sheet(game, character):
    values = {name: scores.score(game, character, name.lower()).total for name in NAMES}
    values["Nerve"] = game.get(NERVE, character)
    return {
        "system": "generic",
        "name": enrolled(game, character).name,
        "groups": [{"name": "Scores", "lines": [{"name": name, "kind": "number"} for name in values]}],
        "values": values,
        "health": health(game, character),
        "max_health": scores.max_health(game, character).total,
        "health_name": "Health",
        "xp": game.get(XP, character),
        "most": {},
        "feats": [],
        "marked": [],
        "points": [],
    }


def actions(game, character):
    return {
        "checks": [{"name": n, "command": "check", "args": {"attribute": n}, "takes": []} for n in NAMES],
        "actions": [
            {"name": "Strike", "command": "attack", "args": {}, "takes": ["target"], "aims_at": "enemy"},
            {"name": "Steel yourself", "command": "steel", "args": {}, "takes": [], "cost": "1 Nerve"},
        ],
        "advances": [],
        "forms": {},
        "switches": [],
        "actions_left": None,
        "move_left": None,
        "unit": "paces",
    }


class WithScreens(Lantern):
    file = File
    sheet_sections, action_sections = (sheet,), (actions,)
    sheet_type, actions_type = GenericSheet, GenericActions

    def gauges(self, actions):
        return {}

    def screens(self, game):
        fields = [{"name": name, "kind": "number", "start": START} for name in NAMES]
        nothing = {key: [] for key in ("feats", "ready_made", "callable", "grants")}
        groups = [{"name": "Scores", "fields": fields}]
        return {"title": self.title, "text": "", "groups": groups, "outcomes": {}, **nothing}
