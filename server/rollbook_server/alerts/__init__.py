"""Telling a seat, through Discord or ntfy, that the table is waiting for it."""
