"""Putting a revision into words: for the GM, and in one line for each player."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from rollbook_domain.characters.health import health
from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.engine.game import Game
from rollbook_domain.engine.scene import Scene
from rollbook_domain.history.revision import turn_keeping
from rollbook_domain.history.revision.loop import Replayed, Version
from rollbook_domain.history.revision.shapes import EntryChange, EntryRefused, LaterCorrection, RevisionReport
from rollbook_domain.history.revision.step import Step
from rollbook_domain.interface.system import rules_of
from rollbook_domain.views.changes import character_changes
from rollbook_domain.views.commits import summary
from rollbook_events.audience import A_GM, GMS
from rollbook_events.characters import DamageTaken
from rollbook_events.commit import AddressedEvent
from rollbook_events.encounters import TurnDelayed
from rollbook_events.history import (
    Amended,
    EntryDropped,
    EntryPlaced,
    RevisionFelt,
    StoryRevised,
    ValueCorrected,
)
from rollbook_events.names import counted, listed

LISTED = 200
_NAMED_IN_A_LINE = 4
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# What became of an attack: the noun, and the verb for one and for several.
_FATES = {
    "misses": ("hit", "now misses", "now miss"),
    "less": ("hit", "does less", "do less"),
    "more": ("hit", "does more", "do more"),
    "hits": ("miss", "now hits", "now hit"),
}


def report_of(
    scene: Scene, outcome: Replayed, edited: Sequence[int], was: Game | None, now: Game
) -> RevisionReport:
    """`was` and `now` are the two games at the point that the replay has come to."""
    differing = [each for each in outcome.versions if each.differs]
    changed = [each for each in differing if each.entry not in edited]
    refused = [
        (step, why)
        for step, why in outcome.dropped
        if step.named or (step.stored and not turn_keeping.is_pass(step.stored))
    ]
    same = len(outcome.kept) + sum(
        each.step.how == "replayed" and not each.differs for each in outcome.versions
    )
    roster = now.glance(ROSTER)
    report: RevisionReport = {
        "changed": [each.entry for each in changed],
        "dropped": [step.entry or 0 for step, _ in refused if step.stored],
        "missed_turns": [
            {"character": turn.acting or "", "round": turn.round} for turn, _ in outcome.missed_turns
        ],
        "passed_turns": [
            {"character": who.id, "round": turn.round, "name": who.name, "before": entry}
            for turn, entry in outcome.missed_turns
            if (who := roster.get(turn.acting or ""))
        ],
        "summary": "",
        "edited": edited,
        "unchanged": same,
        "entries": [
            _change(scene, each)
            for each in [v for v in outcome.versions if v.step.named or v.differs][:LISTED]
        ],
        "refused": [
            EntryRefused(
                seq=(step.entry or 0) if step.stored else 0,
                text=_text(scene, step),
                reason=why.message,
                can_force=why.code in ("rule", "forbidden"),
            )
            for step, why in refused[:LISTED]
        ],
        "corrections": [
            LaterCorrection(seq=each.entry, text=_text(scene, each.step))
            for each in changed
            if _corrects_anew(each)
        ][:LISTED],
    }
    sentences = [*_health_changes(was, now), *_fates(scene, changed, differing), *_delays(outcome.versions)]
    for count, one, several in (
        (len(refused), "entry can no longer happen", "entries can no longer happen"),
        (
            len(outcome.missed_turns),
            "turn that was lost could now be played",
            "turns that were lost could now be played",
        ),
        (same, "entry is unchanged", "entries are unchanged"),
    ):
        if count:
            sentences.append(f"{_number(count)} {one if count == 1 else several}".capitalize())
    if fixes := [f"#{each['seq']}" for each in report["corrections"]]:
        sentences.append(
            f"The later correction in {listed(fixes[:_NAMED_IN_A_LINE])} may have been a fix for this"
        )
    if outcome.stopped:
        step = outcome.stopped[0]
        report["unknown_from"] = step.entry or step.place[0] + 1
        where = f"#{step.entry}" if step.stored else _text(scene, step).lower()
        sentences.append(f"From {where} on it depends on dice that are rolled when you confirm")
    report["summary"] = " ".join(f"{each}." for each in sentences)
    return report


def announce(scene: Scene, report: RevisionReport) -> None:
    scene.emit(StoryRevised(report["summary"], tuple(report["edited"]), tuple(report["changed"])), GMS)
    for each in report["refused"]:
        scene.emit(EntryDropped(each["seq"], each["reason"]), GMS)
    tell_players(scene)


def tell_players(scene: Scene) -> None:
    """What the change of history has done to each one's characters."""
    for seat, changes in _felt(scene.state.game, scene.game).items():
        scene.emit(RevisionFelt(seat, changes), (seat,))


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def _first_few(words: Sequence[str], most: int = _NAMED_IN_A_LINE) -> list[str]:
    more = len(words) - most
    return [*words[:most], counted(more, "more change")] if more > 1 else list(words)


