"""Games that are defined in a file, as `docs/game-files.md` describes them."""
