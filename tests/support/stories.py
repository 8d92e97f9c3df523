"""A table's story, and playing one plainly from the start, for tests that a history tool is held against."""

import re

import orjson
from attrs import evolve

from rollbook_domain.engine.cup import Cup, DiceNeeded
from rollbook_domain.engine.deciding import perform
from rollbook_domain.engine.ids import Ids
from rollbook_domain.engine.scene import Scene
from rollbook_events.dice import RollMade
from rollbook_events.event import store_event
from rollbook_events.refusal import Refusal

ID = re.compile(r"\b[a-z2-7]{10}\b")


def story_of(commits, struck):
    return sorted(
        (each for each in commits if each.is_game and each.seq not in struck), key=lambda each: each.place
    )


def number(commit):
    """An entry's first number."""
    return commit.placed.entry if commit.placed else commit.seq


def faces_of(commit):
    return [die.face for roll in commit.events(RollMade) for die in roll.dice]


def told(emitted):
    """What happened and who saw it, as text. Where a die came from is left out."""
    events = []
    for event, audience in emitted:
        if not event.PERMANENT and event.TYPE not in ("Amended", "EntryPlaced"):
            stored = store_event(event)
            if "dice" in stored and event.TYPE == "RollMade":
                stored["dice"] = [die["face"] for die in stored["dice"]]
            events.append([stored, audience])
    return orjson.dumps(events).decode()


def play_once(state, deed, faces, ids, entry=None):
    """The scene after one command, with its dice typed in; or the refusal; or that it wants more dice."""
    seats = {key: evolve(seat, revoked=False) for key, seat in state.table.seats.items()}
    state = state._replace(table=evolve(state.table, seats=seats))
    seat = seats[deed.seat]
    author = evolve(seat, role="gm") if deed.anyway or deed.amended else seat
    scene = Scene(state, author, cup=Cup(typed=faces), ids=ids, entry=entry)
    try:
        perform(scene, deed)
    except (Refusal, DiceNeeded) as stopped:
        return stopped
    return scene


class FreshTable:
    """The same seats and an empty game, on which a story is played one command after another."""

    def __init__(self, table):
        self.state = table.state._replace(game=type(table.state.game)(table.system))
        self.own_ids, self.played = {}, 0

    def in_own_ids(self, text):
        return ID.sub(lambda found: self.own_ids.get(found[0], found[0]), text)

    def attempt(self, deed, faces):
        self.played += 1
        args = orjson.loads(self.in_own_ids(orjson.dumps(deed.args).decode()))
        return play_once(self.state, evolve(deed, args=args), faces, Ids(b"fresh %d" % self.played))

    def play(self, commit):
        """It must be accepted, use up its dice and come out as it is stored."""
        scene = self.attempt(commit.deed, faces_of(commit))
        assert isinstance(scene, Scene), f"#{commit.seq} {commit.deed} is refused: {scene!r}"
        stored, fresh = told(commit.emitted), told(scene.emitted)
        known = set(self.own_ids.values())
        for theirs, ours in zip(ID.findall(stored), ID.findall(fresh), strict=False):
            if ours not in known:
                self.own_ids[theirs] = ours
        assert self.in_own_ids(stored) == fresh, f"#{commit.seq} {commit.deed}"
        self.state = self.state._replace(game=scene.game.untracked())
