"""What shared code and a rule system agree on: the `RuleSystem` class, and the types that it names."""
