"""What Rollbook stores and sends: events, commits, the hash chain, frames and files."""
