"""Previews: any command, rehearsed up to its first fresh die. Nothing is written and no die is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypedDict

from attrs import field, frozen

from rollbook_domain.dice.cup import DiceNeeded
from rollbook_domain.dice.seeds import Keyring
from rollbook_domain.engine.commands import PLAYERS, Query, query
from rollbook_domain.engine.deciding import Moment, conclude, play
from rollbook_domain.engine.scene import Scene
from rollbook_domain.views.commits import Showing, summary
from rollbook_domain.views.screen import Screen
from rollbook_domain.views.shapes import View
from rollbook_events import frames
from rollbook_events.bounds import Id
from rollbook_events.commit import Commit
from rollbook_events.patch import diff, keys_of
from rollbook_events.plain import JsonMap

_LISTED = 200
_UNSAID = {"actions", "board", "hurt", "done", "id", "minute", "costs", "requests"}
_OF_THE_ENCOUNTER = {"acting": "Whose turn", "round": "Round", "order": "Turn order"}


class Affected(TypedDict):
    seq: int
    text: str
    dependent: bool


class ValueChange(TypedDict):
    label: str
    was: str
    now: str


class Previewed(TypedDict):
    """`seqs` is what to send as `expect`. `struck` and `restored` put the first 200 of each into words."""

    events: Sequence[JsonMap]
    rolls: bool  # it stopped at a die, so there would be more
    seqs: Sequence[int]
    struck: Sequence[Affected]
    restored: Sequence[Affected]
    changes: Sequence[ValueChange]


@query("preview", PLAYERS)
@frozen
class Preview(Query):
    """What a command would do: its events up to the first die, what it would strike, and which values change.

    A check's or an attack's odds are in its `TargetReckoned`. It is refused as the command would be,
    except that dependents are listed rather than refused.
    """

    name: Id
    args: JsonMap = field(factory=dict)
    anyway: bool = False

    def answer(self, scene: Scene) -> Previewed:
        # A blank keyring, so that rehearsing `dice.reveal` cannot show the real seeds.
        scene.anyway, scene.keyring, rolls = self.anyway, Keyring(b""), False
        try:
            play(scene, self.name, self.args)
        except DiceNeeded:
            rolls = True
        viewer, table = scene.author.viewer, scene.table
        toggled = sorted(
            (each for each in scene.toggled if viewer.sees(each.audience)), key=lambda each: each.seq
        )
        dependents = {each.seq for each in scene.dependents}
        decision = conclude(scene, frames.Command("preview", self.name), {}, Moment(0, b"", scene.keyring))

        def listed(commits: list[Commit]) -> list[Affected]:
            return [
                {"seq": each.seq, "text": summary(each, viewer, table), "dependent": each.seq in dependents}
                for each in commits[:_LISTED]
            ]

        changes: list[ValueChange] = []
        if toggled or not rolls:
            screen = Screen(scene.state)
            before = screen.view(viewer)
            screen.redraw(decision.state)
            changes = list(_changes(before, screen.view(viewer)))
        return {
            "events": Showing(decision.commit, decision.state.table).to(viewer)["events"],
            "rolls": rolls,
            "seqs": [each.seq for each in toggled],
            "struck": listed([each for each in toggled if each.seq not in table.struck]),
            "restored": listed([each for each in toggled if each.seq in table.struck]),
            "changes": changes[:_LISTED],
        }


def _changes(before: View, after: View) -> Iterator[ValueChange]:
    """The difference between two views, with names in place of ids."""
    named: list[Mapping[str, Any]] = [
        part
        for view in (before, after)
        for part in (view["seats"], view["characters"], view.get("prepared", {}))
    ]
    names = {key: each["name"] for part in named for key, each in part.items()}

    def words(value: Any) -> str:
        if isinstance(value, dict):
            count = f" x{value['count']}" if value.get("count", 1) > 1 else ""
            turns = f" ({value['turns']} left)" if value.get("turns") else ""
            worn = " (equipped)" if value.get("equipped") else ""
            return f"{value.get('name') or value.get('about') or 'yes'}{count}{turns}{worn}"
        if isinstance(value, list):
            return ", ".join(map(words, value)) or "none"
        if value is None or isinstance(value, bool):
            return {None: "none", True: "yes", False: "no"}[value]
        return str(names.get(value, value))[:200]

    def at(view: Any, keys: list[str]) -> Any:
        for key in keys:
            view = view.get(key) if isinstance(view, dict) else None
        return view

    for step in diff("", before, after):
        keys = keys_of(step["path"])
        was, now = words(at(before, keys)), words(at(after, keys))
        if _UNSAID.isdisjoint(keys) and was != now:
            said = [
                names.get(k, k.replace("_", " ")) for k in keys if k not in ("characters", "sheet", "text")
            ]
            if keys[0] == "encounter":
                said = [_OF_THE_ENCOUNTER.get(keys[-1], "Encounter")]
            if keys[0] == "homebrew":
                was, now = ("none" if each == "none" else "defined" for each in (was, now))
            yield {"label": ": ".join([said[0], " ".join(said[1:])]).rstrip(": "), "was": was, "now": now}
