from support.terminals import terminal_at


async def test_a_failed_backup_and_a_refusal_are_told_in_words(server):
    gm = await terminal_at(server, await server.table(demo=True))
    (server.services.settings.data / "backups").write_text("in the way")
    await gm.type("/session.end")
    assert gm.complaints[-1].startswith("The backup could not be written")
    assert await gm.mistype("a" * 4001) == "The text may hold 4,000 characters, not 4,001"
