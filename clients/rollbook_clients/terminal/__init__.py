"""A seat in a terminal: `rollbook play`."""
