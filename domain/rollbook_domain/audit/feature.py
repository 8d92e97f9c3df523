"""What this package adds to the registry."""

from rollbook_domain.audit import queries
from rollbook_domain.engine.registry import Feature

AUDIT = Feature(queries)
