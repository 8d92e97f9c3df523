"""A character's own rules: stats, skills, checks, levels, perks, conditions and poison."""
