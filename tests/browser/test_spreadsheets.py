"""Bringing in a table, mending it, and taking it out again."""

from io import BytesIO

from openpyxl import Workbook
from playwright.sync_api import expect

from support.browsers import Remote
from support.playing import Person

ROWS = "Scrap guns\nWeapon\tSkill\tHurts\tAP\tWeight\nZip Gun\tSmall Guns\t1d6\t5\t2\n"
BAD_ROWS = "Nail Gun\tSmal Guns\t1d4\t4\t3\nPipe Rifle\tSmall Guns\t1d10\tfive\t9\n"


def test_a_gm_mends_a_guess_and_two_rows_then_loads_a_workbook_and_downloads_a_table(visitors, server):
    gm = Remote.new_table(server, "fallout")
    tab = Person(visitors.sit(gm))
    tab.panel("Table")
    tab.press("Bring in a table")
    tab.dialog.get_by_label("Rows").fill(ROWS + BAD_ROWS)
    expect(tab.dialog.get_by_label("A table of")).to_have_value("weapons")
    expect(tab.dialog).to_contain_text("Left out: Hurts, Weight.")
    tab.dialog.get_by_label("Hurts").select_option("weapon.damage")
    expect(tab.dialog.get_by_role("listitem")).to_have_count(2)
    expect(tab.dialog.get_by_role("listitem")).to_contain_text(["Row 4 (Nail Gun)", "Row 5 (Pipe Rifle)"])
    expect(tab.dialog.get_by_role("button", name="Mend 2 rows first")).to_be_disabled()
    tab.inspect("table-faults")

    tab.page.set_viewport_size({"width": 375, "height": 720})
    tab.page.reload()
    tab.wait_until_seated().panel("Table")
    tab.press("Bring in a table")
    tab.dialog.get_by_label("Rows").fill(ROWS + BAD_ROWS.replace("Smal ", "Small ").replace("five", "5"))
    expect(tab.dialog.get_by_role("button", name="Load all 3")).to_be_enabled()
    tab.dialog.get_by_role("region", name="Preview").scroll_into_view_if_needed()
    tab.inspect("table-sound")
    tab.press("Load all 3")
    expect(tab.panel("Table")).to_contain_text("3 entries loaded")

    book = Workbook()
    beasts = book.create_sheet("Beasts")
    for row in (["Name", "HP", "AC", "To hit", "Damage"], ["Molerat King", 30, 5, 60, "2d6"]):
        beasts.append(row)
    book.save(data := BytesIO())
    tab.press("Bring in a table")
    tab.dialog.get_by_label("A table of").select_option("opponents")
    file = {"name": "foes.xlsx", "mimeType": "application/zip", "buffer": data.getvalue()}
    tab.dialog.get_by_label("Choose a file").set_input_files(file)
    tab.dialog.get_by_label("Beasts").click()
    tab.press("Load")
    expect(tab.panel("Table")).to_contain_text("Opponents: Molerat King")

    tab.press("Download a table")
    tab.dialog.get_by_label("A table of").select_option("weapons")
    tab.inspect("table-download")
    with tab.page.expect_download() as download:
        tab.press("Download")
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("Zip Gun,Small Guns,1d6,")
