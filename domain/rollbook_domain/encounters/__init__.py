"""The turn order and the game clock."""
