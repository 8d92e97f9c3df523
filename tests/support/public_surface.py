"""What Rollbook shows to other programs, observed as sets of one-line facts.

Run as a program, it records a release: see docs/compatibility.md.
"""

import asyncio
import inspect
import json
import os
import re
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import contextmanager, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import NotRequired, get_origin, get_type_hints, is_typeddict
from unittest.mock import patch

import typer
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

import rollbook_clients.cli
import rollbook_clients.client
from rollbook_clients.client import Client, Refused, commands, view
from support.servers import HOST_KEY, ServerProcess, rollbook
from support.stores import free_port

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHECKOUT = Path(rollbook_clients.__file__).parents[2]
HTTP_PATHS = (
    *("/", "/index.html", "/app.js", "/app.css", "/icon.svg", "/healthz", "/schema.json", "/owlbear/"),
    *(f"/owlbear/{file}" for file in ("index.html", "manifest.json", "app.js", "app.css", "action.svg")),
    "/overlay/",
    "/?seat=table.seat",
)


def released(area):
    """The facts of every recorded release."""
    files = list(FIXTURES.glob(f"public/*/{area}.txt"))
    assert files, f"No release has {area}.txt"
    return {line for file in files for line in file.read_text().splitlines()}


@contextmanager
def observed_server(folder):
    metrics_port = free_port()
    with ServerProcess(folder, "--metrics-port", str(metrics_port)) as server:
        server.metrics_port = metrics_port
        yield server


def python_client(server):
    package = rollbook_clients.client
    for name in package.__all__:
        if inspect.isfunction(exported := getattr(package, name)):
            yield name
            yield from _signature_facts(name, exported, is_method=False)
        else:
            yield from _class_facts(name, exported)
    for name, cls in vars(view).items():
        if is_typeddict(cls):
            yield from _class_facts(f"view.{name}", cls)
    yield from (f"commands.{name}" for name, cls in vars(commands).items() if is_typeddict(cls))

    async def instances():
        async with Client(server.url, await server.create()) as client:
            try:
                await client.query("no.such.query")
            except Refused as refusal:
                return {"Client": client, "Refused": refusal}

    for name, instance in asyncio.run(instances()).items():
        yield from (
            f"{name}().{each}"
            for each in dir(instance)
            if each[0] != "_" and not hasattr(type(instance), each)
        )


def _class_facts(name, cls):
    yield name
    if is_typeddict(cls):
        for key, hint in get_type_hints(cls, include_extras=True).items():
            yield f"{name}[{key}]"
            if get_origin(hint) is not NotRequired:
                yield f"{name}[{key}] is always there"
        return
    yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-1] if base.__name__[0] != "_")
    yield from (f"{name}[{index}] is {field}" for index, field in enumerate(getattr(cls, "_fields", ())))
    for member in dir(cls):
        method = getattr(cls, member)
        public = member[0] != "_" or member in ("__init__", "__aenter__", "__aexit__")
        if public and inspect.isfunction(method):
            yield from _signature_facts(f"{name}.{member}", method)


def _signature_facts(name, function, *, is_method=True):
    parameters = list(inspect.signature(function).parameters.values())[1 if is_method else 0 :]
    parameters = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    required = [each.name for each in parameters if each.default is each.empty]
    yield f"{name} is {'async' if inspect.iscoroutinefunction(function) else 'not async'}"
    yield f"{name} requires exactly ({', '.join(required)})"
    if function.__code__.co_flags & inspect.CO_VARARGS:
        yield f"{name} takes any number of arguments"
    for position, each in enumerate(parameters, 1):
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name} takes {each.name}="
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} in position {position}"
        if each.default is not each.empty and not callable(each.default):
            yield f"{name} defaults {each.name} to {each.default!r}"


def typescript_client():
    """Read from the source, for recording. The test imports the names from the packed client."""
    source = CHECKOUT / "clients/web/client/src"
    for only_types, names in re.findall(r"export (type )?\{(.*?)\}", (source / "index.ts").read_text(), re.S):
        for name in filter(None, map(str.strip, names.split(","))):
            yield f"{'type' if only_types or name.startswith('type ') else 'value'} {name.split()[-1]}"
    for name in re.findall(r"^export (?:interface|type) (\w+)", (source / "protocol.ts").read_text(), re.M):
        yield f"type {name}"


