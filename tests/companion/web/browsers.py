"""Pages in a real browser, worked as a player would work them."""

import json
import os
from pathlib import Path

from tests.companion.play.referee.json_front_end import JsonFrontEnd

PHONE, SMALL_PHONE, PHONE_ON_ITS_SIDE, TV = (390, 750), (320, 568), (750, 360), (1280, 720)
TO_SCREEN = """(points) => {
    const matrix = document.querySelector("svg.table > g").getScreenCTM();
    return points.map(([x, y]) => new DOMPoint(x, y).matrixTransform(matrix)).map(({x, y}) => [x, y]);
}"""
STROKE = f"""(points) => {{
    const places = ({TO_SCREEN})(points);
    const fire = (type, [clientX, clientY]) => document.querySelector("svg.table")
        .dispatchEvent(new PointerEvent(type, {{clientX, clientY, pointerId: 1}}));
    fire("pointerdown", places[0]);
    fire("pointerup", places[places.length - 1]);
}}"""
TAP = """(selector) => {
    const button = document.querySelector(selector);
    if (!button || button.disabled || !button.checkVisibility()) return false;
    button.click();
    return true;
}"""
LAYOUT_FAULTS = """() => {
    const faults = [];
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
    for (const each of document.querySelectorAll("button, select, input, p, h2, b")) {
        const {left, right, width, height} = each.getBoundingClientRect();
        if (!width || each.closest("#hand")) continue;
        if (left < 0 || right > innerWidth + 1) faults.push(`off the side: ${each.textContent}`);
        const isTarget = each.matches("button, select, input") && !each.closest("#switches");
        if (isTarget && Math.min(width, height) < 43.5) faults.push(`too small: ${each.outerHTML}`);
    }
    return faults;
}"""


class Screen(JsonFrontEnd):
    """One page. It records everything that it is sent, and fails on any error in its scripts."""

    def __init__(self, room, browser, url, size=PHONE):
        self.room = room
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, has_touch=size != TV
        )
        self.page = self.context.new_page()
        self.record, self.errors, self.fetched, self.parts = [], [], [], {}
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._received))
        self.page.on("request", lambda request: self.fetched.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda said: "Security" in said.text and self.errors.append(said.text))
        self.page.goto(url)
        self.until("document.getElementById('veil').hidden")

    def _received(self, frame):
        self.record.append(frame)
        self.parts |= json.loads(frame)

    def until(self, script):
        def is_done():
            assert self.errors == []
            return self.page.evaluate(script)

        return self.room.until(is_done, script)

    def shows(self, words):
        self.until(f"document.body.innerText.includes({json.dumps(words)})")

    def catch_up(self):
        self.until(f"document.body.dataset.version == '{self.room.station.presenter.version}'")

    def after(self, act):
        """Does something that sends a message, and waits for the umpire to have dealt with it."""
        taken = self.page.evaluate("document.body.dataset.taken")
        act()
        self.until(f"document.body.dataset.taken != {json.dumps(taken)}")

    def tap(self, label, sends=True):
        """Taps the button with that label, with a real touch."""
        quoted = json.dumps(label, ensure_ascii=False)
        button = self.page.locator(f"button:visible:has(> span:text-is({quoted}))").first
        self.room.until(button.count, label)
        if sends:
            self.after(button.tap)
        else:
            button.click()

    def take(self, choice_id=None):
        selector = f"[data-choice={json.dumps(choice_id)}]" if choice_id else ".choices .main"
        self.catch_up()
        self.after(lambda: self.until(f"({TAP})({json.dumps(selector)})"))

    def drag(self, *path, held=None, tap=False):
        self.catch_up()
        self.after(lambda: self.page.evaluate(STROKE, [list(point) for point in path]))

    def on_screen(self, *points_mm):
        return self.page.evaluate(TO_SCREEN, [list(point) for point in points_mm])

    def look(self, name):
        """Fails on a small target or on anything off the side, and saves the page to $UMPIRE_TEST_SHOTS."""
        self.room.frames(5)
        if folder := os.environ.get("UMPIRE_TEST_SHOTS"):
            self.page.wait_for_timeout(300)
            self.page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")
        assert self.page.evaluate(LAYOUT_FAULTS) == [], name
        assert self.errors == []
