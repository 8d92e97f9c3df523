"""Where a seat's alerts go. A seat gives only an id and token, or a topic: the host chooses the server."""

import re
from typing import NamedTuple, Self

import orjson
from attrs import asdict, field, frozen

from rollbook_domain.engine.table import Seat
from rollbook_domain.table.alert_queries import Service, SetAlerts
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal
from rollbook_server.settings import Settings

_WEBHOOK = re.compile(
    r"(?:(?:https://)?(?:ptb\.|canary\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/)?"
    r"(?P<hook>\d{1,20}/[\w-]{1,200})/?(?P<thread>\?thread_id=\d{1,20})?",
    re.ASCII,
)
_TOPIC = re.compile(r"[\w-]{1,64}", re.ASCII)
_USER = re.compile(r"(?:<@!?)?(\d{1,20})>?", re.ASCII)
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]#@:-]")
_NO_EMBEDS = 1 << 2


class Message(NamedTuple):
    title: str
    text: str
    link: str | None  # names the seat, and holds no token


@frozen
class Destination:
    service: Service
    secret: str = field(repr=False)  # the webhook's path, or the topic
    issued: int  # of the seat's token, so that whoever held an older link hears no more
    mention: str = ""
    always: bool = False
    stopped: str | None = None

    @classmethod
    def asked_for(cls, settings: Settings, seat: Seat, asked: SetAlerts) -> Self | None:
        discord, ntfy, mention = asked.discord.strip(), asked.ntfy.strip(), asked.mention.strip()
        if discord and ntfy:
            raise Refusal("invalid", "Give a Discord webhook or an ntfy topic, not both")
        if discord:
            return cls("discord", _webhook(discord), seat.issued, mention and _user(mention), asked.always)
        if mention:
            raise Refusal("invalid", "A mention needs a Discord webhook")
        return cls("ntfy", _topic(settings, ntfy), seat.issued, always=asked.always) if ntfy else None

    @classmethod
    def unpack(cls, stored: bytes | None, seat: Seat) -> Self | None:
        destination = cls(**orjson.loads(stored)) if stored else None
        return destination if destination and destination.issued == seat.issued else None

    def pack(self) -> bytes:
        return orjson.dumps(asdict(self))

    @property
    def title(self) -> str:
        return "Discord" if self.service == "discord" else "ntfy"

    def request(self, settings: Settings, message: Message) -> tuple[str, JsonMap]:
        """The URL to post to, and the JSON."""
        if self.service == "ntfy":
            body = {"topic": self.secret, "title": message.title, "message": message.text}
            return f"{settings.ntfy_server}/", body | ({"click": message.link} if message.link else {})
        words = _MARKDOWN.sub(r"\\\g<0>", f"{message.title}: {message.text}")
        parts = (self.mention and f"<@{self.mention}>", words, message.link and f"<{message.link}>")
        return f"{settings.discord_server}/api/webhooks/{self.secret}", {
            "content": " ".join(filter(None, parts)),
            "allowed_mentions": {"parse": [], "users": [self.mention] if self.mention else []},
            "flags": _NO_EMBEDS,
        }


def _webhook(text: str) -> str:
    if found := _WEBHOOK.fullmatch(text):
        return found["hook"] + (found["thread"] or "")
    raise Refusal(
        "invalid", "That is not a Discord webhook. Its URL is like https://discord.com/api/webhooks/ID/TOKEN"
    )


def _user(text: str) -> str:
    if found := _USER.fullmatch(text):
        return found[1]
    raise Refusal(
        "invalid", "A Discord user id is all digits. In Developer Mode, choose Copy User ID on your name"
    )


def _topic(settings: Settings, text: str) -> str:
    server = settings.ntfy_server
    topic = text.removeprefix(f"{server}/").removeprefix(f"{server.partition('://')[2]}/").removesuffix("/")
    if "/" in topic:
        raise Refusal("invalid", f"Give a topic on {server}. Only the host can name another server")
    if not _TOPIC.fullmatch(topic):
        raise Refusal("invalid", "An ntfy topic is up to 64 letters, digits, dashes and underscores")
    return topic
