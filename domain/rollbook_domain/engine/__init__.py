"""The machinery under every command: state, scenes, deciding."""
