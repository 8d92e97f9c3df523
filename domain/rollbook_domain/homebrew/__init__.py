"""A table's own rules: options, packs and the catalogue of content."""
