import asyncio
import copy

import pytest
from attrs import evolve

from faults import sabotage
from faults.checker import torn_revisions, violations
from faults.effects import effect_violations
from faults.errands import ERRANDS, fork
from faults.rig import SETUPS, Rig, faults_on, redis_faults_on
from faults.trial import trial

pytestmark = pytest.mark.timeout(900)


@pytest.mark.parametrize("kind", SETUPS)
async def test_every_promise_holds_through_every_kind_of_fault(kind):
    kinds = faults_on(kind) if kind == "single" else redis_faults_on(kind)
    outcome = await trial(kind, seed=1, faults=len(kinds), kinds=kinds)
    assert outcome.violations == []
    assert len(outcome.faults) == len(kinds)
    assert outcome.interrupted.total() > 0
    answers = [acks for player in outcome.players for acks in player.acknowledged.values()]
    names = {acks[0].name for acks in answers}
    assert names >= {"fork", "session.end"} and names & {"undo", "redo", "amend", "rewind", "revise"}
    assert any(len({ack.port for ack in acks}) > 1 for acks in answers)
    assert any(each.table for party in outcome.parties for each in party.imports)


async def test_the_checker_fails_when_deduplication_is_switched_off():
    drops = (Rig.drop_redis_reply, Rig.drop_client_reply)
    outcome = await trial("single", seed=1, faults=8, tables=1, kinds=drops, sabotage=sabotage.forget_ids)
    assert any("doubled" in violation for violation in outcome.violations)


async def test_the_checker_fails_when_a_fork_is_published_without_its_own_commit():
    outcome = await trial(
        "single",
        seed=1,
        faults=1,
        tables=1,
        kinds=[_no_fault],
        errands=[fork],
        sabotage=sabotage.publish_early,
    )
    assert {"half made", "unverified"} <= set(_kinds_of(outcome.violations))


async def _no_fault(rig):
    pass


def _kinds_of(found):
    return [each.partition(":")[0] for each in found]


@pytest.fixture(scope="module")
def outcome():
    outcome = asyncio.run(
        trial("single", seed=2, commands=200, faults=len(ERRANDS), tables=1, kinds=[_no_fault])
    )
    assert outcome.violations == []
    return outcome


@pytest.fixture
def sound(outcome):
    return outcome.parties[0], outcome.logs[0]


def _first_ack(player, **changes):
    """As the second of two answers to one id."""
    command_id, [ack] = next(iter(player.acknowledged.items()))
    player.acknowledged = {command_id: [ack, ack._replace(**changes)]}


def _refuse_first(player):
    player.acknowledged, player.refused = {}, {next(iter(player.acknowledged)): "rule"}


@pytest.mark.parametrize(
    ("violation", "tamper"),
    [
        ("lost", lambda player: _first_ack(player, seq=1)),
        ("altered", lambda player: _first_ack(player, result={"total": -1})),
        ("denied", _refuse_first),
        ("out of order", lambda player: player.heard.pop(5)),
        ("out of order", lambda player: player.heard.insert(5, player.heard[5])),
        ("out of order", lambda player: player.heard.__setitem__(5, player.heard[5]._replace(events=b""))),
        ("drifted", lambda player: setattr(player.client, "view", {**player.client.view, "characters": {}})),
        ("leaked", lambda player: player.proxy.relay(b"..Zqg") and player.proxy.relay(b"mZq..")),
    ],
)
def test_the_checker_notices_each_broken_promise(sound, violation, tamper):
    party, log = sound
    player = copy.copy(party.players[1])
    player.heard, player.secrets_seen = list(player.heard), set(player.secrets_seen)
    player.client, player.proxy = copy.copy(player.client), copy.copy(player.proxy)
    player.proxy.relay = player._scan
    tamper(player)
    found = violations(party._replace(players=[player]), log, failovers=False)
    assert _kinds_of(found) == [violation]


def test_the_checker_notices_a_revision_that_is_stored_in_part(sound):
    _, log = sound
    first = next(commit.seq for commit in log if commit.pending)
    without_its_end, without_a_version = log[:first], log[: first - 1] + log[first:]
    anothers = [evolve(commit, seat="another") if commit.seq == first else commit for commit in log]
    for torn in (without_its_end, without_a_version, anothers):
        assert _kinds_of(torn_revisions(torn)) == ["torn"]


def _change(copies, table, **changes):
    copies[table] = copies[table]._replace(**changes)


@pytest.mark.parametrize("made_by", ["Fork", "Import"])
@pytest.mark.parametrize(
    ("violation", "tamper"),
    [
        ("not once", lambda copies, opened, table: copies.pop(table)),
        ("not once", lambda copies, opened, table: copies.update(again=copies[table])),
        (
            "dead token",
            lambda copies, opened, table: opened.update({t: None for t in opened if opened[t] == table}),
        ),
        ("half made", lambda copies, opened, table: _change(copies, table, log=copies[table].log[:-1])),
        ("half made", lambda copies, opened, table: _change(copies, table, log=copies[table].log[1:])),
        ("half made", lambda copies, opened, table: _change(copies, table, expires=True)),
        (
            "half made",
            lambda copies, opened, table: copies.update(stray=copies[table]._replace(name="Stray")),
        ),
        (
            "unverified",
            lambda copies, opened, table: _change(copies, table, export=copies[table].export[:-99]),
        ),
    ],
)
def test_the_checker_notices_each_broken_promise_about_a_copy(outcome, made_by, violation, tamper):
    copies, opened = dict(outcome.effects.copies), dict(outcome.effects.opened)
    [table] = (table for table in copies if copies[table].name.startswith(made_by))
    tamper(copies, opened, table)
    found = effect_violations(
        outcome.parties, outcome.logs, outcome.effects._replace(copies=copies, opened=opened)
    )
    assert _kinds_of(found) == [violation]


@pytest.mark.parametrize(
    ("violation", "tamper"),
    [
        ("no backup", lambda folder: {}),
        (
            "unverified",
            lambda folder: {path: data.replace(b"Word", b"Ward") for path, data in folder.items()},
        ),
    ],
)
def test_the_checker_notices_a_backup_that_is_gone_or_changed(outcome, violation, tamper):
    backups = {port: tamper(folder) for port, folder in outcome.effects.backups.items()}
    found = effect_violations(outcome.parties, outcome.logs, outcome.effects._replace(backups=backups))
    assert set(_kinds_of(found)) == {violation}


def test_the_gm_was_sent_the_secrets_that_the_players_were_not(sound):
    gm, *others = sound[0].players
    assert gm.secrets_seen >= {"gm", others[0].seat}
