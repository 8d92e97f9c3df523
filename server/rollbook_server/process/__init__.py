"""Starting and stopping: the entry point, worker processes, logging and the metrics endpoint."""
