"""Seeds, drawing dice, and free rolls."""
