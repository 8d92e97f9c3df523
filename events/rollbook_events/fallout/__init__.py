"""The content and events of Fallout PnP."""
