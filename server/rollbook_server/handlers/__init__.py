"""What the server does for a request, beyond the domain's rules: queries, host calls, forks, exports."""
