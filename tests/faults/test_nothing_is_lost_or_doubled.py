import asyncio
import copy
import sys

import pytest

from faults.checker import violations
from faults.rig import FAULTS, Rig
from faults.trial import trial
from support.stores import DEPLOYMENTS

pytestmark = pytest.mark.timeout(900)

# The store takes an empty key for a command that it has never seen.
FORGETFUL = [
    sys.executable,
    "-c",
    "from rollbook_server.tables import prepared_commit, runner\n"
    "runner.command_key = prepared_commit.command_key = lambda seat, command_id: ''\n"
    "from rollbook_clients.cli import main; main()",
]


@pytest.mark.parametrize("kind", DEPLOYMENTS)
async def test_every_promise_holds_through_every_kind_of_fault(kind):
    outcome = await trial(kind, seed=1, commands=1000, faults=len(FAULTS))
    assert outcome.violations == []
    assert len(outcome.faults) == len(FAULTS)
    assert outcome.acknowledged >= 1000


async def test_the_checker_fails_when_deduplication_is_switched_off():
    drops = (Rig.drop_redis_reply, Rig.drop_client_reply)
    outcome = await trial("single", seed=1, commands=300, faults=16, tables=1, kinds=drops, program=FORGETFUL)
    assert any("doubled" in violation for violation in outcome.violations)


@pytest.fixture(scope="module")
def sound():
    outcome = asyncio.run(trial("single", seed=2, commands=200, faults=0, tables=1))
    assert outcome.violations == []
    return outcome.parties[0], outcome.logs[0]


def _first_ack(player, **changes):
    command_id, ack = next(iter(player.acknowledged.items()))
    player.acknowledged = {command_id: ack._replace(**changes)}


@pytest.mark.parametrize(
    ("violation", "tamper"),
    [
        ("lost", lambda player: _first_ack(player, seq=1)),
        ("altered", lambda player: _first_ack(player, result={"total": -1})),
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
    assert [each.partition(":")[0] for each in found] == [violation]


def test_the_gm_was_sent_the_secrets_that_the_players_were_not(sound):
    gm, *others = sound[0].players
    assert gm.secrets_seen >= {"gm", others[0].seat}
