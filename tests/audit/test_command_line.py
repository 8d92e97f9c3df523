import asyncio
import json

import pytest

from support.exports import ANNS, SECRET, campaign, export_of, uploaded, verdict_on
from support.forgeries import forged
from support.servers import HOST_KEY, rollbook


@pytest.fixture
def files(tmp_path):
    for name in ("gm", "ann"):
        (tmp_path / f"{name}.jsonl").write_bytes(export_of(getattr(campaign(), name)))
    return tmp_path


def mistake_of(run):
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1), run.stderr
    return run.stderr


def test_verify_counts_the_rolls_and_offers_a_hash_to_keep(files):
    state = campaign().table.state
    run = rollbook("verify", files / "ann.jsonl", "--kept", f"{state.seq}:{state.hash}")
    assert run.returncode == 0
    assert verdict_on(export_of(campaign().ann)).counts in run.stdout
    assert run.stdout.endswith(f"--kept {state.seq}:{state.hash}\n")
    piped = rollbook("verify", "/dev/stdin", "--json", stdin=export_of(campaign().ann).decode())
    assert json.loads(piped.stdout)["hash"] == state.hash


def test_verify_exits_with_1_and_names_the_first_bad_seq(files):
    data, seq = forged(campaign().ann, "a_die")
    (files / "forged.jsonl").write_bytes(data)
    assert f"seq {seq}:" in mistake_of(rollbook("verify", files / "forged.jsonl"))
    assert "seq 5:" in mistake_of(rollbook("verify", files / "ann.jsonl", "--kept", "5:" + "0" * 16))
    assert "SEQ:HASH" in mistake_of(rollbook("verify", files / "ann.jsonl", "--kept", "5:0"))
    assert "Cannot read" in mistake_of(rollbook("verify", files))


async def test_replay_prints_the_view_that_the_server_gives_at_any_point(server, files):
    gm, undone = await uploaded(server, export_of(campaign().gm)), campaign().at["undone"]
    for at in (None, undone, undone + 1):
        run = await asyncio.to_thread(
            rollbook, "replay", files / "gm.jsonl", "--json", *(["--at", at] if at else [])
        )
        assert json.loads(run.stdout) == await gm.query("view", {"at": at})


def test_replay_tells_the_story_as_it_stood(files):
    undone = campaign().at["undone"]
    then, now = (rollbook("replay", files / "gm.jsonl", *at).stdout for at in (["--at", undone], []))
    assert f"#{undone}  Vera Okafor takes 3 damage" in then and "Vera Okafor: 8 of 11 health" in then
    assert f"#{undone}  [struck by #{undone + 1}] Vera Okafor takes 3 damage" in now
    assert "player's export" in mistake_of(rollbook("replay", files / "ann.jsonl"))
    assert "no commit #999" in mistake_of(rollbook("replay", files / "gm.jsonl", "--at", 999))


def test_a_report_is_player_safe_when_asked_and_never_half_written(files):
    page = files / "page.html"
    assert (
        rollbook("report", files / "gm.jsonl", "--out", page, "--player-safe", "--session", 1).returncode == 0
    )
    safe = page.read_text()
    assert "Ambush in the hangar" in safe and SECRET not in safe and ANNS not in safe
    assert "no game session 9" in mistake_of(
        rollbook("report", files / "gm.jsonl", "--out", page, "--session", 9)
    )
    assert "another file" in mistake_of(rollbook("report", files / "gm.jsonl", "--out", files / "gm.jsonl"))
    assert page.read_text() == safe
    assert sorted(each.name for each in files.iterdir()) == ["ann.jsonl", "gm.jsonl", "page.html"]


async def test_a_table_goes_out_to_a_file_and_comes_back(server, tmp_path):
    async def run(*args, **options):
        return await asyncio.to_thread(rollbook, *args, "--url", server.url, **options)

    gm, out = await server.table(demo=True), tmp_path / "game.jsonl"
    assert (await run("export", "--token", gm.token, "--out", out)).returncode == 0
    whole = out.read_bytes()
    assert "Ask the GM" in mistake_of(await run("export", "--token", "wrong", "--out", out))
    assert (list(tmp_path.iterdir()), out.read_bytes()) == ([out], whole)
    assert "ROLLBOOK_HOST_KEY" in mistake_of(
        await run("import", out, "--data", tmp_path, env={"ROLLBOOK_HOST_KEY": ""})
    )
    made = json.loads((await run("import", out, "--json", env={"ROLLBOOK_HOST_KEY": HOST_KEY})).stdout)
    copy = await server.join(made["token"])
    assert (copy.table, copy.view) == (made["table"], gm.view)
