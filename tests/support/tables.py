"""A table in memory: the real decisions and views, with no server or store."""

from hashlib import sha256

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.engine.commands import read_query
from rollbook_domain.engine.deciding import DecideInputs, decide
from rollbook_domain.engine.log_window import LogWindow
from rollbook_domain.engine.opening import open_table
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.seeds import Keyring
from rollbook_domain.engine.state import State, replay
from rollbook_domain.views.commits import CommitProjection
from rollbook_domain.views.projection import ViewProjection
from rollbook_events import frames
from rollbook_events.commit import unpack_commit
from rollbook_events.refusal import Refusal


def families(systems):
    """The ids of systems, grouped by their code. Games from a file share theirs, and take turns."""
    return [
        [key for key, each in systems.items() if each.adds is adds]
        for adds in {e.adds: 0 for e in systems.values()}
    ]


def one_of_each(systems):
    """For a slow test that no game file could tell from another."""
    return [family[0] for family in families(systems)]


class MemoryTable:
    """`table.gm("damage", character=..., amount=3)` sends a command; so does a seat from `invite`."""

    def __init__(self, system="higher-power", seed=0):
        self.system = SYSTEMS[system] if isinstance(system, str) else system
        self.keyring = Keyring(f"secret {seed}".encode())
        self.commits = []
        self.sent = 0
        opening = open_table(self.system, "Test table", self.now())
        self.state, self.redrawn = opening.state, None
        self.commits.append(opening.commit)
        self.screen = ViewProjection(self.state)
        self.gm = Sitter(self, opening.commit.seat)

    def resume(self, commits):
        """Go on from another table's log."""
        self.commits = list(commits)
        self.state = replay(self.system, lambda: self.commits)
        self.screen, self.gm = ViewProjection(self.state), Sitter(self, self.commits[0].seat)

    def now(self):
        self.sent += 1
        return DecideInputs(
            1_700_000_000_000 + self.sent * 1000, sha256(b"%d" % self.sent).digest(), self.keyring
        )

    @property
    def past(self):
        return LogWindow(State.blank(self.system), self.commits)

    @property
    def seq(self):
        return self.state.seq

    def send(self, seat, frame):
        return self.accept(decide(self.state, self.past, seat, frame, self.now()))

    def accept(self, decision):
        for commit in (*decision.versions, decision.commit):
            stored = unpack_commit(commit.pack(), self.system.registry.events)
            assert stored.emitted == commit.emitted, "an event does not survive storage"
            self.commits.append(stored)
        self.state = decision.state
        self.screen, self.redrawn = self.screen.redrawn(self.state)
        return stored.record["command"].get("result", {})

    def invite(self, name, role="player"):
        return Sitter(self, self.gm("seat.invite", name=name, role=role)["seat"])

    def sheet(self, character):
        return self.gm.view["characters"][character]["sheet"]

    def conditions(self, character):
        return [each["name"] for each in self.gm.view["characters"][character]["conditions"]]

    @property
    def struck(self):
        return sorted(self.state.table.struck)

    @property
    def acting(self):
        """The round, and whose turn it is."""
        encounter = self.gm.view["encounter"]
        return encounter["round"], encounter["acting"]

    def run(self, script):
        result = None
        try:
            while True:
                step = script.send(result)
                result = Sitter(self, step.seat or self.gm.seat)(step.name, faces=step.faces, **step.args)
        except StopIteration:
            return self


class Sitter:
    def __init__(self, table, seat):
        self.table, self.seat = table, seat

    def __call__(self, command, /, *, faces=(), seen=None, anyway=False, **args):
        frame = frames.Command(f"c{self.table.sent}", command, args, seen, tuple(faces), anyway)
        return self.table.send(self.seat, frame)

    def refused(self, command, /, **args):
        """The refusal of a command that must be refused."""
        try:
            self(command, **args)
        except Refusal as refusal:
            return refusal
        raise AssertionError(f"{command} was accepted")

    def ask(self, question, /, **args):
        state = self.table.state
        seat = state.table.seats[self.seat]
        return read_query(self.table.system, seat.role, question, args).answer(
            Scene(state, seat, past=self.table.past)
        )

    def preview(self, command, /, **args):
        return self.ask("preview", name=command, args=args)

    @property
    def viewer(self):
        return self.table.state.table.seats[self.seat].viewer

    @property
    def view(self):
        return self.table.screen.view(self.viewer)

    def shown(self, seq=None):
        """A commit, by default the newest, as this seat gets it."""
        commit = self.table.commits[(seq or self.table.seq) - 1]
        return CommitProjection(commit, self.table.state.table).to(self.viewer)

    def lines(self, seq=None):
        return [each["text"] for each in self.events(seq=seq)]

    def everything(self):
        """All that this seat has been told, and its view, as one text to search for secrets."""
        return repr([self.view, *(self.shown(seq) for seq in range(1, self.table.seq + 1))])

    def events(self, kind=None, seq=None):
        return [each for each in self.shown(seq)["events"] if kind in (None, each["type"])]
