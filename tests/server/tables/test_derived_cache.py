from rollbook_server.tables import derived_cache


async def test_a_table_that_has_dropped_its_derived_numbers_plays_on_the_same(server, monkeypatch):
    monkeypatch.setattr(derived_cache, "CACHED_TABLES", 1)
    quiet = await server.table(demo=True)
    remembered = server.services.tables.runners[quiet.table].state.game.memos
    assert remembered

    await server.table(demo=True)
    assert not remembered

    vera, before = next(iter(quiet.view["characters"].items()))
    await quiet.command("damage", {"character": vera, "amount": 2})
    assert quiet.view["characters"][vera]["sheet"]["health"] == before["sheet"]["health"] - 2
    assert quiet.view == await quiet.query("view")
