"""Turns that play themselves, and the odds of a fight in which every turn does."""
