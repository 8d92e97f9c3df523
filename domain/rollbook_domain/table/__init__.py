"""What every table has: seats, talk, free rolls, game sessions, requests, options and the clock."""
