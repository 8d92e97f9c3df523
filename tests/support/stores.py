"""Real Redis servers on loopback, alone, under Sentinel or as a Cluster, that a test can kill and restart."""

import functools
import os
import random
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import pytest
import redis
from redis.backoff import NoBackoff
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.retry import Retry

from rollbook_server.store.binary import find_server

SERVICE = "rollbook"
DURABLE = {"appendonly": "yes", "appendfsync": "always", "save": "", "repl-diskless-sync-delay": 0}

_ports_given = set()


def skip_unless_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@functools.cache
def server_program():
    return find_server() or skip_unless_ci("No redis-server or valkey-server of 7.0 or later is installed.")


def free_port():
    """From below the range that outgoing connections use, so it is still free when a server restarts."""
    for port in random.SystemRandom().sample(range(12000, 32000), 200):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            if port not in _ports_given:
                _ports_given.add(port)
                return port
    raise RuntimeError("No free port was found.")


def wait_until(condition, what, timeout_s=60):
    deadline = time.monotonic() + timeout_s
    while time.monotonic() < deadline:
        with suppress(redis.RedisError):
            if condition():
                return
        time.sleep(0.02)
    raise TimeoutError(f"Gave up waiting for {what}.")


class NodeExited(Exception):
    pass


class Node:
    """One server process. It keeps its port and its files across `kill` and `start`."""

    def __init__(self, settings, password=None, sentinel_lines=()):
        self.port = free_port()
        self._scratch = tempfile.TemporaryDirectory(prefix="rollbook-node-")
        self.folder = Path(self._scratch.name)
        self._flags = ["--sentinel"] if sentinel_lines else []
        self.process = None
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=password, protocol=2, retry=Retry(NoBackoff(), 0)
        )
        settings = {"bind": "127.0.0.1", "port": self.port, **settings}
        if password:
            settings["requirepass"] = password
        lines = [f'{name} "{value}"' for name, value in settings.items()]
        (self.folder / "node.conf").write_text("\n".join([*lines, *sentinel_lines, ""]))

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.kill()
        self.client.close()
        self._scratch.cleanup()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def alive(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        with (self.folder / "node.log").open("ab") as log:
            self.process = subprocess.Popen(
                [server_program(), self.folder / "node.conf", *self._flags],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        wait_until(lambda: not self.alive or self.client.ping(), f"Redis on {self.address}")
        if not self.alive:
            raise NodeExited((self.folder / "node.log").read_text()[-1000:])

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
        self.client.connection_pool.disconnect()

    def restart(self):
        self.kill()
        self.start()

    @contextmanager
    def frozen(self):
        """Connected but silent, as behind a broken network."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Deployment:
    """`url` is for `connect` or `--redis`; `nodes` hold the data."""

    def __init__(self, url, nodes):
        self.url = url
        self.nodes = nodes

    def primary_for(self, table):
        return self.nodes[0]

    def wait_until_healthy(self):
        """Return once every running node is ready to do its part."""


class SentinelDeployment(Deployment):
    def __init__(self, url, nodes, sentinels):
        super().__init__(url, nodes)
        self.sentinels = sentinels

    def primary_for(self, table=None):
        sentinel = next(node for node in self.sentinels if node.alive)
        port = int(sentinel.client.sentinel_get_master_addr_by_name(SERVICE, return_responses=True)[1])
        return next(node for node in self.nodes if node.port == port)

    def wait_until_healthy(self):
        def healthy():
            replicas = sum(node.alive for node in self.nodes) - 1
            # A replica that WAIT counts is really in step; one that is merely listed may not be yet.
            with self.primary_for().client.pipeline(transaction=False) as pipeline:
                confirmed = pipeline.set("healthy", 1).delete("healthy").wait(replicas, 200).execute()[-1]
            return confirmed >= replicas and all(
                self._knows_all(sentinel, replicas) for sentinel in self.sentinels if sentinel.alive
            )

        wait_until(healthy, "the replicas and Sentinels")

    def fail_over(self):
        """Kill the primary and wait for another to be promoted. Returns the dead node."""
        old = self.primary_for()
        old.kill()
        wait_until(lambda: self.primary_for() is not old, "Sentinel to promote a replica")
        return old

    def _knows_all(self, sentinel, replicas):
        known = sentinel.client.sentinel_slaves(SERVICE)
        linked = sum(each.get("master-link-status") == "ok" and not each["is_sdown"] for each in known)
        peers = sentinel.client.sentinel_sentinels(SERVICE)
        return linked >= replicas and len(peers) >= len(self.sentinels) - 1


class ClusterDeployment(Deployment):
    def primary_for(self, table):
        slot = key_slot(table.encode())
        guide = next(node for node in self.nodes if node.alive)
        ranges = guide.client.execute_command("CLUSTER", "SLOTS")
        port = next(primary[1] for first, last, primary, *_ in ranges if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    def wait_until_healthy(self):
        def ready(node):
            return b"cluster_state:ok" in node.client.execute_command("CLUSTER", "INFO")

        wait_until(lambda: all(ready(node) for node in self.nodes if node.alive), "the Cluster")


def _url(scheme, nodes, password):
    login = f":{quote(password, safe='')}@" if password else ""
    return f"{scheme}://{login}{','.join(node.address for node in nodes)}"


@contextmanager
def single_redis(password=None, settings=None):
    with Node(DURABLE | (settings or {}), password) as node:
        yield Deployment(_url("redis", [node], password), [node])


@contextmanager
def sentinel_redis(password=None, replicas=1, sentinels=1):
    settings = DURABLE | ({"masterauth": password} if password else {})
    with ExitStack() as stack:
        nodes = [stack.enter_context(Node(settings, password)) for _ in range(1 + replicas)]
        for replica in nodes[1:]:
            replica.client.replicaof("127.0.0.1", nodes[0].port)
            replica.client.config_rewrite()
        # Sentinel looks for new replicas only every ten seconds, so they must be there when it starts.
        for replica in nodes[1:]:
            wait_until(
                lambda replica=replica: replica.client.info("replication")["master_link_status"] == "up",
                "a replica",
            )
        lines = [
            f"sentinel monitor {SERVICE} 127.0.0.1 {nodes[0].port} {sentinels // 2 + 1}",
            f"sentinel down-after-milliseconds {SERVICE} 2000",
            f"sentinel failover-timeout {SERVICE} 4000",
            *([f'sentinel auth-pass {SERVICE} "{password}"'] if password else []),
        ]
        try:
            watchers = [stack.enter_context(Node({}, sentinel_lines=lines)) for _ in range(sentinels)]
        except NodeExited as error:
            skip_unless_ci(f"{server_program()} cannot run as a Sentinel: {error}")
        url = f"{_url('redis+sentinel', watchers, password)}/{SERVICE}"
        deployment = SentinelDeployment(url, nodes, watchers)
        deployment.wait_until_healthy()
        yield deployment


@contextmanager
def cluster_redis(password=None, primaries=3):
    with ExitStack() as stack:
        nodes, bus_ports = [], [free_port() for _ in range(primaries)]
        for index, bus_port in enumerate(bus_ports):
            settings = DURABLE | {"cluster-enabled": "yes", "cluster-port": bus_port}
            node = stack.enter_context(Node(settings, password))
            first, end = (REDIS_CLUSTER_HASH_SLOTS * share // primaries for share in (index, index + 1))
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            for earlier, earlier_bus_port in zip(nodes, bus_ports, strict=False):
                node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", earlier.port, earlier_bus_port)
            nodes.append(node)
        deployment = ClusterDeployment(_url("redis+cluster", nodes, password), nodes)
        deployment.wait_until_healthy()
        yield deployment


DEPLOYMENTS = {"single": single_redis, "sentinel": sentinel_redis, "cluster": cluster_redis}