def _commands():
    """Each subcommand's words, and its context as the command line's parser makes it."""
    with patch.object(sys, "argv", ["rollbook", "--help"]), redirect_stdout(StringIO()), suppress(SystemExit):
        rollbook_clients.cli.main()

    def below(words, command, parent):
        context = command.context_class(command, parent, words[-1], **command.context_settings)
        yield " ".join(words), context
        for name, child in getattr(command, "commands", {}).items():
            yield from below([*words, name], child, context)

    return below(["rollbook"], typer.main.get_command(sys.modules["rollbook_clients.cli.app"].app), None)


def command_line():
    for words, context in _commands():
        parameters = context.command.params
        arguments = [each for each in parameters if each.param_type_name == "argument"]
        needed = [each.opts[0] for each in parameters if each.required and each not in arguments]
        count = sum(each.required for each in arguments)
        yield f"{words} requires exactly {count} arguments and the flags {needed}"
        yield from (f"{words} takes argument {position}" for position in range(1, len(arguments) + 1))
        for option in (each for each in parameters if each not in arguments):
            for flag in (*option.opts, *option.secondary_opts):
                yield f"{words} {flag}{'' if option.is_flag else ' VALUE'}"
                if listed := re.search(r"[\w-]+(\|[\w-]+)+", option.get_help_record(context)[0]):
                    yield from (f"{words} {flag} {choice}" for choice in listed[0].split("|"))
                if option.multiple:
                    yield f"{words} {flag} is repeatable"
                if isinstance(option.default, int | str) and not option.is_flag:
                    yield f"{words} {flag} defaults to {option.default}"


def environment(server):
    for words, context in _commands():
        for option in context.command.params:
            variable = option.envvar or f"ROLLBOOK_{option.opts[0].lstrip('-').upper().replace('-', '_')}"
            with patch.dict(os.environ, {variable: "set"}, clear=True):
                if option.resolve_envvar_value(context) == "set":
                    yield f"{variable} sets {words} {option.opts[0]}"
    # No flag stands for these two. The server was given its key in ROLLBOOK_HOST_KEY.
    env = {"ROLLBOOK_PORT": str(server.port), "ROLLBOOK_URL": ""}
    if rollbook("tables", "list", "--key", HOST_KEY, env=env).returncode == 0:
        yield "ROLLBOOK_HOST_KEY sets the server's host key"
        yield "ROLLBOOK_PORT sets the port of the default --url"


