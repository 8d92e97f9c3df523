"""What every game's characters have: a place in the roster, wounds, conditions, items and XP."""
