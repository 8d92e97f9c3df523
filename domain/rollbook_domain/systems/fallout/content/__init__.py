"""The game's content: its packs, the types of their entries, and what makes an entry valid."""
