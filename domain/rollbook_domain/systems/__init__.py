"""The rule systems that come with Rollbook. Each imports only `rollbook_domain.sdk` and its own events."""
