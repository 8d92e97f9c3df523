"""The content and events of Fallout PnP."""

from rollbook_events.fallout import combat, content, downtime, gear, growth

__all__ = ["combat", "content", "downtime", "gear", "growth"]
