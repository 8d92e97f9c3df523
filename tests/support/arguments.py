"""Plausible arguments for any command or query, made from its class and from what is on the table.

A field called `weapon` gets whatever the GM's view or the rules list under `weapon` or `weapons`,
so a new command needs no entry here unless it calls a thing by a name that nothing else uses.
"""

import re
import types
from collections import defaultdict
from collections.abc import Mapping
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs

from rollbook_domain.history.revise import Edit
from rollbook_domain.systems.custom.state import packaged
from rollbook_events import limits
from rollbook_events.bounds import Between, Items, Seq
from rollbook_events.content import Effect
from rollbook_events.maps import CellArgument

MARKER = re.compile(r"Zq\d+x")  # free text and new names, each used once, so that a leak can be traced
_ALSO_UNDER = {
    "item": ["inventory", "things"],
    "value": ["values"],
    "owner": ["seats"],
    "to": ["seats", "characters"],
    "target": ["characters"],
    "encounter": ["prepared"],
    "advantage": ["races"],
}
_FORMULAS = ["1d20", "4d6kh3", "2d6!+1", "0d6", "d%", "1d6ro1 >= 4", "1/(1d20/20)"]


def _harvest(value, under, found):
    if isinstance(value, str):
        found[under].append(value)
    elif isinstance(value, Mapping):
        if under == "effects":
            found["an effect"].append(value)
        is_entry = isinstance(value.get("name") or value.get("id"), str)
        found[under] += [value[key] for key in ("id", "name") if key in value] if is_entry else list(value)
        for key, item in value.items():
            _harvest(item, key, found)
    elif isinstance(value, list | tuple):
        for item in value:
            _harvest(item, under, found)
    return found


