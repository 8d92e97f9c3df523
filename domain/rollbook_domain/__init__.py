"""The rules, pure: no I/O, no clock and no chance but what is passed in."""
