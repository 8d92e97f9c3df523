"""The TypeScript client as its users get it: packed, and installed outside the checkout."""

import json
import os
import re
import shutil
import subprocess

import pytest

from support.browsers import WEB, Remote
from support.public_surface import released
from support.servers import HOST_KEY, ServerProcess

TYPED = """
import { type ArgsOf, genericSheet, join, playing } from "rollbook-client";
const table = await join("ws://127.0.0.1/ws", "token");
export const total: number | undefined = (await table.command("roll", { dice: "1d6" })).total;
// @ts-expect-error: a roll has no such argument
table.command("roll", { die: "1d6" });

// As release 0.1 typed them, whatever games have come since.
const character = table.view.characters.vera;
export const released = [character?.sheet?.skills, character?.sheet?.attributes, table.view.board];
export const against: ArgsOf<"check">["target"] = 50;
export const numeric: number | null | undefined = ({} as ArgsOf<"check">).target;
export const roll: number | undefined = (await table.command("check", { character: "", skill: "Run" })).roll;

const d20 = playing(table, "d20");
const checked = await d20.command("check", { character: "", field: "Lore" });
export const outcome: string | undefined = checked.outcome;
export const might = character && genericSheet(character)?.values.Might;
// @ts-expect-error: that is Higher Power's argument
d20.command("check", { character: "", heroism: "before" });
"""


def run(*command, cwd, env=None):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True, timeout=240
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    if not (shutil.which("npm") and (WEB / "node_modules").exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This needs npm, and `npm ci` in clients/web")
    # Packed from a copy, since packing builds into the package's folder.
    web, project = tmp_path_factory.mktemp("web"), tmp_path_factory.mktemp("project")
    shutil.copytree(WEB / "client", web / "client")
    shutil.copy(WEB / "tsconfig.json", web)
    (web / "node_modules").symlink_to(WEB / "node_modules")
    run("npm", "pack", "--pack-destination", project, cwd=web / "client")
    (project / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--no-audit", "--prefer-offline", *project.glob("*.tgz"), cwd=project)
    shutil.copytree(WEB / "client" / "tests", project, dirs_exist_ok=True)
    return project


def test_it_plays_through_a_killed_server_with_nothing_lost_or_doubled(project, tmp_path):
    with ServerProcess(tmp_path) as server:
        command = ["node", "restart.mjs", server.url, HOST_KEY]
        with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as bot:
            try:
                assert bot.stdout.readline() == "restart\n"
                server.kill()
                server.start()
                found = json.loads(bot.stdout.readline())
                assert bot.wait(30) == 0  # closing left nothing running
            finally:
                bot.kill()

        gm, rolls, after = Remote(server, found["token"]), [], found["first"]
        while after is not None:
            page = gm.query("log", {"after": after, "kinds": ["RollMade"]})
            rolls += [commit["command"]["args"]["dice"] for commit in page["commits"]]
            after = page.get("next")
        assert rolls == [f"1d20 # {number}" for number in range(found["count"])]
        assert found["heard"] == list(range(found["first"] + 1, found["tables"][0]["seq"] + 1))
        assert found["kept"] == found["fresh"]
        assert found["refused"] == "forbidden"

        example = re.search(r"```js\n(.*?)```", (WEB / "client" / "README.md").read_text(), re.S)[1]
        (project / "example.mjs").write_text(example)
        env = {"ROLLBOOK_URL": server.url, "ROLLBOOK_TOKEN": gm.token}
        assert re.fullmatch(r"Node: rolled \d+\n", run("node", "example.mjs", cwd=project, env=env))


@pytest.mark.parametrize("tests", ["connection.test.mjs", "chat.test.mjs", "maps.test.mjs"])
def test_its_own_tests_pass(project, tests):
    run("node", "--test", tests, cwd=project)


def test_its_types_check_a_users_code(project):
    (project / "typed.ts").write_text(TYPED)
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    run(WEB / "node_modules" / ".bin" / "tsc", *flags, "typed.ts", cwd=project)


def test_it_exports_every_name_that_was_released(project):
    exports = [line.split() for line in sorted(released("typescript-client"))]
    names = ", ".join(name if kind == "value" else f"type {name}" for kind, name in exports)
    values = ", ".join(name for kind, name in exports if kind == "value")
    (project / "names.ts").write_text(f'export {{ {names} }} from "rollbook-client";')
    (project / "names.mjs").write_text(f'export {{ {values} }} from "rollbook-client";')
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    run(WEB / "node_modules" / ".bin" / "tsc", *flags, "names.ts", cwd=project)
    run("node", "names.mjs", cwd=project)
