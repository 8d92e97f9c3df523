"""A person at the Map panel, who taps its cells where they are drawn."""

from playwright.sync_api import expect

from support.playing import Person, button

# A little more than the page takes for a double tap.
BETWEEN_TAPS_MS = 470

_WHERE = """async (viewport, [column, row, hex]) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const mat = viewport.querySelector(".zoomed");
    const glides = [mat, mat.parentNode].flatMap((each) => each.getAnimations());
    await Promise.allSettled(glides.map((each) => each.finished));
    const { left, top, width } = mat.getBoundingClientRect();
    const scale = width / mat.offsetWidth;
    const x = left + scale * 52 * (column + 0.5 + (hex && row % 2 ? 0.5 : 0));
    const y = top + scale * (hex ? 30 + 45 * row : 26 + 52 * row);
    return [x, y, viewport.contains(document.elementFromPoint(x, y))];
}"""


class AtTheMap(Person):
    def __init__(self, tab, grid="hex"):
        super().__init__(tab)
        self.grid, self.taps, self._last_tapped = grid, 0, None
        self.screen = self.page.get_by_role("region", name="Map", exact=True)
        self.map = self.screen.get_by_role("application", name="Battle map")
        self.card = self.screen.get_by_role("status", name="On the map")
        self.news = self.screen.get_by_role("button", name="Just now")

    def token(self, name):
        return self.map.get_by_role("img", name=f"{name},")

    def where(self, cell):
        """The cell's place on the screen. It must be in sight, with no panning or scrolling."""
        x, y, in_sight = self.map.evaluate(_WHERE, [*cell, self.grid == "hex"])
        assert in_sight, f"{cell} is out of sight"
        return x, y

    def tap(self, cell):
        if tuple(cell) == self._last_tapped:
            self.pause()
        self.taps, self._last_tapped = self.taps + 1, tuple(cell)
        touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(*self.where(cell))

    def pause(self):
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)

    def consider(self, cell):
        """Tap a cell, and wait for the server's word on it."""
        self.tap(cell)
        expect(self.card).to_have_attribute("aria-busy", "false")

    def confirm(self, cell):
        """The second tap."""
        self.tap(cell)
        expect(self.card.and_(self.page.locator("[aria-busy]"))).to_have_count(0)

    def use(self, name):
        self.taps += 1
        button(self.screen, name).click()

    def choose_weapon(self, name):
        self.screen.get_by_role("button", name="Weapon: ").click()
        self.choose(name)

    def offers(self, name):
        return button(self.screen, name).count() > 0

    def drag(self, *cells):
        self.page.mouse.move(*self.where(cells[0]))
        self.page.mouse.down()
        for cell in cells[1:]:
            self.page.mouse.move(*self.where(cell))
        self.page.mouse.up()

    def expect_token_at(self, name, cell):
        column, row = cell
        hexes = self.grid == "hex"
        x, y = 52 * column + (52 if hexes and row % 2 else 26), 30 + 45 * row if hexes else 26 + 52 * row
        expect(self.token(name)).to_have_css("translate", f"{x}px {y}px")

    def expect_heading(self, text):
        expect(self.screen.get_by_role("heading", name=text, exact=True)).to_be_visible()
