"""The ways in which a later protocol schema would break a client written for an earlier one."""

CALL_KINDS = ("commands", "queries", "host")
LOWER_BOUNDS, UPPER_BOUNDS = ("minimum", "minLength"), ("maximum", "maxLength")


def breaking_changes(old, new):
    """One line for each. What clients send may only get looser, and what they receive only firmer."""
    comparison = _Comparison(old["$defs"], new["$defs"])
    comparison.definition("ClientFrame", sent=True)
    comparison.definition("ServerFrame", sent=False)
    comparison.calls(old["x-rollbook"], new["x-rollbook"])
    comparison.systems(old["x-rollbook"]["systems"], new["x-rollbook"]["systems"])
    for name in old["$defs"].keys() - {name for name, _ in comparison.compared}:
        comparison.definition(name, sent=False)
    return sorted(comparison.found)


def _alternatives(node):
    """A union's members, each under a label that says which member of another version it matches."""
    members = {}
    for member in node.get("anyOf", [node]):
        if "anyOf" in member:
            members |= _alternatives(member)
        elif "$ref" in member:
            members[member["$ref"].rpartition("/")[2]] = member
        elif "const" in member or "enum" in member:
            members |= {repr(value): {"const": value} for value in member.get("enum") or [member["const"]]}
        else:
            members[member.get("type", "anything")] = member
    return members


class _Comparison:
    def __init__(self, old_definitions, new_definitions):
        self.old, self.new = old_definitions, new_definitions
        self.found, self.compared = set(), set()

    def calls(self, old_index, new_index):
        for kind in CALL_KINDS:
            offered = {(call["name"], call.get("system")): call for call in new_index[kind]}
            for old in old_index[kind]:
                name, system = old["name"], old.get("system")
                where = f"{system} {name}" if system else name
                new = offered.get((name, system)) or offered.get((name, None))
                if new is None:
                    self.found.add(f"{where}: gone from {kind}")
                    continue
                if "roles" in new:
                    lost = set(old.get("roles", ("gm", "player", "spectator"))) - set(new["roles"])
                    self.found |= {f"{where}: lost the role {role}" for role in lost}
                self.node(f"{where} args", old["args"], new["args"], sent=True)
                self.node(f"{where} result", old["result"], new["result"], sent=False)

    def systems(self, old_systems, new_systems):
        for system, old in old_systems.items():
            if (new := new_systems.get(system)) is None:
                self.found.add(f"{system}: gone from systems")
                continue
            for part in ("file", "sheet", "actions", "board"):
                self.node(f"{system} {part}", old[part], new[part], sent=part == "file")
            for shelf, entry in old["content"].items():
                if shelf in new["content"]:
                    self.node(f"{system} {shelf}", entry, new["content"][shelf], sent=True)
                else:
                    self.found.add(f"{system}: lost the shelf {shelf}")

    def definition(self, name, sent):
        if (name, sent) not in self.compared:
            self.compared.add((name, sent))
            if name in self.new:
                self.node(name, self.old[name], self.new[name], sent)
            else:
                self.found.add(f"{name}: gone from $defs")

    def node(self, where, old, new, sent):
        if sent and "default" in old and old["default"] != new.get("default"):
            self.found.add(f"{where}: has another default")
        before, after = _alternatives(old), _alternatives(new)
        for label, member in before.items():
            if "$ref" in member:
                self.definition(label, sent)
            if label not in after:
                self.found.add(f"{where}: can no longer be {label}")
            else:
                self.member(where, member, after[label], sent)
        if not sent:
            # There may be new events, frames and enum values, but a number must not turn into null or text.
            for label in after.keys() - before.keys():
                if not any(
                    key in after[label] and key in each
                    for key in ("$ref", "const")
                    for each in before.values()
                ):
                    self.found.add(f"{where}: may now be {label}")

    def member(self, where, old, new, sent):
        if sent:
            tighter = [key for key in LOWER_BOUNDS if key in new and (key not in old or new[key] > old[key])]
            tighter += [key for key in UPPER_BOUNDS if key in new and (key not in old or new[key] < old[key])]
            self.found |= {f"{where}: has a tighter {key}" for key in tighter}
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(old.get(key), dict):
                self.node(f"{where}[]", old[key], new.get(key) or {}, sent)
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                self.node(f"{where}.{name}", field, new["properties"][name], sent)
            else:
                self.found.add(f"{where}.{name}: gone")
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        if sent:
            self.found |= {f"{where}.{name}: newly required" for name in is_required - was_required}
        else:
            self.found |= {f"{where}.{name}: no longer always there" for name in was_required - is_required}
