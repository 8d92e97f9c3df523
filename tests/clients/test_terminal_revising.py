"""Changing the past from the terminal."""

import pytest

from rollbook_clients.terminal.completion import completions
from rollbook_server.tables import progress
from support.servers import in_step
from support.terminals import terminal_at


@pytest.fixture
async def gm(server):
    terminal = await terminal_at(server, await server.table(demo=True))
    await terminal.type("/encounter.end")
    await terminal.type("/npc.add name=Ogre health=60")
    return terminal


def health(terminal, name="Ogre"):
    return terminal.client.view["characters"][terminal.id_of(name)]["sheet"]["health"]


async def entered(terminal, *lines):
    """Their numbers."""
    seqs = []
    for line in lines:
        await terminal.type(line)
        seqs.append(terminal.client.seq)
    return seqs


async def test_several_edits_are_previewed_with_the_summary_first_and_printed_as_one_entry(gm):
    a, b, c, d = await entered(gm, *(f"/damage Ogre {amount}" for amount in (1, 2, 4, 8)))
    edits = f"strike #{a}; change {b} amount=20; insert before {c} heal Ogre 5; move {d} before {b}"
    preview = await gm.type(f"/revise {edits}; because the map; and the notes")
    assert preview.startswith("Ogre: 45 → 33 health.")
    assert (gm.client.seq, health(gm)) == (d, 45)

    printed = (await gm.type("/confirm")).splitlines()
    assert health(gm) == 33
    assert gm.client.seq > d + 3
    assert len(printed) == 2
    assert printed[0].startswith(f"#{gm.client.seq}")
    assert "Ogre: 45 → 33 health." in printed[0]
    assert printed[1].endswith("Reason: the map; and the notes")
    assert "No change to the past is waiting" in await gm.mistype("/confirm")

    await entered(gm, f"/revise restore {a}", "/confirm")
    assert health(gm) == 32


async def test_a_player_gets_one_line_and_may_not_revise(server, gm):
    link = await gm.client.query("seat.link", {"seat": gm.id_of("Player One")})
    player = await terminal_at(server, await server.join(link["token"]))
    first, *_ = await entered(gm, *["/damage Vera 1"] * 3)
    await in_step(gm.client, player.client)
    assert "Only the GM" in await player.mistype(f"/revise strike {first}")
    await player.session.caught_up()
    player.shown.clear()
    await entered(gm, f"/revise change {first} amount=2", "/confirm")
    await in_step(gm.client, player.client)
    await player.session.caught_up()
    (line,) = player.shown
    assert "The past has changed. Vera Okafor: health 8 → 7" in line


async def test_an_undo_with_dependents_is_still_refused_but_offers_to_keep_them(gm):
    first, second, _ = await entered(gm, "/damage Ogre 1", "/damage Ogre 2", "/damage Ogre 4")
    gm.shown.clear()
    assert "/confirm keeps it" in await gm.mistype(f"/undo {first}")
    assert gm.shown[0].startswith("Ogre: 53 → 54 health.")
    await gm.type("/confirm")
    assert health(gm) == 54
    await gm.type(f"/undo {second} with_dependents=yes")
    assert health(gm) == 60


async def test_a_preview_that_play_has_overtaken_is_shown_again(gm):
    (first,) = await entered(gm, "/damage Ogre 1")
    await entered(gm, f"/revise change {first} amount=5", "/heal Ogre 3")
    gm.shown.clear()
    assert "The game has moved on" in await gm.mistype("/confirm")
    assert gm.shown[0].startswith("Ogre: 60 → 58 health.")
    await gm.type("/confirm")
    assert health(gm) == 58


async def test_force_keeps_an_entry_that_would_be_dropped(gm):
    award, spend = await entered(gm, "/xp.award Vera 500", "/xp.spend Vera attribute=MS")
    assert f"/force {spend} keeps it" in await gm.type(f"/revise strike {award}")
    assert "Drops" not in await gm.type(f"/force {spend}")
    assert "can no longer happen" not in await gm.type("/confirm")


async def test_a_character_is_made_again_from_a_file(gm, tmp_path):
    file = tmp_path / "twin.toml"
    text = (await gm.client.query("character.file", {"character": gm.id_of("Vera Okafor")}))["text"]
    file.write_text(text.replace("Vera Okafor", "Twin"))
    (made,) = await entered(gm, f"/load {file}")
    twin = gm.id_of("Twin")
    file.write_text(text.replace("Vera Okafor", "Double"))
    await entered(gm, f"/revise change {made} from {file}", "/confirm")
    assert gm.id_of("Double") == twin


async def test_an_edit_that_is_not_understood_says_what_would_work(gm):
    (seq,) = await entered(gm, "/damage Ogre 1")
    for edit, hint in (
        ("", "/help revise"),
        ("erase 3", "erase is not strike, restore"),
        ("move 3", "move 30 before 12"),
        ("strike it", "numbers of entries"),
        (f"change {seq} 5", "key=value"),
        (f"change {seq} amout=5", "amount"),
        (f"change {seq} from a.toml", "that entry is damage"),
        ("change 9999 amount=5", "#9999 is not an entry"),
        (f"insert before {seq} dance", "no dance command"),
    ):
        assert hint in await gm.mistype(f"/revise {edit}")


async def test_long_work_reports_its_progress(gm, monkeypatch):
    first, *_ = await entered(gm, *["/damage Ogre 1"] * 10)
    monkeypatch.setattr(progress, "EVERY_S", 0)
    await gm.type(f"/revise strike {first}")
    assert 2 <= len(gm.complaints) <= 5
    assert all(line.startswith("Working: ") for line in gm.complaints)


async def test_tab_completes_edits_and_what_is_inserted(gm):
    context = gm.session.context
    assert list(completions("/revise strike 3; ins", context)) == [("insert", 3)]
    assert list(completions("/revise insert before 3 damage Og", context)) == [("Ogre", 2)]
