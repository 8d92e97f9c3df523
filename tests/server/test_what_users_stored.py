"""What users stored with each release opens whole. These fixtures are never written again."""

import json
import lzma
import subprocess
import tomllib

import pytest

from rollbook_clients.client import Host
from support.exports import downloaded, lines_in, uploaded
from support.recorded import FIXTURES, holds
from support.servers import running_server
from support.tables import MemoryTable

V1 = FIXTURES / "v1"
SYSTEMS = ["higher-power", "fallout"]


async def test_a_data_folder_opens_with_its_key_links_command_ids_and_history(tmp_path):
    subprocess.run(["tar", "-xzf", V1 / "data-folder.tar.gz", "-C", tmp_path], check=True)
    then = json.loads((V1 / "data-folder.json").read_text())

    async with running_server(data=tmp_path, host_key=None) as server:
        async with Host(server.url, then["host_key"]) as host:
            assert [each["system"] for each in (await host.call("tables.list"))["tables"]] == SYSTEMS
        for table in then["tables"]:
            gm = await server.join(table["token"])

            def health(gm=gm):
                return {each["name"]: each["sheet"]["health"] for each in gm.view["characters"].values()}

            assert (gm.seq, gm.hash, health()) == (table["seq"], table["hash"], table["health"])
            assert list(await gm.send("roll", {"dice": "3d6 luck"}, id="frozen")) == table["roll"]
            await gm.command("redo")  # of 3 damage
            assert sum(health().values()) == sum(table["health"].values()) - 3


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_character_file_comes_back_out_as_it_went_in(system):
    gm, text = MemoryTable(system).gm, (V1 / f"{system}.character.toml").read_text()
    character = gm("character.create", text=text)["character"]
    assert holds(gm.ask("character.file", character=character)["sheet"], tomllib.loads(text))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_pack_defines_each_of_its_entries(system):
    gm, text = MemoryTable(system).gm, (V1 / f"{system}.pack.toml").read_text()
    gm("pack.load", text=text)
    shelves = {name: entries for name, entries in tomllib.loads(text).items() if isinstance(entries, list)}
    assert {name: list(marks) for name, marks in gm.view["homebrew"].items()} == {
        name: [entry["name"] for entry in entries] for name, entries in shelves.items()
    }


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/*.jsonl.xz")), ids=lambda path: path.name)
async def test_an_export_with_revisions_maps_pages_or_pictures_is_imported_whole(server, path):
    """test_snapshot_versions.py pins the states that these games pass through."""
    frozen = lzma.decompress(path.read_bytes())
    gm = await uploaded(server, frozen)
    again = lines_in(await downloaded(gm))
    assert all(line in again for line in lines_in(frozen)[1:-1])
    assert (await gm.query("log", {"search": "begins here, as an import"}))["commits"][-1]["seq"] == gm.seq
