"""What must hold of any game, whatever was played: nothing impossible, and no secret out."""

from collections import defaultdict

import orjson

from rollbook_domain.characters.inventory import EQUIPPED, INVENTORY
from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.encounters.order import ENCOUNTERS, TURN
from rollbook_domain.engine.facets import ONLY
from rollbook_domain.engine.state import toggled
from rollbook_domain.maps.layout import LAYOUTS
from rollbook_domain.maps.tokens import OCCUPANTS, POSITIONS, occupants_of, tokens_in
from rollbook_events.characters import CharacterCreated
from rollbook_events.history import Amended
from support.arguments import MARKER
from support.stories import number, story_of

MAY_BE_NEGATIVE = {"karma"}


def check_possible(state, commits):
    game, struck = state.game, state.table.struck
    roster = game.glance(ROSTER)
    gone = {made.character for commit in commits for made in commit.events(CharacterCreated)} - roster.keys()
    for name, values in game.facets.items():
        if game.system.registry.facets[name].holds is int and name not in MAY_BE_NEGATIVE:
            assert min(values.values()) >= 0, f"negative {name}"
        if gone:
            written = repr(values)
            assert not [each for each in gone if each in written], (
                f"{name} refers to someone who is not there"
            )

    inventories = game.glance(INVENTORY)
    held = [each for inventory in inventories.values() for each in inventory.values()]
    assert len({each.id for each in held}) == len(held), "an item has two owners"
    assert all(each.count > 0 for each in held)
    for character, equipped in game.glance(EQUIPPED).items():
        assert equipped.keys() <= inventories.get(character, {}).keys(), "what is equipped is not carried"

    encounters = game.glance(ENCOUNTERS)
    for encounter in encounters.values():
        assert len(set(encounter.characters)) == len(encounter.order), "someone is in the order twice"
    if turn := game.glance(TURN).get(ONLY):
        assert turn.acting in (None, *encounters[turn.encounter].characters)
        assert len({turn.acting, *turn.done}) == len(turn.done) + 1, "someone acts twice in a round"
    _check_maps(game.draft())

    for commit in commits:
        if commit.is_game and commit.seq not in struck:
            replaced = [each.seq for each in commit.events(Amended) if not _is_new(commit)]
            assert all(seq in struck for seq in replaced), "an amend stands beside what it replaced"
    entries = [number(each) for each in story_of(commits, struck)]
    assert len(set(entries)) == len(entries), "two versions of an entry stand"


def _check_maps(game):
    """Where everyone stands is kept three ways, which must agree."""
    placed = 0
    for encounter, layout in game.glance(LAYOUTS).items():
        assert encounter in game.glance(ENCOUNTERS), "a map outlives its encounter"
        tokens = tokens_in(game, encounter)
        assert all(layout.contains(cell) for _, cell in tokens), "someone is past the edge of the map"
        cells = (key.split(".") for key in game.glance(OCCUPANTS) if key.startswith(encounter))
        found = [each for _, x, y in cells for each in occupants_of(game, encounter, [(int(x), int(y))])]
        assert {(who.id, at) for who, at in found} == {(who.id, at) for who, at in tokens if not who.retired}
        placed += len(tokens)
    assert placed == len(game.glance(POSITIONS)), "someone stands on no map"


def _is_new(commit):
    """The end of a turn that a revision adds may keep the dice of the one before it."""
    return commit.placed and commit.placed.how in ("passed", "inserted")


def _text(payload):
    return orjson.dumps(payload).decode()


def _hearers(deed, argument):
    """Who besides the GMs may read this argument, by the protocol's promises. None is no promise."""
    args = deed.args
    if deed.name == "say" and "to" in args:
        return {deed.seat, *args["to"]}
    if argument in ("dice", "label") and args.get("audience") in ("gm", "blind"):
        return {deed.seat}
    if args.get("gm_only") or (
        argument == "reason" and deed.name in ("undo", "rewind", "amend", "revise", "correct")
    ):
        return None if args.get("share_reason") else {deed.seat}
    return None


class Secrets:
    """Follows who may know what, without asking the audiences that the events carry."""

    def __init__(self):
        self.guarded = set()
        self.public = set()
        self.known = defaultdict(set)
        self.unseen = {}

    def follow(self, state, commit):
        was_unseen, self.unseen = self.unseen, defaultdict(set)
        for who in state.game.glance(ROSTER).values():
            for seat in state.table.seats:
                if who.hidden and seat not in (who.owner, who.borrower):
                    self.unseen[seat].add(who.id)
        self.stayed_unseen = {seat: ids & was_unseen.get(seat, set()) for seat, ids in self.unseen.items()}
        self.learn(state, commit)

    def learn(self, state, commit):
        for who in state.game.glance(ROSTER).values():
            words = {who.id, *MARKER.findall(who.name)}
            self.guarded |= words
            if not who.hidden:
                self.public |= words
            for seat in (who.owner, who.borrower):
                self.known[seat] |= words
        if deed := commit.deed:
            for argument in ("text", "dice", "label", "notes", "reason"):
                words, hearers = set(MARKER.findall(deed.args.get(argument, ""))), _hearers(deed, argument)
                self.guarded |= words
                for known in [self.public] if hearers is None else [self.known[seat] for seat in hearers]:
                    known |= words

    def check(self, seat, payload, sent=None):
        """Nothing that the seat never had a right to, unless it is an echo of what they just `sent`."""
        text, echo = _text(payload), _text(sent)
        leaked = [w for w in self.guarded - self.public - self.known[seat] if w in text and w not in echo]
        assert not leaked, f"{leaked} reached {seat} in {text}"

    def check_commit(self, seat, commit, shown, patch, view):
        assert "deed" not in shown and ("command" not in shown or commit.seat == seat)
        self.check(seat, [shown["events"], patch, view])
        # Someone who has gone into hiding may still be named in a request that the seat made before,
        # and in an amend of the very commit that took them from this seat.
        text = _text(
            [[] if toggled(commit) and commit.is_game else shown["events"], {**view, "requests": None}]
        )
        assert not [each for each in self.stayed_unseen.get(seat, ()) if each in text], text
        deed = commit.deed
        showing = deed and deed.args.get("audience")
        if showing in ("blind", "secret") or (showing == "gm" and seat != deed.seat):
            assert "RollMade" not in [each["type"] for each in shown["events"]]
