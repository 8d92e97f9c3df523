"""Comparing with what an earlier Rollbook recorded."""


def holds(today, recorded):
    """Equal, except that a map may have gained keys since."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        return all(key in today and holds(today[key], each) for key, each in recorded.items())
    if isinstance(recorded, list) and isinstance(today, list):
        return len(today) == len(recorded) and all(map(holds, today, recorded))
    return today == recorded
