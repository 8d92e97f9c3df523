"""Between fights: healing, chems, crafting, radiation and the passing of time."""
