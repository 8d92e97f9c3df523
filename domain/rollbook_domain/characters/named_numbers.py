"""A character's own numbers in a typed roll: `1d20+@Agility`, or `1d20+@Vera.Agility`."""

from rollbook_domain.characters.roster import ROSTER, require_readable
from rollbook_domain.characters.sheet_values import values_of
from rollbook_domain.engine.notation import parse_with_names
from rollbook_domain.engine.notation.expressions import Call, Name
from rollbook_domain.engine.scene import Scene
from rollbook_domain.interface.character import Character
from rollbook_domain.interface.sums import Value
from rollbook_domain.table.rolls import TypedRoll
from rollbook_events.audience import EVERYONE, Audience, narrowest
from rollbook_events.names import listed, loose_name, near
from rollbook_events.refusal import Refusal


class _SheetNumbers:
    def __init__(self, scene: Scene, character: str | None) -> None:
        self.scene = scene
        self.given = require_readable(scene, character) if character else None
        self.used: dict[tuple[Character, str], None] = {}
        self._values: dict[str, list[Value]] = {}

    def _could_be(self, name: Name) -> list[Character]:
        """Only those whose sheets the roller may read, so that no refusal tells of any other."""
        if self.given and not name.owner:
            return [self.given]
        seat = self.scene.seat
        roster = [who for who in self.scene.game.all(ROSTER).values() if who and not who.retired]
        if name.owner:
            return [who for who in roster if seat.viewer.sees(who.keepers) and _is_called(who, name.owner)]
        return [who for who in roster if seat.id in who.keepers]

    def _values_of(self, who: Character) -> list[Value]:
        if who.id not in self._values:
            self._values[who.id] = values_of(self.scene.game, who)
        return self._values[who.id]

    def _value(self, who: Character, key: str) -> Value | None:
        values = self._values_of(who)
        by_name = next((each for each in values if loose_name(each.name) == key), None)
        return by_name or next((each for each in values if loose_name(each.key) == key), None)

    def is_known(self, name: Name) -> bool:
        return any(self._value(who, name.key) for who in self._could_be(name)[:2])

    def meaning(self, of: Name | Call) -> int:
        assert isinstance(of, Name)
        owner, _, own = of.text.rpartition(".")
        candidates = self._could_be(of)
        if owner and not candidates:
            raise Refusal("not_found", f"You play nobody called {owner}")
        if len(candidates) != 1:
            example = candidates[0].name if candidates else "Vera"
            raise Refusal("invalid", f"Say whose {own} it is, as in @{example}.{own}")
        (who,) = candidates
        if (value := self._value(who, of.key)) is None:
            hint = near(own, (each.name for each in self._values_of(who)))
            raise Refusal("not_found", f"{who.name} has no number called {own}.{hint}")
        self.used[who, value.name] = None
        return value.reckon().total


def _is_called(who: Character, owner: str) -> bool:
    return owner in (loose_name(who.name), loose_name(who.name.partition(" ")[0]))


def read_with_names(scene: Scene, text: str, character: str | None) -> TypedRoll:
    """The formula shows the numbers. So a roll with an NPC's, or a hidden character's, is for its keepers."""
    numbers = _SheetNumbers(scene, character)
    notation = parse_with_names(text, numbers, numbers.is_known)
    at_most: Audience = EVERYONE
    for who, _ in numbers.used:
        at_most = narrowest(at_most, who.witnesses if who.owner else who.keepers)
    roller = next((who for who, _ in numbers.used), None)
    names = (name if who == roller else f"{who.name}'s {name}" for who, name in numbers.used)
    return TypedRoll(notation, roller.tag if roller else None, listed(names), at_most)
