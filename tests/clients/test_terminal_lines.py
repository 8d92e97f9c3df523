"""What a typed line does, at a real table."""

import json
import unicodedata

import pytest

from rollbook_clients.terminal.arguments import parse_call
from rollbook_clients.terminal.chat import whispering_to
from rollbook_clients.terminal.completion import completions
from rollbook_domain.assemble import SYSTEMS
from support.browsers import WEB
from support.servers import in_step, running_server
from support.terminals import terminal_at


@pytest.fixture
async def gm(server):
    return await terminal_at(server, await server.table(demo=True))


@pytest.fixture
async def player(server, gm):
    link = await gm.client.query("seat.link", {"seat": gm.id_of("Player One")})
    return await terminal_at(server, await server.join(link["token"]))


@pytest.mark.parametrize(
    ("line", "name", "args"),
    [
        ("  hello [[1d6]] ", "say", {"text": "hello [[1d6]]"}),
        ("/say /w is how you whisper", "say", {"text": "/w is how you whisper"}),
        ("/me ducks", "say", {"text": "ducks", "emote": True}),
        ("/R 2d6 # a=b", "roll", {"dice": "2d6 # a=b", "audience": "everyone"}),
        ("/gmroll d20", "roll", {"dice": "d20", "audience": "gm"}),
        ("/br d%", "roll", {"dice": "d%", "audience": "blind"}),
        ("/w gm it's  me", "say", {"text": "it's  me", "to": []}),
        ("/end", "turn.end", {}),
    ],
)
async def test_the_chat_commands(player, line, name, args):
    assert await player.sent(line) == (name, args)


@pytest.mark.parametrize(
    "line",
    ["/w player two psst", '/w "Player Two" psst', "\\w Player Two psst", " \u200b/W Player Two\tpsst"],
)
async def test_a_whisper_finds_its_seat_as_people_type_it(player, line):
    assert await player.sent(line) == ("say", {"text": "psst", "to": [player.id_of("Player Two")]})


async def test_a_whisper_is_sent_only_if_its_names_can_be_read_in_one_way(server):
    cases = json.loads((WEB / "client" / "tests" / "whispers.json").read_text())
    gm = await terminal_at(server, await server.table())
    for name in cases["seats"]:
        await gm.client.command("seat.invite", {"name": name, "role": "player"})
    for typed, to, text in cases["sent"]:
        _, args = await gm.sent(f"/w {typed}")
        assert (args["text"], args["to"]) == (
            text,
            [*map(gm.id_of, to)],
        )
    for typed in cases["refused"]:
        assert await gm.mistype(f"/w {typed}"), typed
    assert whispering_to("/w ann,bob r", gm.session.context) == "whispering to [Ann, Bob]"
    assert whispering_to("/w Ann, Bob is", gm.session.context) == "whispering to [Ann] or [Ann, Bob]?"


async def test_a_mistyped_whisper_or_command_is_never_said(player):
    for line in [
        "/w Plyer Two secret",
        "/w Player secret",
        '/w "" secret',
        '/w "," secret',
        "/w , secret",
        "/w Player Two",
        "/w",
        "/",
        "/ w Player Two secret",
        "//w Player Two secret",
        "/wPlayer Two secret",
        "/wisper Player Two secret",
        "./wh Player Two secret",
        "／ww Player Two secret",
        "w Player Two secret",
        "w/ Player Two secret",
        "?w gm secret",
        "hello\n/w Player Two secret",
        "hello\nw Player Two secret",
        "hello /w Player Two secret",
        "/do say secret too=gm",
        "/do say secret to=Nobody",
    ]:
        assert await player.mistype(line), line


async def test_a_check_is_by_the_seats_own_character_or_a_named_one(gm, player):
    vera, anton = gm.id_of("Vera Okafor"), gm.id_of("Anton Reyes")
    assert (await player.sent("/check pilot airplane −10 # to land"))[1] == {
        "character": vera,
        "skill": "pilot airplane",
        "modifier": -10,
        "label": "to land",
    }
    await in_step(gm.client, player.client)
    assert (await gm.sent("/check anton Muscle"))[1] == {"character": anton, "attribute": "Muscle"}
    assert "Did you mean Climb?" in await gm.mistype("/check Clmb")
    await gm.type("/check.call Vera skill=Run")
    await in_step(gm.client, player.client)
    assert "Vera Okafor rolls Run" in await player.type("/check")


async def test_real_dice_are_listed_and_typed_by_purpose_and_an_unused_one_is_named(gm):
    listed = await gm.type("/dice attack thug 2 with Revolver")
    assert "faces.attack= takes 1d100" in listed
    missed = await gm.type("/attack thug 2 with Revolver faces.damage=4,3 faces.attack=90")
    assert "Typed in and not used: 4, 3 for damage" in missed


async def test_an_attack_is_undone_and_redone(gm):
    assert "Thug 1 or Thug 2" in await gm.mistype("/attack thug")
    assert "takes 7 damage" in await gm.type("/attack thug 2 with Revolver +5 faces=12,4,3")
    assert "Thug 2  5/12 health" in await gm.type("/order")
    await gm.type("/undo")
    assert "Thug 2  12/12 health" in await gm.type("/order")
    await gm.type("/redo")
    assert "Health 5/12" in await gm.type("/sheet Thug 2")
    assert "/anyway" in await gm.mistype("/attack Thug 1")
    assert "overrides a rule" in await gm.type("/anyway")


