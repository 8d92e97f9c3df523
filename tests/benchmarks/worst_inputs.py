"""A table at its limits, and the largest arguments that each command and query accepts there.

Nothing lists the commands. Plausible arguments are drawn at random until some are accepted. Then each
field in turn is made as large as its type allows, and stays so if the command is still accepted.
"""

import types
from contextlib import suppress
from random import Random
from typing import Annotated, Union, get_args, get_origin

import attrs

from rollbook_domain.engine.commands import LogQuery, read_query
from rollbook_domain.engine.deciding import decide
from rollbook_domain.engine.scene import Scene
from rollbook_events import frames, limits
from rollbook_events.bounds import Between, Length, Seq
from rollbook_events.refusal import Refusal
from support.arguments import Arguments
from support.tables import MemoryTable, Sitter

HUGE_ROLL = "200d100!>1"
_TRIES = 150
# Sent first, so that the commands which answer them have something to answer.
_OPENING = (
    *("check.call", "aid.offer", "contest.start", "bookmark.set", "encounter.prepare", "condition.add"),
    *("heroism.award", "advantage.grant", "damage", "undo"),
)
_PLAIN_ITEMS = [{"name": f"Oddment {n}", "text": "x" * 80} for n in range(limits.HOMEBREW_PER_KIND)]
_BY_NAME = {
    "dice": [HUGE_ROLL, "200d2"],
    "cells": [[[column, row] for column in range(30, 200) for row in range(200)]],
    "to": [[199, 199]],
    "pack": [{"items": _PLAIN_ITEMS}],
    "text": [f"[[{HUGE_ROLL}]]", "items:\n" + "".join(f"- name: Oddment {n}\n" for n in range(2000))],
}


class CrowdedTable(MemoryTable):
    """The demo, then all the characters, homebrew and possessions that a table may have, in one fight."""

    def __init__(self, system):
        super().__init__(system)
        self.run(self.system.demo())
        self.player = Sitter(self, next(s.id for s in self.state.table.seats.values() if s.role == "player"))
        self.spare = self.invite("Spare")
        self.arguments = Arguments(self, Random(0))
        for name in (each for each in _OPENING if each in self.system.commands):
            if (args := self._plausible(self.system.commands[name])) is not None:
                self.gm(name, anyway=True, **args)
                self.arguments.look()
        self.player("roll", dice="1d6")
        self.uncrowded = self.seq
        self._crowd()

    def _crowd(self):
        gm, view = self.gm, self.gm.view
        first = next(iter(view["characters"]))
        opponent = gm.ask("rules")["content"]["opponents"][0]["name"]
        gm("pack.load", pack={"items": _PLAIN_ITEMS})
        for item in _PLAIN_ITEMS[: limits.POSSESSIONS - 20]:
            gm("item.add", character=first, item=item["name"])
        for number in range(limits.CONDITIONS - 10):
            gm("condition.add", character=first, name=f"Woe {number}", minutes=1 + number)
        self.everyone = list(view["characters"])
        while (room := limits.CHARACTERS - limits.NPCS_AT_ONCE - len(self.everyone)) > 0:
            self.everyone += gm("npc.add", opponent=opponent, count=min(room, 50))["characters"]
        gm("encounter.join", characters=self.everyone[len(view["characters"]) :], anyway=True)
        gm("map.set", grid="hex", columns=200, rows=200)
        for number, who in enumerate(self.everyone[:200]):
            gm("map.place", character=who, at=[5 + number % 20, 5 + number // 20], anyway=True)
        for _ in range(49):
            self.player("say", text=f"[[{HUGE_ROLL}]]")

    def accepts(self, cls, args):
        try:
            if cls.NOUN == "command":
                frame = frames.Command("try", cls.NAME, args, anyway=True)
                decide(self.state, self.past, self.gm.seat, frame, self.now())
            elif not isinstance(question := read_query(self.system, "gm", cls.NAME, args), LogQuery):
                question.answer(Scene(self.state, self.state.table.seats[self.gm.seat], past=self.past))
        except Refusal:
            return False
        return True

    def _plausible(self, cls):
        for attempt in range(_TRIES):
            with suppress(IndexError):
                args = self.arguments.make(cls, self.player.seat, fullness=attempt % 3 / 3)
                if self.accepts(cls, args):
                    return args
        return None

    def worst(self, cls):
        """The arguments, and whether they are accepted. If none are, the refusal is what gets measured."""
        args = self._plausible(cls)
        accepted, args = args is not None, args or self.arguments.make(cls, self.player.seat)
        for field in attrs.fields(attrs.resolve_types(cls, include_extras=True)):
            for value in self._largest(field.name, field.type):
                for larger in ({**args, field.name: value}, {field.name: value}):
                    if self.accepts(cls, larger):
                        accepted, args = True, larger
                        break
                else:
                    continue
                break
        return args, accepted

    def _largest(self, name, annotation):
        origin, inner = get_origin(annotation), get_args(annotation)
        if origin in (Union, types.UnionType):
            return self._largest(name, next(each for each in inner if each is not type(None)))
        values = list(_BY_NAME.get(name, ()))
        if origin is tuple and name in ("characters", "caught", "splashed"):
            values += [self.everyone, self.everyone[10:], self.everyone[-50:], self.everyone[-12:]]
        elif annotation == Seq and name in ("seq", "to", "at", "before"):
            values += [self.uncrowded + 1, self.seq - 1]
        elif origin is Annotated and isinstance(inner[1], Between):
            values += [inner[1].highest, min(inner[1].highest, 300)]
        elif origin is Annotated and isinstance(inner[1], Length) and inner[1].most > limits.NAME_LENGTH:
            values.append("🎲" * inner[1].most)
        elif name in ("with_dependents", "keep_later"):
            values.append(True)
        return values
