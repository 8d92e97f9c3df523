"""The events that a program knows, by their stored names, and reading one back."""

from types import ModuleType
from typing import cast

from rollbook_events.codec import Decoder
from rollbook_events.declarations import by_name, classes_in, instances_in
from rollbook_events.event import Event, Stored, UnreadableLog, Upcast, own_fields
from rollbook_events.refusal import Refusal


class EventTypes:
    """The events, upcasts and kinds of content that some modules declare."""

    def __init__(self, *modules: ModuleType) -> None:
        events = cast("list[type[Event]]", classes_in(modules, "TYPE"))
        self.classes = by_name("events", ((cls.TYPE, cls) for cls in events))
        self.decoder = Decoder(classes_in(modules, "KIND"))
        self._upcasts = by_name(
            "upcasts", (((each.name, each.version), each) for each in instances_in(modules, Upcast))
        )

    def read(self, stored: Stored) -> Event:
        """Decode a stored event, upcast to its current version."""
        name, version, fields = stored["type"], stored["v"], own_fields(stored)
        cls = self.classes.get(name)
        while cls is None or version != cls.VERSION:
            if (name, version) not in self._upcasts:
                raise UnreadableLog(
                    f"{name} (version {version}) is an event that this Rollbook does not know"
                )
            fields = self._upcasts[name, version].step(fields)
            version += 1
        if "words" in stored:
            fields["words"] = stored["words"].get("text", "")
        try:
            return self.decoder.reader(cls)(fields, cls)  # type: ignore[no-any-return]
        except (Refusal, KeyError, TypeError):
            # The refusal could quote a secret, and this error reaches any seat and the server's log.
            raise UnreadableLog(f"the fields of a {name} are not those that this Rollbook knows") from None
