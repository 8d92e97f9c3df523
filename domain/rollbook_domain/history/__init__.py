"""Revise, undo, redo, rewind, amend and correct, for every command of every rule system."""
