"""Commands about the table rather than the game: seats, talk, game sessions, requests."""
