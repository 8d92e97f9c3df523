"""Projections: what each seat is shown of the state and of the log."""