class Arguments:
    def __init__(self, table, chance):
        self.table, self.chance, self.markers = table, chance, 0
        self._homebrew, self._files = None, []
        self.look()

    def look(self):
        """Take in the table as it now stands."""
        self.view = view = self.table.gm.view
        if view["homebrew"] != self._homebrew:
            self._homebrew, self.content = view["homebrew"], self.table.gm.ask("rules")["content"]
            self._in_rules = _harvest(self.content, "", defaultdict(list))
        self._on_table = _harvest({**view, "characters": list(view["characters"])}, "", defaultdict(list))
        self._on_table["pages"] = list(self.table.state.table.pages)
        self._on_sheets = {}
        if not self._files:
            self._files = [self.table.gm.ask("character.file", character=c) for c in view["characters"]]

    def marker(self):
        self.markers += 1
        return f"Zq{self.markers}x"

    def make(self, cls, seat, fullness=0.3):
        """`fullness` is the chance that each optional argument is given."""
        self.asked, self.subject, self.fullness = cls.NAME, self._subject(seat), fullness
        return self._record(cls)

    def _subject(self, seat):
        """Mostly someone that the seat could act with."""
        characters, acting = self.view["characters"], (self.view["encounter"] or {}).get("acting")
        own = [key for key, each in characters.items() if seat in (each["owner"], each["borrower"])]
        busy = [key for key, each in characters.items() if each["calls"] or each["conditions"]]
        pool = self.chance.choice([own, own, [acting] if acting else own, busy, []])
        return self.chance.choice(pool or list(characters) or ["nobody"])

    def _record(self, cls):
        if cls is Effect:
            return self._effect()
        if cls is Edit:
            return self._edit()
        args = {}
        for field in attrs.fields(attrs.resolve_types(cls, include_extras=True)):
            if field.default is attrs.NOTHING or self.chance.random() < self.fullness:
                args[field.name] = self._value(field.name, field.type, args)
        return args

    def _value(self, name, annotation, so_far):
        chance, origin, inner = self.chance, get_origin(annotation), get_args(annotation)
        if origin in (Union, types.UnionType):
            return self._value(name, chance.choice([t for t in inner if t is not type(None)]), so_far)
        if origin is Literal:
            return chance.choice(inner)
        if annotation == CellArgument:
            return self._cell()
        if origin is Annotated and isinstance(inner[1], Items):
            return self._value(name, inner[0], so_far)
        if origin is tuple:
            return [self._value(f"{name} ", inner[0], so_far) for _ in range(chance.choice([1, 1, 2, 2, 3]))]
        if origin is Mapping:
            if inner[1] is object:
                return self._document(name, so_far)
            if name == "inputs" and chance.random() < 0.7:
                return {}
            return {self._value(name, inner[0], {}): self._value("", inner[1], {})}
        if attrs.has(annotation):
            return self._record(annotation)
        if annotation is bool:
            return chance.random() < 0.6
        if annotation == Seq:
            return max(1, self.table.seq - int(chance.expovariate(chance.choice([0.5, 0.2, 0.03]))))
        base, bound = inner if origin is Annotated else (annotation, None)
        if base is int:
            return self._number(name, bound or Between(-5, 100))
        return self._words(name, bound.most if bound else None)

    def _cell(self):
        """Mostly close to someone, so that characters get in each other's way."""
        positions = (self.view["map"] or {}).get("positions", {})
        near = self.chance.choice(
            [positions.get(self.subject)] * len(positions) + [*positions.values(), None]
        )
        return [max(0, each + self.chance.randint(-2, 2)) for each in near or (2, 2)]

    def _number(self, name, bound):
        if name in ("columns", "rows"):
            return self.chance.choice([1, 6, 12, 20, 20, 30])
        usual = [1, 1, 2] if name == "count" else [0, 1, 1, 2, 3, 5, 8, 20, 60, -1, -10, 3000]
        return max(bound.lowest, min(self.chance.choice(usual), bound.highest))

    def _words(self, name, most):
        chance = self.chance
        if name == "picture":
            return chance.choice("abc") * 64
        if name == "dice":
            return chance.choice(_FORMULAS) + (f" # {self.marker()}" if most > limits.NAME_LENGTH else "")
        if self.asked.startswith("game.") and name == "text":
            return self._game_file()
        if most is None:
            return chance.choice(self._files)["text"] if name == "text" and self._files else ""
        if most > limits.NAME_LENGTH:
            return self.marker() + chance.choice(["", "", "", " [[1d6]]"])
        if name == "character" or (name == "characters " and chance.random() < 0.3):
            return self.subject
        pools = self._pools(name.strip())
        noun, _, verb = self.asked.partition(".")
        if most == limits.ID_LENGTH:
            pools = [ids for pool in pools if (ids := [each for each in pool if len(each) == 10])]
            return chance.choice(chance.choice(pools or [self._on_table["characters"] or ["nobody"]]))
        if name == "name":
            known = self._pools(noun) if verb == "remove" else []
            return chance.choice(known[0]) if known else self.marker()
        pools = pools or self._pools(noun) or self._pools("item") + self._pools("skill")
        return chance.choice(chance.choice(pools))

    def _game_file(self):
        """The table's own with one number changed, or now and then another game altogether."""
        if self.chance.random() < 0.15:
            return packaged(self.chance.choice(["d20", "percentile", "two-d6", "dice-pool"])).source
        text = self.table.gm.ask("game.file")["text"]
        number = self.chance.choice(list(re.finditer(r"(?<= )\d+", text)) or [re.search("$", text)])
        return f"{text[: number.start()]}{self.chance.choice([0, 1, 3, 40])}{text[number.end() :]}"

    def _pools(self, name):
        if self.subject not in self._on_sheets:
            sheet = self.view["characters"].get(self.subject, {})
            found = self._on_sheets[self.subject] = _harvest(sheet, "", defaultdict(list))
            found["values"] = [key for key, each in sheet.get("sheet", {}).items() if type(each) is int]
            found["values"] += found["attributes"] + found["skills"][:3]
            for line in (
                each for group in sheet.get("sheet", {}).get("groups", ()) for each in group["lines"]
            ):
                found["fields"].append(line["name"])
                found["pools" if line["kind"] == "pool" else "skills"].append(line["name"])
        keys = [name, f"{name}s", name.removesuffix("s"), *_ALSO_UNDER.get(name, ())]
        places = (self._on_sheets[self.subject], self._on_table, self._in_rules)
        return [place[key] for place in places for key in dict.fromkeys(keys) if place.get(key)]

    def _edit(self):
        op = self.chance.choice(["strike", "restore", "change", "insert", "move"])
        seq, before = (self._value("", Seq, {}) for _ in range(2))
        if op == "insert":
            cls = self.chance.choice(list(self.table.system.commands.values()))
            args = {} if cls.NAME == "revise" else self._record(cls)
            return {"op": op, "before": before, "name": cls.NAME, "args": args}
        more = {"change": {"args": self._document("args", {"seq": seq})}, "move": {"before": before}}
        return {"op": op, "seq": seq, **more.get(op, {})}

    def _effect(self):
        known = [each["target"] for each in self._in_rules["an effect"]]
        pools = [known, ["max_health"], *self._pools("attribute"), *self._pools("skill")]
        return {
            "target": self.chance.choice(self.chance.choice(pools)),
            "value": self.chance.choice([-50, -5, -1, 2, 10]),
            "op": self.chance.choice(["add", "add", "percent", "set", "at_least", "at_most"]),
        }

    def _document(self, name, so_far):
        chance = self.chance
        if name == "sheet" and self._files:
            sheet = {**chance.choice(self._files)["sheet"], "name": self.marker()}
            return sheet if chance.random() < 0.3 else {k: v for k, v in sheet.items() if k != "progress"}
        if name == "pack":
            shelf = chance.choice([shelf for shelf, entries in self.content.items() if entries])
            entry = {key: each for key, each in chance.choice(self.content[shelf]).items() if key != "kind"}
            return {shelf: [{**entry, chance.choice(["name", "text"]): self.marker()}]}
        deed = self.table.commits[so_far["seq"] - 1].deed if "seq" in so_far else None
        if cls := deed and deed.name != "revise" and self.table.system.commands.get(deed.name):
            return dict(chance.sample(changes := list(self._record(cls).items()), min(1, len(changes))))
        return {}
