"""The odds of an encounter, as lines of text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rollbook_events.names import counted

_BARS = " ▁▂▃▄▅▆▇█"
_COLUMNS = 24
_CUT = {"asked": ", when it was stopped", "time": ", when the time ran out", None: ""}


def _spread(frequencies: Sequence[Mapping[str, int]]) -> str:
    """The median, and a small plot from the least to the most."""
    values = [each["value"] for each in frequencies for _ in range(each["fights"])]
    least, most = values[0], values[-1]
    if least == most:
        return f"always {least}"
    width = -(-(most - least + 1) // _COLUMNS)
    heights = [0] * ((most - least) // width + 1)
    for value in values:
        heights[(value - least) // width] += 1
    plot = "".join(_BARS[-(-height * (len(_BARS) - 1) // max(heights))] for height in heights)
    return f"usually {values[len(values) // 2]}   {least} {plot} {most}"


def odds_lines(odds: Mapping[str, Any], *, sample: bool = False) -> Iterator[str]:
    fights = odds["fights"]
    yield f"{odds['name']}: {counted(fights, 'fight')}{_CUT[odds['cut_short']]}, on seed {odds['seed']}"
    if not fights:
        return

    def share(count: int) -> str:
        return f"{count / fights:.0%}".rjust(4)

    for side, wins in odds["wins"].items():
        low, high = odds["ranges"][side]
        yield f"{share(wins)} won by {side} (likely {low}% to {high}%)"
    for key, words in (("draws", "leave nobody standing"), ("endless", "cannot end")):
        if odds[key]:
            yield f"{share(odds[key])} {words}"
    yield from ("", "Down Dead")
    for key, who in sorted(odds["characters"].items(), key=lambda each: each[1]["side"]):
        yield f"{share(odds['down'][key])} {share(odds['dead'][key])}  {who['name']} ({who['side']})"
    yield ""
    if odds["rounds"]:
        yield f"Rounds: {_spread(odds['rounds'])}"
    for side, fired in odds["ammunition"].items():
        if fired[-1]["value"]:
            yield f"Shots fired by {side}: {_spread(fired)}"
    for each in odds["sample"]["rounds"] if sample and odds["sample"] else ():
        yield from ("", f"Round {each['round']}", *(f"  {line}" for line in each["lines"]))
    yield from ("", odds["caution"])
