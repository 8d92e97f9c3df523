import re

import pytest

from rollbook_domain.assemble import SYSTEMS
from support.browsers import WEB

# It exists only to be refused, with word of what to do instead.
NEVER_OFFERED = {"fallout": {"xp.spend"}}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_command_is_named_in_the_screens_of_its_system(system):
    foreign = set(SYSTEMS) - {system}
    files = [path for path in (WEB / "table").rglob("*.ts*") if foreign.isdisjoint(path.parts[-2:])]
    source = "".join(path.read_text() for path in files)
    # An icon may share a command's name, and an amend form alone cannot send it.
    named = set(re.findall(r'(?<!icon=)(?<!icon: )"([a-z_.]+)"(?!:)', source))
    assert set(SYSTEMS[system].commands) - named == NEVER_OFFERED.get(system, set())
