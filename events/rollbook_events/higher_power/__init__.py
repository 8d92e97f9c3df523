"""The content and events of Higher Power."""
