"""Resharding a Cluster as `redis-cli` does, a step at a time."""

from redis.crc import key_slot

from support.stores import wait_until


class Migration:
    """The slot of a table or a key, on its way to another node."""

    def __init__(self, cluster, table, choose=lambda nodes: nodes[0]):
        self.slot, self.source = key_slot(table.encode()), cluster.primary_for(table)
        self._nodes = cluster.nodes
        self.target = choose([node for node in cluster.nodes if node is not self.source])

    def __enter__(self):
        # The target claims the slot with an epoch above all that it knows, so it must know the newest.
        wait_until(lambda: len({_epoch(node) for node in self._nodes}) == 1, "the Cluster to agree")
        self._set(self.target, "IMPORTING", self.source)
        self._set(self.source, "MIGRATING", self.target)
        return self

    def __exit__(self, *_):
        self.move()
        for node in dict.fromkeys([self.target, self.source, *self._nodes]):
            self._set(node, "NODE", self.target)

    def keys_left(self):
        return self.source.client.execute_command("CLUSTER", "GETKEYSINSLOT", self.slot, 99)

    def move(self, *keys):
        if keys := keys or self.keys_left():
            self.source.client.migrate("127.0.0.1", self.target.port, keys, 0, 5000)

    def _set(self, node, state, peer):
        peer_id = peer.client.execute_command("CLUSTER", "MYID")
        node.client.execute_command("CLUSTER", "SETSLOT", self.slot, state, peer_id)


def _epoch(node):
    lines = node.client.execute_command("CLUSTER", "INFO").split()
    return next(line for line in lines if line.startswith(b"cluster_current_epoch:"))
