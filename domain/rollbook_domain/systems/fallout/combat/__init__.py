"""Fighting: turns, moving, weapons, attacks, criticals and damage."""
