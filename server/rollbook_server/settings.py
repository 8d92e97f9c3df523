"""How one server process is set up."""

from pathlib import Path

from attrs import field, frozen
from platformdirs import user_data_path


def default_data_folder() -> Path:
    return user_data_path("rollbook", appauthor=False)


@frozen(kw_only=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8765
    data: Path = field(factory=default_data_folder)
    redis: str | None = field(default=None, repr=False)
    host_key: str | None = field(default=None, repr=False)
    public_url: str | None = None
    commands_per_second: int = 50  # for each connection; 0 lifts it
    frame_origins: tuple[str, ...] = ("https://www.owlbear.rodeo", "https://owlbear.rodeo")
