"""Lantern: a small third game, written as another package would write it. It imports only the sdk."""
