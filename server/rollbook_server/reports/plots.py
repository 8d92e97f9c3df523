"""The geometry of the report's plots. Each is drawn 100 units high and wide, and stretched to fit."""

from typing import NamedTuple

from rollbook_domain.audit.fights import Fight, HealthSeries
from rollbook_domain.audit.spreads import Bar, Spread

ROUNDS_LABELLED = 8


class Column(NamedTuple):
    bar: Bar
    x: float
    width: float
    height: float
    expected: float  # this and the band's edges are measured down from the top
    band_top: float
    band_bottom: float


def _across(fight: Fight, step: int) -> float:
    return round(100 * step / (fight.steps + 1), 2)


def health_line(fight: Fight, series: HealthSeries) -> str:
    first, *rest = series.points
    steps = "".join(f"H{_across(fight, each.step)}V{100 - each.percent}" for each in rest)
    return f"M{_across(fight, first.step)} {100 - first.percent}{steps}H100"


def health_area(fight: Fight, series: HealthSeries) -> str:
    return f"{health_line(fight, series)}V100H{_across(fight, series.points[0].step)}Z"


def round_marks(fight: Fight) -> list[tuple[int, float]]:
    every = -(-len(fight.rounds) // ROUNDS_LABELLED) or 1
    return [(number, _across(fight, step)) for number, step in fight.rounds.items()][::every]


def columns(spread: Spread) -> list[Column]:
    bars = spread.bars
    scale = 100 / max(max(bar.fell, bar.most) for bar in bars)

    def down(count: float) -> float:
        return round(100 - count * scale, 2)

    width = round(100 / len(bars), 3)
    return [
        Column(
            bar,
            round(n * width, 2),
            width,
            round(bar.fell * scale, 2),
            down(bar.expected),
            down(bar.most),
            down(bar.fewest),
        )
        for n, bar in enumerate(bars)
    ]
