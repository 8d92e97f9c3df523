"""What this package adds to the registry."""

from rollbook_domain.engine.registry import Feature
from rollbook_domain.views import log_queries

VIEWS = Feature(log_queries)
