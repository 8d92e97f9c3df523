"""Exports: writing one, verifying one, and reading one back. `docs/audit.md` is the specification."""
