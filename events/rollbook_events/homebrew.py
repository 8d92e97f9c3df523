"""Changes to the rules of one table. They apply from their commit on."""

from attrs import frozen

from rollbook_events.content import Entry
from rollbook_events.event import Event, event


@event("OptionSet")
@frozen
class OptionSet(Event):
    option: str
    value: int | bool

    def line(self, by: str) -> str:
        shown = ("on" if self.value else "off") if isinstance(self.value, bool) else self.value
        return f"{by} sets the option {self.option.replace('_', ' ')} to {shown}"


@event("PackLoaded")
@frozen
class PackLoaded(Event):
    name: str
    entries: int

    def line(self, by: str) -> str:
        return (
            f"{by} loads the pack {self.name} ({self.entries} {'entry' if self.entries == 1 else 'entries'})"
        )


@event("ContentDefined")
@frozen
class ContentDefined(Event):
    DETAIL = True

    shelf: str
    entry: Entry

    def line(self, by: str) -> str:
        return f"Homebrew {self.shelf}: {self.entry.name}"