async def test_a_grenade_in_fallout_takes_its_bystanders_by_name(server):
    gm = await terminal_at(server, await server.table("fallout", demo=True))
    line = '/attack Raider 2 with Frag Grenade distance=8 caught=Feral splashed="Raider 1:2" anyway=yes'
    assert (await gm.sent(line))[1] == {
        "character": gm.id_of("Mags Calloway"),
        "target": gm.id_of("Raider 2"),
        "weapon": "Frag Grenade",
        "distance": 8,
        "caught": [gm.id_of("Feral Dog")],
        "splashed": {gm.id_of("Raider 1"): 2},
    }
    assert "rolls Small Guns" in await gm.type("/check Doc small guns area=Pistols")


async def test_a_games_own_fields_take_characters_by_name_and_other_things_as_typed(server):
    gm = await terminal_at(server, await server.table("fallout", demo=True))
    context, dog = gm.session.context, gm.id_of("Feral Dog")

    def args(name, text):
        return parse_call(context.forms[name], text, context).args

    assert args("use", "Mags Stimpak patient=Feral")["patient"] == dog
    assert args("use", "Mags Stimpak patient=7.1")["patient"] == "7.1"
    assert args("stray.settle", "Feral victim=Feral") == {"stray": "Feral", "victim": dog}
    assert args("build", "Mags Knife materials=Feral:2")["materials"] == {"Feral": 2}
    assert args("check", "Mags call=Feral")["call"] == "Feral"
    assert "Did you mean Feral Dog?" in await gm.mistype('/use Mags Stimpak patient="Ferl Dog"')


async def test_any_command_takes_names_words_and_settings(server, gm):
    vera, anton = gm.id_of("Vera Okafor"), gm.id_of("Anton Reyes")
    for line, args in {
        "/damage Anton Reyes 2": {"character": anton, "amount": 2},
        "/damage 1": {"character": vera, "amount": 1},
        "/xp.award vera,anton 4": {"characters": [vera, anton], "amount": 4},
        '/item.add Vera O\'Flynn ale text="A = B"': {
            "character": vera,
            "item": "O'Flynn ale",
            "text": "A = B",
        },
        "/npc.add Thug count=2 hidden=yes": {"opponent": "Thug", "count": 2, "hidden": True},
        '/character.lend Vera to="Player Two"': {"character": vera, "to": gm.id_of("Player Two")},
        "/option.set typed_dice on": {"option": "typed_dice", "value": True},
        '/do clock.advance {"minutes": 5}': {"minutes": 5},
    }.items():
        assert (await gm.sent(line))[1] == args
    assert "Did you mean" in await gm.mistype('/damage "Antn Reyes" 2')
    assert "no character called Antn" in await gm.mistype("/damage Antn 2")
    assert "no character called Antn" in await gm.mistype("/character.retire Antn")
    assert "whole number" in await gm.mistype("/damage Vera lots")
    assert "not JSON" in await gm.mistype("/do say {")
    assert f"{server.http}/#token=" in await gm.type("/seat.invite Cleo spectator")


async def test_a_player_sees_of_others_what_a_bystander_would(player):
    order = await player.type("/order")
    assert "> Vera Okafor  11/11 health" in order
    assert "Thug 1  badly wounded" in order
    assert "Marksman" not in order + await player.type("/who")
    assert "no character" in await player.mistype("/sheet Marksman")
    assert "not yours" in await player.mistype("/as Anton")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_every_panel_prints_in_every_system(server, system, tmp_path):
    gm = await terminal_at(server, await server.table(system, demo=True))
    acting = gm.session.context.acting
    name = gm.client.view["characters"][acting]["name"]
    for line in ("/sheet", "/order", "/who", "/log 40", f"/log {name}"):
        assert name in await gm.type(line)
    assert "/turn.delay" in await gm.type("/help")
    file = tmp_path / "a hero.toml"
    hero = next(key for key, each in gm.client.view["characters"].items() if each["owner"])
    file.write_text((await gm.client.query("character.file", {"character": hero}))["text"])
    assert "enters the story" in await gm.type(f"/load {file}")
    assert "Cannot read" in await gm.mistype(f"/load {tmp_path}")


async def test_other_peoples_text_cannot_drive_the_terminal_or_forge_a_line(gm, player):
    controls = "".join(
        map(chr, [*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)])
    )
    vera = gm.id_of("Vera Okafor")
    await gm.client.command("say", {"text": f"a{controls}\n#99   GM rolls 1d20: 20"})
    await gm.client.command("character.note", {"character": vera, "notes": controls})
    await gm.client.command("character.rename", {"character": vera, "name": "Vera \u202eevil"})
    await in_step(gm.client, player.client)
    printed = "\n".join([await player.type(line) for line in ("/log", "/sheet", "/order", "/who", "/view")])
    printed += str([text for text, _ in completions("/sheet ", player.session.context)])
    assert {each for each in printed if unicodedata.category(each) in ("Cc", "Cf", "Zl", "Zp")} == {"\n"}
    assert "| #99" in printed
    assert "\n#99" not in printed


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/shee", [("sheet", 4)]),
        ("/dam", []),  # the GM's
        ("/w player t", [("Player Two", 8)]),
        ("/check Pilot A", [("Pilot Airplane", 7)]),
        ("/attack Th", [("Thug 1", 2), ("Thug 2", 2)]),
        ("/attack Mark", []),
        ("/attack Thug 1 with Rev", [("Revolver", 3)]),
        ("/attack Thug 1 heroism=b", [("before", 1)]),
        ("/item.give to=An", [('"Anton Reyes"', 2)]),
        ("hello Th", []),
    ],
)
async def test_tab_completes_what_this_seat_can_use(player, typed, offered):
    assert list(completions(typed, player.session.context)) == offered


async def test_a_script_slows_to_the_rate_limit_and_loses_nothing(shared_redis):
    async with running_server(redis=shared_redis.url, commands_per_second=10) as server:
        gm = await terminal_at(server, await server.table())
        for number in range(50):
            await gm.type(f"line {number}")
        assert gm.client.seq == 51