def command_results(server, folder):
    """Exit codes, and the keys and types of what --json prints."""
    facts = []

    def run(case, *args, depth=0, stdin=""):
        env = {"ROLLBOOK_URL": server.url, "ROLLBOOK_HOST_KEY": HOST_KEY}
        done = rollbook(*args, *["--json"] * bool(depth), stdin=stdin, env=env)
        facts.append(
            f"{case}: exits with {done.returncode}{' and a traceback' * ('Traceback' in done.stderr)}"
        )
        if not depth or done.returncode:
            return {}
        printed = json.loads(done.stdout)
        facts.extend(f"{case}: {fact}" for fact in _shape("$", printed, depth))
        return printed

    stored, export, damaged = FIXTURES / "v1", folder / "export.jsonl", folder / "damaged.jsonl"
    damaged.write_text("".join((stored / "fallout.jsonl").read_text().splitlines(True)[:-2]))
    token = run("tables new", "tables", "new", "Public", depth=1).get("token", "")
    run("tables list", "tables", "list", depth=2)
    run("tables link", "tables", "link", "Public", depth=1)
    run("invite", "invite", "Ann", "--table", "Public", depth=1)
    run("invite, seated already", "invite", "Ann", "--table", "Public", depth=1)
    run("play, a refused line", "play", "--token", token, stdin="/r 1d0\n")
    run("play --strict, a refused line", "play", "--token", token, "--strict", stdin="/r 1d0\n")
    run("play, a wrong token", "play", "--token", "wrong")
    run("export", "export", "--token", token, "--out", export)
    run("import", "import", export, "--name", "Copy", depth=1)
    run("import, a damaged export", "import", damaged)
    run("verify", "verify", stored / "fallout.jsonl", depth=2)
    run("verify, a damaged export", "verify", damaged)
    run("replay", "replay", stored / "fallout.jsonl", depth=1)  # a View, which the schema holds in full
    run("report", "report", export, "--out", folder / "report.html")
    for system in ("fallout", "higher-power"):
        pack, character = stored / f"{system}.pack.toml", stored / f"{system}.character.toml"
        run(f"sheet, {system}", "sheet", character, "--pack", pack, depth=1)
    run("sheet, no such file", "sheet", folder / "absent.toml")
    run("game check", "game", "check", FIXTURES / "game-files" / "d20.toml")
    run("game check, no such file", "game", "check", folder / "absent.toml")
    demo = asyncio.run(server.create("fallout", demo=True))
    rollbook("export", "--url", server.url, "--token", demo, "--out", folder / "fight.jsonl")
    run("simulate", "simulate", folder / "fight.jsonl", "--fights", 2, depth=1)
    run("tables delete, unconfirmed", "tables", "delete", "Public")
    run("tables delete --yes", "tables", "delete", "Public", "--yes")
    run("tables list, a wrong key", "tables", "list", "--key", "wrong")
    run("serve, a port in use", "serve", "--port", server.port, "--data", folder / "second")
    run("an unknown flag", "verify", "--no-such-flag")
    with ServerProcess(folder / "third") as stopped:
        pass
    return [*facts, f"serve, stopped by SIGTERM: exits with {stopped.process.returncode}"]


def _shape(path, value, depth):
    yield f"{path} is there"
    if value is not None:
        yield f"{path} is {type(value).__name__}"
    if depth and isinstance(value, dict):
        for key, each in value.items():
            yield from _shape(f"{path}.{key}", each, depth - 1)
    elif depth and isinstance(value, list):
        for each in value:
            yield from _shape(f"{path}[]", each, depth - 1)


def http_paths(server):
    for path in HTTP_PATHS:
        with suppress(urllib.error.HTTPError), urllib.request.urlopen(server.http + path) as response:
            yield f"GET {path}"
            if (kind := response.headers.get_content_type()) in ("text/html", "application/json"):
                yield f"GET {path} is {kind}"
            if response.headers["Access-Control-Allow-Origin"] == "*":
                yield f"GET {path} is open to any origin"
    for subprotocol in ("rollbook.v1.json", "rollbook.v1.msgpack"):
        with connect(server.url, subprotocols=[subprotocol]) as socket:
            yield f"websocket /ws speaks {socket.subprotocol}"


def metrics(server):
    """Rollbook's own, from /metrics. Those of the process are the library's, and vary by platform."""
    with urllib.request.urlopen(f"http://127.0.0.1:{server.metrics_port}/metrics") as response:
        families = text_string_to_metric_families(response.read().decode())
    for family in (each for each in families if each.name.startswith("rollbook_")):
        yield f"{family.name} is a {family.type}"
        for sample in family.samples:
            yield sample.name
            yield from (f"{sample.name} has the label {label}" for label in sample.labels)
            if "code" in sample.labels:
                yield f"{sample.name} has code={sample.labels['code']}"


def record(into):
    into.mkdir(parents=True)  # never over a release
    with tempfile.TemporaryDirectory() as folder, observed_server(Path(folder) / "data") as server:
        with urllib.request.urlopen(f"{server.http}/schema.json") as response:
            (into / "schema.json").write_text(json.dumps(json.load(response), indent=1) + "\n")
        for area, facts in {
            "python-client": python_client(server),
            "typescript-client": typescript_client(),
            "command-line": command_line(),
            "command-results": command_results(server, Path(folder)),
            "environment": environment(server),
            "http-paths": http_paths(server),
            "metrics": metrics(server),
        }.items():
            (into / f"{area}.txt").write_text("".join(f"{fact}\n" for fact in sorted(set(facts))))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
