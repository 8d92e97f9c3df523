"""Fallout PnP, with one GM's house rules."""
