"""Pictures: portraits, and the queries that carry any picture's bytes, which are never in the log."""
