"""The events and content of games that are defined in a file."""
