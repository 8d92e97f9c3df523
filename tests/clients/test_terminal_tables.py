"""Spreadsheets in the terminal."""

from openpyxl import Workbook

from support.terminals import terminal_at


async def test_a_workbook_is_loaded_and_goes_out_as_a_file_that_loads_again(server, tmp_path):
    gm, book = await terminal_at(server, await server.table()), Workbook()
    for row in (["Name", "Skill", "Damage"], ["Épée", "Axes", "1d6"]):
        book.active.append(row)
    book.save(tmp_path / "my arms.xlsx")
    assert "1 entry" in await gm.type(f"/load-table weapons {tmp_path}/my arms.xlsx")
    await gm.type(f"/save-table weapons {tmp_path}/out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1] == "Épée,Axes,1d6,yes,"
    assert "File exists" in await gm.mistype(f"/save-table weapons {tmp_path}/out.csv")
    assert "1 entry" in await gm.type(f"/load-table weapons {tmp_path}/out.csv")
