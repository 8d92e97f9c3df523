"""The machinery: state, read and write sets, dice, deciding and the registry. It knows no rule."""
