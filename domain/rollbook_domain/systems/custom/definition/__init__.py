"""From the text of a game file to a checked `Definition`."""
