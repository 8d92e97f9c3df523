"""`rollbook play`, `tables` and `invite`, as programs."""

import fcntl
import json
import os
import pty
import select
import shutil
import struct
import subprocess
import termios
import time

import pytest

from support.party import VERA
from support.servers import ROLLBOOK, ServerProcess, rollbook
from support.stores import free_port

NO_KEY = {"ROLLBOOK_HOST_KEY": ""}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A server with a key of its own making."""
    with ServerProcess(tmp_path_factory.mktemp("data"), env=NO_KEY) as server:
        yield server


def as_host(server, *args):
    return rollbook(*args, "--url", server.url, "--data", server.data, stdin="", env=NO_KEY)


@pytest.fixture
def link(served, request):
    return as_host(served, "tables", "new", request.node.name[:80], "--demo").stdout.strip()


def failed_with(run, words):
    assert run.returncode == 1
    assert words in run.stderr
    assert "Traceback" not in run.stderr


def test_a_host_makes_lists_links_and_deletes_tables(served):
    made = json.loads(as_host(served, "tables", "new", "O'Flynn & Sons", "--json").stdout)
    assert made["link"] == f"{served.http}/#token={made['token']}"
    assert "O'Flynn & Sons" in as_host(served, "tables", "list").stdout
    assert as_host(served, "tables", "link", "o'flynn & sons").stdout.strip() == made["link"]
    fresh = as_host(served, "tables", "link", made["table"], "--reissue").stdout.strip()
    failed_with(rollbook("play", "--url", made["link"], stdin=""), "does not open any seat")
    failed_with(as_host(served, "tables", "delete", made["table"]), "--yes")
    assert rollbook("play", "--url", fresh, stdin="").returncode == 0
    assert as_host(served, "tables", "delete", made["table"], "--yes").returncode == 0
    assert made["table"] not in as_host(served, "tables", "list", "--json").stdout


def test_tables_of_one_name_are_never_guessed_between(served):
    ids = [json.loads(as_host(served, "tables", "new", "Twin", "--json").stdout)["table"] for _ in range(2)]
    failed_with(as_host(served, "tables", "delete", "Twin", "--yes"), f"{ids[0]} or {ids[1]}")


def test_a_table_is_renamed_by_the_host_or_at_the_terminal(served, link):
    table = link.partition("#token=")[2].partition(".")[0]
    assert "now called Vault 13" in as_host(served, "tables", "rename", table, "Vault 13").stdout
    assert "now called Vault 15" in rollbook("play", "--url", link, stdin="/table.rename Vault 15").stdout
    bea = rollbook("invite", "Bea", "--role", "gm", "--token", link).stdout
    assert as_host(served, "tables", "link", "vault 15", "--gm", "bea").stdout == bea


def test_a_missing_or_wrong_key_is_one_message(served, tmp_path):
    listing = ("tables", "list", "--url", served.url, "--data", tmp_path)
    failed_with(rollbook(*listing, env=NO_KEY), "There is no host key in")
    failed_with(rollbook(*listing, "--key", "wrong"), "key")


def test_an_invitation_is_a_link_and_a_qr_code_and_can_be_shown_again(served, link):
    first = rollbook("invite", "Cleo", "--role", "Spectator", "--token", link, "--qr")
    assert "█" in first.stderr
    assert "Cleo (spectator, here)" in rollbook("play", "--url", first.stdout, stdin="/who").stdout
    table = link.partition("#token=")[2].partition(".")[0]
    assert as_host(served, "invite", "cleo", "--table", table).stdout == first.stdout
    failed_with(rollbook("invite", "Eve", "--token", first.stdout), "GM")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_piped_script_runs_in_order_however_it_was_saved(link, encoding):
    script = "/me bows\r\n\r\n/nope\r\nZoë says hi\r\n/r 1d1+1".encode(encoding)
    run = subprocess.run(
        [*ROLLBOOK, "play", "--url", link, "--backlog", "0"], input=script, capture_output=True
    )
    assert run.returncode == 0
    printed = [line[6:] for line in run.stdout.decode().splitlines()]
    assert printed[:2] == ["GM bows", "GM: Zoë says hi"]
    assert printed[2].startswith("GM rolls 1d1+1: 2")
    assert run.stderr.decode().startswith("There is no command /nope")


def test_strict_stops_at_the_first_refusal(link):
    run = rollbook("play", "--url", link, "--strict", stdin="one\n/r 1d0\ntwo\n")
    assert (run.returncode, "GM: one" in run.stdout, "GM: two" in run.stdout) == (1, True, False)


def test_no_server_and_no_token_are_failures(served):
    failed_with(rollbook("play", "--url", f"ws://127.0.0.1:{free_port()}/ws", "--token", "t"), "Cannot reach")
    failed_with(rollbook("play", "--url", served.url), "--token")
    failed_with(rollbook("play", "--url", f"{served.http}/#token=a", "--token", "b"), "different seats")
    failed_with(rollbook("play", "--url", "ftp://den", "--token", "t"), "is not an address")


def test_losing_the_seat_ends_it_although_the_input_is_still_open(link):
    seat = rollbook("invite", "Ann", "--token", link).stdout
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*ROLLBOOK, "play", "--url", seat], text=True, **pipes) as playing:
        assert playing.stdout.readline()
        rollbook("play", "--url", link, stdin="/seat.revoke Ann")
        assert playing.wait(60) == 1
        assert playing.stderr.read().count("\n") == 1


def test_it_says_so_and_goes_on_when_the_server_comes_back_from_an_older_copy(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with ServerProcess(data, env=NO_KEY) as server:
        link = as_host(server, "tables", "new", "Old").stdout
        shutil.copytree(data, copy)
        with subprocess.Popen(
            [*ROLLBOOK, "play", "--url", link, "--backlog", "0"], text=True, **pipes
        ) as playing:
            print("one\ntwo", file=playing.stdin, flush=True)
            assert [playing.stdout.readline()[:2] for _ in range(2)] == ["#2", "#3"]
            server.stop()
            shutil.rmtree(data)
            copy.rename(data)
            server.start()
            printed, complaints = playing.communicate("three\n", timeout=60)
    assert (playing.returncode, printed) == (0, "#2    GM: three\n")
    assert "has lost commits" in complaints


def test_at_a_terminal_it_completes_recalls_and_stays_harmless(link):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 120, 0, 0))
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}

    def press(keys, awaited):
        os.write(ours, keys)
        shown, deadline = b"", time.monotonic() + 60
        while awaited not in shown:
            assert time.monotonic() < deadline, shown
            shown += os.read(ours, 65536) if select.select([ours], [], [], 0.1)[0] else b""
        return shown

    playing = subprocess.Popen([*ROLLBOOK, "play", "--url", link], stdin=theirs, stdout=theirs, env=env)
    try:
        press(b"", b"Okafor>")
        press(b"/check Pilot Ai\t", b"rplane")
        press(b"\r", b"rolls Pilot Airplane")
        rollbook("play", "--url", link, stdin="\x1b]0;title\x07 marker")
        assert b"\x1b]" not in press(b"", b"marker")
        press(b"\x1b[A", b"/check")
        press(b"\r", b"rolls Pilot Airplane")
        os.write(ours, b"/quit\r")
        assert playing.wait(60) == 0
    finally:
        playing.kill()
        os.close(ours)
        os.close(theirs)


def test_a_name_that_the_locale_cannot_print_is_escaped(tmp_path):
    file = tmp_path / "zoe.json"
    file.write_text(json.dumps({"system": "higher-power", **VERA, "name": "Zoë"}))
    printed = rollbook("sheet", file, env={"PYTHONIOENCODING": "ascii"})
    assert printed.returncode == 0 and "Zo\\xeb" in printed.stdout
