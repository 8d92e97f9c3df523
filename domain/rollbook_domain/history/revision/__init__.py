"""Revisions: `edits` plans one, `loop` plays the edited story, and `report` words it."""
