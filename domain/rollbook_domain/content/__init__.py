"""Homebrew: packs that add to a system's content or change it."""
