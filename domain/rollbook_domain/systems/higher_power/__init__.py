"""Higher Power: a roll-under percentile game."""
