"""The story that a log tells."""

from collections.abc import Iterable
from typing import Any

from rollbook_events.frames import ShownCommit


def in_story_order(commits: Iterable[ShownCommit]) -> list[ShownCommit]:
    """The game commits that stand, in the order in which they happen in the story.

    A revision appends new versions of old entries, so that is not the order of the log. Give the commits in
    the log's order, with no gaps.
    """
    story: list[ShownCommit] = []
    places: dict[int, list[int]] = {}
    struck: set[int] = set()
    for commit in commits:
        event: Any
        for event in commit["events"]:
            if event["type"] == "EntryPlaced":
                places[commit["seq"]] = event["place"]
                if event.get("pending"):
                    struck.add(commit["seq"])
            elif event["type"] == "HistoryChanged":
                struck.update(event.get("struck", ()))
                struck.difference_update(event.get("restored", ()), event.get("versions", ()))
        if commit.get("game"):
            story.append(commit)
    standing = (commit for commit in story if commit["seq"] not in struck)
    return sorted(standing, key=lambda commit: places.get(commit["seq"], [commit["seq"]]))
