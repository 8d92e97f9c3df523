"""Fights and the passing of time: the turn order, taking turns, and resting."""
