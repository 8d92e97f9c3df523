"""Write the files that are made from the schema. Run it in a checkout after changing the protocol."""

import sys
from pathlib import Path

from rollbook_domain.assemble import assemble
from rollbook_server.schema.protocol import protocol_schema
from rollbook_server.schema.python import python_commands, python_view
from rollbook_server.schema.reference import reference
from rollbook_server.schema.typescript import typescript

CHECKOUT = Path(__file__).resolve().parents[3]


def generated_files() -> dict[Path, str]:
    schema = protocol_schema(assemble())  # without any system that another package offers
    return {
        CHECKOUT / "clients/web/client/src/protocol.ts": typescript(schema),
        CHECKOUT / "clients/rollbook_clients/client/view.py": python_view(schema),
        CHECKOUT / "clients/rollbook_clients/client/commands.py": python_commands(schema),
        CHECKOUT / "docs/reference.md": reference(schema),
    }


if __name__ == "__main__":
    if not (CHECKOUT / "pyproject.toml").exists():
        sys.exit("This writes into a checkout of Rollbook. A running server has the schema at /schema.json.")
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
