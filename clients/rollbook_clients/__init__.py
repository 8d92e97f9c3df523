"""The Python client, the command line, terminal play and reports."""
