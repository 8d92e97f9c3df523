"""A primary and a replica as a managed service runs them: one address, which is moved to fail over."""

from contextlib import contextmanager

from support.stores import DURABLE, Deployment, Node, wait_until


class OneAddress(Deployment):
    """The address itself is a proxy, which leads each new connection to `addressed`."""

    def __init__(self, nodes):
        super().__init__(f"redis://{nodes[0].address}", nodes)
        self.addressed = nodes[0]

    def primary_for(self, table=None):
        return self.addressed

    @property
    def standby(self):
        return next(node for node in self.nodes if node is not self.addressed)

    def fail_over(self):
        """Kill the primary and promote the replica. Returns the dead node."""
        self.addressed.kill()
        self.standby.client.replicaof("NO", "ONE")
        self.addressed = self.standby
        return self.standby

    def wait_until_healthy(self):
        def confirmed():
            with self.addressed.client.pipeline(transaction=False) as pipeline:
                return pipeline.set("healthy", 1).delete("healthy").wait(1, 200).execute()[-1]

        wait_until(confirmed, "the replica")


@contextmanager
def one_address_redis():
    with Node(DURABLE) as primary, Node(DURABLE) as replica:
        replica.client.replicaof("127.0.0.1", primary.port)
        deployment = OneAddress([primary, replica])
        deployment.wait_until_healthy()
        yield deployment
