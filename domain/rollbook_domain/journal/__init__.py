"""The journal: pages that the GMs and the players write, share and search."""
