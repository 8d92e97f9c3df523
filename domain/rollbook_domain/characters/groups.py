"""The GM's commands on several characters at once, each one step to undo."""

from attrs import frozen

from rollbook_domain.characters.health import harm
from rollbook_domain.characters.roster import distinct
from rollbook_domain.engine.commands import GM, Command, command
from rollbook_domain.engine.scene import Scene
from rollbook_events.audience import EVERYONE
from rollbook_events.bounds import Count, Id
from rollbook_events.characters import CharacterHidden, CharacterRevealed
from rollbook_events.refusal import Refusal


@command("group.reveal", GM)
@frozen
class RevealGroup(Command):
    """Reveal those of these characters who are hidden."""

    characters: tuple[Id, ...]

    def decide(self, scene: Scene) -> None:
        if not (hidden := [who for who in distinct(scene, self.characters) if who.hidden]):
            raise Refusal("invalid", "None of them is hidden")
        for who in hidden:
            scene.emit(CharacterRevealed(*who.tag), EVERYONE)


@command("group.hide", GM)
@frozen
class HideGroup(Command):
    """Hide those of these characters who are in sight."""

    characters: tuple[Id, ...]

    def decide(self, scene: Scene) -> None:
        if not (seen := [who for who in distinct(scene, self.characters) if not who.hidden]):
            raise Refusal("invalid", "All of them are hidden already")
        for who in seen:
            scene.emit(CharacterHidden(*who.tag), who.keepers)


@command("group.damage", GM)
@frozen
class DamageGroup(Command):
    """Take this much health from each of these characters, past any armor."""

    characters: tuple[Id, ...]
    amount: Count

    def decide(self, scene: Scene) -> None:
        for who in distinct(scene, self.characters):
            # Each keeps their own dice, if a revision changes who is among them.
            with scene.purposes_ending(f" {who.id}"), scene.rolling_before(who.witnesses):
                harm(scene, who, self.amount)
