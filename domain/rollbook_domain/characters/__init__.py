"""What every game's characters have: a place in the roster, health, conditions, belongings."""
