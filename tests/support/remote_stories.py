"""Short stories for a page to revise, played through a `Remote` on typed dice."""

from support.browsers import Remote
from support.wasteland import PISTOL, make

HIT = (20, 4)  # to hit, and the damage die
QUICK = {"PE": 7}  # first in every round, with no roll to break a tie


class Story:
    """The GM's seat at a new table. Calling it sends a command."""

    def __init__(self, server, system="fallout"):
        self.remote = Remote.new_table(server, system)

    def __call__(self, name, /, *, anyway=False, faces=(), **args):
        return self.remote.command(name, args, anyway=anyway, faces=list(faces))

    @property
    def view(self):
        return self.remote.query("view")

    def sheet(self, who):
        return self.view["characters"][who]["sheet"]

    def standing(self, kind):
        commits = self.remote.query("log", {"kinds": [kind], "limit": 500})["commits"]
        return [each for each in commits if not each["struck"]]

    def gunman(self, name, **more):
        return make(self, name, holding=PISTOL, percents={"Small Guns": 90}, **more)

    def shoot(self, who, target, faces=HIT):
        self("attack", character=who, target=target, distance=2, faces=faces)


def three_hits_on_brick(story, owner=None):
    """Brick carries his armor, and has not put it on."""
    brick = make(story, "Brick", carrying=["Leather Armor"], owner=owner, stats={"EN": 8})
    raider = story.gunman("Raider", stats=QUICK)
    story("session.start", title="The pumping station")
    story("encounter.start", characters=[raider, brick], first=raider)
    for _ in range(3):
        story.shoot(raider, brick)
        story("turn.end")
        story("turn.end")
    return brick, raider
