"""`Misfit`: a value that does not fit its field, and how a person is told so."""

from rollbook_events.refusal import Refusal

_PREDICATES = ("must ", "may ", "cannot ", "is not ")
_NOT_NOUNS = frozenset({"after", "against", "at", "before", "by", "new", "of", "old", "on", "to"})


class Misfit(Refusal):
    """Its message is the path to the value, then the fault: "effects: entry 1: value: must be text"."""

    def __init__(self, fault: Refusal, *within: str) -> None:
        self.path: tuple[str, ...] = (*within, *fault.path) if isinstance(fault, Misfit) else within
        self.fault: str = fault.fault if isinstance(fault, Misfit) else fault.message
        super().__init__(fault.code, ": ".join((*self.path, self.fault)))

    def in_words(self) -> Refusal:
        """The same as a sentence, "The name must not be blank", after any path that is left."""
        path, sentence = self.path, self.fault
        if path and sentence.startswith(_PREDICATES):
            path, sentence = path[:-1], f"{_subject(path[-1])} {sentence}"
        elif not path and sentence.endswith(" is missing"):
            sentence = _subject(sentence.removesuffix(" is missing")) + " is missing"
        return Refusal(
            self.code, ": ".join((*path, sentence)) if path else sentence[0].upper() + sentence[1:]
        )


def _subject(field: str) -> str:
    """A key that the sender chose, such as Run, or "entry 2", stands as it is."""
    if field in _NOT_NOUNS:
        return f'the value of "{field}"'
    return f"the {field}" if field.isidentifier() and field.islower() else field
