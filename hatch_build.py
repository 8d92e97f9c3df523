"""Puts the built page in every wheel and editable install."""

import runpy
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

web = SimpleNamespace(**runpy.run_path(str(Path(__file__).parent / "clients" / "web" / "toolchain.py")))


class PageHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if web.machine_has_node() else [web.NODE_WHEEL]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if web.page_is_stale():
            web.run_script("build")
