"""A table to try: rats in the cellar, paused in the second round."""

from rollbook_domain.sdk import Script, Step


def script() -> Script:
    seat = (yield Step("seat.invite", {"name": "Player One", "role": "player"}))["seat"]
    items = [{"name": "Cudgel", "equipped": True}, "Lantern"]
    sheet = {"name": "Ida", "might": 12, "wits": 10, "items": items}
    ida = (yield Step("character.create", {"sheet": sheet}, seat))["character"]
    (rat,) = (yield Step("npc.add", {"opponent": "Giant Rat"}))["characters"]
    (ghoul,) = (yield Step("npc.add", {"opponent": "Ghoul", "hidden": True}))["characters"]
    yield Step("encounter.start", {"name": "The cellar", "characters": [ida, rat, ghoul]})
    for attacker, target, faces in ((ida, rat, (7, 1)), (rat, ida, (3, 5)), (ghoul, ida, (20,))):
        yield Step("attack", {"character": attacker, "target": target}, faces=faces)
        yield Step("turn.end", {})
