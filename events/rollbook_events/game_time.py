"""The time of day in the game, which is kept in minutes since the first midnight."""

MINUTES_A_DAY = 24 * 60


def clock_text(minute: int) -> str:
    day, time = divmod(minute, MINUTES_A_DAY)
    return f"Day {day + 1}, {time // 60:02}:{time % 60:02}"
