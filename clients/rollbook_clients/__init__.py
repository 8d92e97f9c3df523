"""The Python client (client), the `rollbook` command (cli) and a seat in the terminal (terminal)."""