def _text(scene: Scene, step: Step) -> str:
    if step.stored is None:
        return f"The inserted {step.deed.name if step.deed else 'command'}"
    return summary(step.stored, A_GM, scene.table)


def _lines(scene: Scene, step: Step, emitted: Iterable[AddressedEvent], *, detail: bool) -> list[str]:
    by = scene.table.seats[step.deed.seat].name if step.deed else ""
    return [
        (evolve(each, words="") if hasattr(each, "words") else each).line(by)  # type: ignore[misc]
        for each, _ in emitted
        if detail == each.DETAIL and not each.PERMANENT and type(each) not in (Amended, EntryPlaced)
    ]


def _change(scene: Scene, version: Version) -> EntryChange:
    step = version.step
    for detail in (False, True):  # the working is shown only if nothing else differs
        old = Counter(_lines(scene, step, step.stored.emitted if step.stored else (), detail=detail))
        new = Counter(_lines(scene, step, version.draft.emitted, detail=detail))
        if old != new:
            break
    text = _text(scene, step) if step.stored else next(iter(new), "")
    return {"seq": version.entry, "how": step.how, "text": text, "was": [*old - new], "now": [*new - old]}


def _corrects_anew(version: Version) -> bool:
    """Whether it is a correction that now finds another number than it did."""
    old = [each.was for each in version.step.stored.events(ValueCorrected)] if version.step.stored else []
    return old != [each.was for each, _ in version.draft.emitted if isinstance(each, ValueCorrected)]


def _delays(versions: Sequence[Version]) -> Iterator[str]:
    """Those that the revision adds unasked, to keep the present turn last."""
    added = (each for each in versions if each.step.how == "inserted" and not each.step.named)
    names = [each.name for one in added for each, _ in one.draft.emitted if isinstance(each, TurnDelayed)]
    if names:
        what = "a delay is" if len(names) == 1 else f"{_number(len(names))} delays are"
        yield f"So that it is still {names[0]}'s turn, {what} added"


def _shown_health(game: Game, character: str) -> int:
    now, lowest = health(game, character), rules_of(game).lowest_health_shown(game)
    return now if lowest is None else max(now, lowest)


def _health_changes(was: Game | None, now: Game) -> list[str]:
    if was is None:
        return []
    was, now = was.draft(), now.draft()
    touched, before = {key for _, key in now.differences(was)}, was.glance(ROSTER)
    cast = [who for key, who in now.glance(ROSTER).items() if who and key in touched and key in before]
    cast.sort(key=lambda who: not who.owner)
    healths = [(who, _shown_health(was, who.id), _shown_health(now, who.id)) for who in cast]
    return _first_few([f"{who.name}: {old} → {new} health" for who, old, new in healths if old != new])


def _damage(emitted: Iterable[AddressedEvent], attacker: object) -> int | None:
    """None for a miss."""
    amounts = [
        each.amount for each, _ in emitted if isinstance(each, DamageTaken) and each.character != attacker
    ]
    return sum(amounts) if amounts else None


def _fate(scene: Scene, version: Version) -> str | None:
    step, deed = version.step, version.draft.deed
    if step.stored is None or not getattr(scene.game.system.commands[deed.name], "ATTACK", False):
        return None
    old, new = (_damage(each, step.character) for each in (step.stored.emitted, version.draft.emitted))
    if old == new:
        return None
    if old is None or new is None:
        return "hits" if old is None else "misses"
    return "less" if new < old else "more"


def _fates(scene: Scene, changed: Sequence[Version], differing: Sequence[Version]) -> Iterator[str]:
    fates, clauses, said = Counter(_fate(scene, each) for each in differing), [], ""
    for fate, (noun, one, several) in _FATES.items():
        if count := fates[fate]:
            subject = (
                "" if noun == said else f" {noun}" if count == 1 else " misses" if noun == "miss" else " hits"
            )
            clauses.append(f"{_number(count)}{subject} {one if count == 1 else several}")
            said = noun
    if clauses:
        yield ", ".join(clauses).capitalize()
    if others := sum(_fate(scene, each) is None for each in changed):
        what = "entry comes" if others == 1 else "entries come"
        yield f"{_number(others)} {'other' if clauses else 'later'} {what} out differently".capitalize()


def _felt(was: Game, now: Game) -> dict[str, str]:
    """By seat. Only of characters whose sheet that seat could read both before and after."""
    lines: dict[str, list[str]] = {}
    before, after = was.glance(ROSTER), now.glance(ROSTER)
    for key, old in before.items():
        if old is None or not old.keepers:
            continue
        new = after.get(key)
        changes = character_changes(rules_of(now), (was, old), (now, new)) if new and new.keepers else []
        said = listed(
            _first_few([f"{each['label']} {each['was']} → {each['now']}" for each in changes], most=2)
        )
        for seat in old.keepers:
            if new is None or seat not in new.keepers:
                lines.setdefault(seat, []).append(f"{old.name} is no longer yours to play")
            elif changes:
                lines.setdefault(seat, []).append(f"{new.name}: {said}")
    return {seat: ". ".join(each) for seat, each in lines.items()}
