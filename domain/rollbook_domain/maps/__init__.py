"""An encounter's map: grids, terrain, paths, and where everyone stands."""
