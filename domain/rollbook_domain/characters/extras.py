"""What a character file holds that the game has no rule for, such as an age or a rope.

It is kept as plain words. What looks like a slip of the pen is not, so that it is refused with a suggestion.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches

from attrs import fields_dict

from rollbook_domain.engine.game import Game
from rollbook_domain.interface.character_file import FileItem
from rollbook_domain.interface.system import rules_of
from rollbook_events import limits
from rollbook_events.codec import normalize_keys
from rollbook_events.names import listed, loose_name
from rollbook_events.refusal import Refusal

_ALIKE = 0.8  # Stimpack is a slip for Stimpak, and a rope is not a robe


def _is_a_slip(typed: str, known: Iterable[str]) -> bool:
    """Whether it is a known name, is close to one, or has one's letters out of order."""
    typed, names = loose_name(typed[:200]), [loose_name(each) for each in known]
    shuffled = (each for each in names if each[:1] == typed[:1] and sorted(each) == sorted(typed))
    return any(shuffled) or bool(get_close_matches(typed, names, n=1, cutoff=_ALIKE))


def _take_extras(fields: dict[str, object], known: Collection[str]) -> dict[str, object]:
    strays = [key for key in fields if key not in known][: limits.EXTRA_FIELDS]
    return {key: fields.pop(key) for key in strays if not _is_a_slip(key, known)}


def _in_words(value: object) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{key}: {_in_words(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _has_no_rule(game: Game, name: str) -> bool:
    shelf = rules_of(game).items
    with suppress(Refusal):  # it could be either of two, which is said when it is added
        return not shelf.match(game, name) and not _is_a_slip(name, shelf.names(game))
    return False


def keep_extras(game: Game, document: dict[str, object], items: list[object]) -> str:
    """Move unknown fields into the notes, and make unknown items plain ones. Returns a warning."""
    taken = _take_extras(document, ("system", *fields_dict(rules_of(game).file)))
    extras = {key.replace("_", " ").capitalize(): value for key, value in taken.items()}
    plain = []
    for place, item in enumerate(items[: limits.POSSESSIONS]):
        if not isinstance(item, dict):
            continue
        items[place] = fields = normalize_keys(item)
        if isinstance(name := fields.get("name"), str):
            taken = _take_extras(fields, fields_dict(FileItem))
            extras |= {f"{name}, {key.replace('_', ' ')}": value for key, value in taken.items()}
            if fields.get("text") is None and _has_no_rule(game, name):
                fields["text"] = ""
                plain.append(name)
    if extras:
        lines = [
            _in_words(document.get("notes")),
            *(f"{key}: {_in_words(each)}" for key, each in extras.items()),
        ]
        document["notes"] = "\n".join(filter(None, lines))
    kept = ((extras, "in the notes"), (plain, "as plain belongings"))
    return " ".join(f"Kept {where}, with no rule: {listed(names)}." for names, where in kept if names)
