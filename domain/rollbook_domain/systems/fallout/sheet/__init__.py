"""A whole character: making one, showing the sheet and its actions, and correcting its values."""
