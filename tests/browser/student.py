"""This student sits at a real browser, and notes everything that the page asks for or complains of."""

import json
import os
import re
import shutil
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from ikyd import load_deck
from ikyd.rules.cards import shown
from ikyd.rules.grids.world import World
from ikyd.screens.registry import activities
from ikyd.screens.shelves import shelf_of
from ikyd.teaching.chips.card_chips import chip_columns
from ikyd.teaching.conjecture.inquiry import refuting
from ikyd.teaching.lessons.checking import walk
from tests.browser.mistakes import MISTAKES, is_on_the_rings, mistake_at
from tests.presses import CROSSINGS, act_presses, as_on_its_board, solving_presses, wrong_answer
from tests.rings import drawing_presses
from tests.samples import library, load_lesson

HOW_TO_GET_ONE = "No browser found: install Chrome, Edge or Chromium, or set IKYD_BROWSER to its path."
SIZES = {"1280x720": (1280, 720), "1024x768": (1024, 768), "360": (360, 740)}
# Every lesson and game must hold still at these sizes.
STILL_SIZES = {"phone": (390, 720), "tablet": (768, 1024), "laptop": (1280, 720)}
expect.set_options(timeout=60_000)
UNTIL_ANSWERED = """(root, old) => new Promise((resolve, reject) => {
  const look = () => {
    if (root.dataset.serial === old || root.ariaBusy) return;
    watcher.disconnect();
    resolve();
  };
  const watcher = new MutationObserver(look);
  watcher.observe(root, { attributes: true });
  setTimeout(reject, 60000, new Error("No answer came."));
  look();
})"""
PRESS = f"""async control => {{
  if (!control.checkVisibility() || control.disabled || control.closest("[inert]"))
    throw new Error(`Nobody could press ${{control.outerHTML}}`);
  const root = control.closest(".ikyd.window"), old = root.dataset.serial;
  reach(control);
  control.click();
  await ({UNTIL_ANSWERED})(root, old);
  return true;
}}"""
BLOCK_TO_TURN_TO = """box =>
  box.checkVisibility({ visibilityProperty: true }) ? "" : box.closest("[data-block]").dataset.block"""
# One key ticks a box, where a pointer would take two taps and two frames.
TICK_ALL = """(root, keys) => {
  for (const key of keys) {
    const box = root.querySelector(`[data-do=mark][data-value="${key}"]`);
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "o", bubbles: true }));
  }
}"""

ON_A_TILE = re.compile(r"(?:Start|Go on|Look back|Play|Open|Whole class): (.*)")


@cache
def built_in_shelves():
    """Returns the key of each built-in activity's shelf on the home page, by its title."""
    offered = activities(library().listings).values()
    return {one.title: shelf_of(one, library().built_in_lessons).key for one in offered}


def launch(playwright):
    """Starts the machine's own Chromium, Chrome or Edge. Returns None if it has none."""
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    if named := os.environ.get("IKYD_BROWSER"):
        choices = [{"executable_path": named}]
    else:
        paths = filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"]))
        choices = [
            *({"executable_path": path} for path in paths),
            {"channel": "chrome"},
            {"channel": "msedge"},
            {},
        ]
    for choice in choices:
        try:
            return playwright.chromium.launch(args=quiet, **choice)
        except Error:
            continue
    return None


class Student:
    def __init__(self, browser, size="1280x720", **options):
        width, height = (SIZES | STILL_SIZES)[size]
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.context.add_init_script(path=Path(__file__).with_name("pressing.js"))
        self.press_faults = []
        self.page = self.context.new_page()
        self.deck = load_deck("characters")
        self.requests, self.errors, self.received = [], [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("websocket", self._listen)
        self.window = self.page.locator(".ikyd.window").first
        self.stage = self.window.locator(".stage")

    def _note(self, note):
        """Notes an error. The door's questions come with the status 403, of which a browser complains."""
        address = urlsplit(note.location["url"])
        is_a_page = address.path == "/" or address.path.endswith(".ipynb")
        if note.type == "error" and not (is_a_page and "status of 403" in note.text):
            self.errors.append(note.text)

    def _listen(self, socket):
        self.requests.append(socket.url)
        socket.on("framereceived", lambda frame: self.received.append(frame))

    def visit(self, url):
        """Opens an address, ready to work. If the door asks "Is this you?", they say yes."""
        self.knock(url)
        if self.page.title() == "Is this you?":
            self.at_the_door("Yes, it’s me")
        expect(self.window.locator(".screen").first).to_be_visible()
        return self

    def turn_to(self, inset=None):
        """Turns to one of the page's insets, counted from 0, or with None to the page round them."""
        windows = self.page.locator(".ikyd.window")
        self.window = windows.first if inset is None else windows.nth(inset + 1)
        self.stage = self.window.locator(".stage")
        expect(self.window).to_have_attribute("data-serial", re.compile("."))
        return self

    def knock(self, url):
        """Opens an address, and leaves any question at the door unanswered."""
        self.page.goto(url)
        return self

    def is_asked(self, question):
        expect(self.page.locator(".door h2")).to_have_text(question)

    def at_the_door(self, *names):
        for name in names:
            with self.page.expect_navigation(timeout=60_000):
                self.page.locator(".door").get_by_role("button", name=name, exact=True).click()

    def type_code(self, code):
        """Types a class's code or a personal code at the door."""
        # The door has a list of style sheets of its own, which must include the one for this box.
        expect(self.page.locator(".door input[required]")).to_have_css("text-transform", "uppercase")
        self.page.locator(".door").get_by_role("textbox").fill(code)
        self.at_the_door("Join")

    def not_me(self):
        """Hands the device over, which leads to the door."""
        self.press("Not me")
        self.button("No, I am someone else").click()
        expect(self.page.locator(".door")).to_be_visible()

    def leave(self):
        """Leaves the page first, as a person would, which lets it end its kernel."""
        if not self.page.is_closed():
            self.page.on("dialog", lambda dialog: dialog.accept())
            self.page.goto("about:blank")
            self.context.close()

    def answered(self, act):
        """Does something, and waits until Python's reply is on the screen."""
        serial = self.window.get_attribute("data-serial")
        act()
        self.window.evaluate(UNTIL_ANSWERED, serial)
        self._check_the_press()

    def _check_the_press(self):
        """Notes whether the control moved, the reply or the next button is hidden, or the focus was lost."""
        self.press_faults += self.page.evaluate(
            """() => pressFaults().map(fault => {
              const where = document.querySelectorAll(".ikyd.window header :is(h2, .steps)");
              const place = [...where].map(one => one.innerText.trim()).join(", ");
              return `${innerWidth}px, ${place}: ${fault}`;
            })"""
        )

    def resize(self, size):
        width, height = (SIZES | STILL_SIZES)[size]
        self.page.set_viewport_size({"width": width, "height": height})

    def use(self, target):
        self.answered(target.click)

    def button(self, name):
        return self.window.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.use(self.found(name))

    def found(self, name):
        """Returns a button. For one on a tile of the home page, they first turn to its shelf.

        To start a finished lesson, they open it and choose to start again.
        """
        button = self.button(name)
        if tile := ON_A_TILE.fullmatch(name):
            button.or_(self.window.locator(".screen.home")).first.wait_for(timeout=60_000)
            finished = self.button(f"Look back: {tile[1]}")
            if not button.or_(finished).count():
                if self.window.locator(".home [data-do=back]").count():
                    self.do("back")
                if not button.or_(finished).count():
                    self.do(f"shelf:{built_in_shelves().get(tile[1], 'own')}")
            if name.startswith("Start: ") and finished.count():
                self.use(finished)
                self.press("Start again")
                return self.button("Yes, start again")
        return button

    def key(self, key):
        self.answered(lambda: self.page.keyboard.press(key))

    def fill(self, label, text):
        self.answered(lambda: self.window.get_by_label(label, exact=True).fill(text))

    def select(self, label, words):
        self.answered(lambda: self.window.get_by_role("combobox", name=label).select_option(label=words))

    def sees(self, text):
        expect(self.window).to_contain_text(text)

    @property
    def nickname(self):
        return self.window.locator(".nickname").text_content()

    def tile(self, label):
        return self.window.locator(".tile").filter(has=self.page.get_by_text(label, exact=True))

    def choose(self, value):
        selector = f"[data-value={json.dumps(value, ensure_ascii=False)}]"
        control = self.window.locator(selector).first
        if not control.is_visible():
            self.window.locator("details", has=self.page.locator(selector)).locator("summary").click()
        self.use(control)

    def test_card(self, name):
        if self.window.get_by_label("Find a card").count():
            self.fill("Find a card", name)
            self.use(self.stage.locator(f"[data-do=card][data-value={json.dumps(name)}]"))
        else:
            for row, value in zip(
                self.stage.locator(".chips [role=group]").all(), self._values(name), strict=True
            ):
                if (chip := row.get_by_role("button", name=value, exact=True)).get_attribute(
                    "aria-pressed"
                ) != "true":
                    self.use(chip)
        self.press("Test it")

    def _values(self, name):
        return [shown(self.deck.card(name).cells[column.name]) for column in chip_columns(self.deck)]

    def go(self):
        self.use(self.window.locator("[data-key=go]"))

    def outside_requests(self):
        return [
            url for url in self.requests if urlsplit(url).hostname not in ("127.0.0.1", "localhost", None)
        ]

    def serious_findings(self, within=None):
        found = Axe().run(self.page, context=within).response["violations"]
        return [
            (one["id"], [node["html"][:200] for node in one["nodes"]])
            for one in found
            if one["impact"] in ("serious", "critical")
        ]

    def layout_faults(self):
        return self.page.evaluate(Path(__file__).with_name("layout.js").read_text(encoding="utf-8"))

    def play(self, name, *, well):
        """Plays an open lesson to its end, yielding a name at each screen on the way."""
        lesson = load_lesson(name)
        self.deck = lesson.deck
        for number, walked in enumerate(walk(lesson), 1):
            here = f"{number:02}-{walked.step.kind}"
            yield here
            if walked.key is not None:
                yield from (f"{here}-{part}" for part in self._answer(walked, well))
                yield f"{here}-outcome"
            self.go()
        yield "summary"

    def do(self, *presses):
        """Uses the controls that send these, such as "part:0.1"."""
        for do, _colon, value in (press.partition(":") for press in presses):
            if do in ("type", "search"):
                self.answered(partial(self.window.locator(f"[data-input={do}]").fill, value))
            else:
                with_value = f"[data-value={json.dumps(value, ensure_ascii=False)}]" if value else ""
                self.use(self.window.locator(f"[data-do={do}]{with_value}").first)

    def box(self, key):
        """Returns a box of a grid. If only one block shows at a time, they first turn to its block."""
        box = self.window.locator(f"[data-do=mark][data-value='{key}']")
        if block := box.evaluate(BLOCK_TO_TURN_TO):
            self.do(f"block:{block}")
        return box

    def solve(self, left, answer):
        """Marks a puzzle so that just this answer is left. A grid's first and last ticks are watched."""
        presses = solving_presses(left, answer)
        if not isinstance(as_on_its_board(left, answer), World):
            self.do(*presses)
            return
        keys = [press.removeprefix("mark:") for press in presses]
        for key in keys[:2]:
            self.use(self.box(key))
        if middle := keys[2:-2:2]:
            self.answered(lambda: self.window.evaluate(TICK_ALL, middle))
        for key in keys[2:][-2:]:
            self.use(self.box(key))

    def give(self, walked, answer):
        """Enters a table, a formula, a drawing or a case."""
        if walked.step.kind == "fill-table":
            self.fill_table(walked, answer)
        elif walked.step.kind == "symbolize":
            self.write_formula(*answer)
        elif is_on_the_rings(walked):
            self.do(*drawing_presses(answer))
        else:
            self.do(*(f"pick:{choice}" for choice in answer))

    def fill_table(self, walked, columns):
        self.window.locator("[data-do=cell]").first.focus()
        self.answered(lambda: self.page.keyboard.type("".join(columns)))

    def write_formula(self, formula):
        self.fill("Your formula", formula)

    def _conjecture(self, walked, well):
        scene = walked.step.opened(walked.before)
        chips = (self.deck.rule_of(one.test) for row in walked.question.rows for one in row.options)
        wrong = next(rule.text for rule in chips if refuting(rule, scene.remaining))
        for number, act in enumerate(walked.key if well else [f"add:{wrong}", f"announce:{wrong}"]):
            if presses := act_presses(walked, act):
                self.do(*presses[:-1])
                yield f"{number}-{presses[-1].partition(':')[0]}"
                self.do(presses[-1])
        if not well:
            yield "refuted"
            if self.window.locator(".whole-class").count():
                self.do("check")
            else:
                self.do("check", "confirm")

    def _answer(self, walked, well):
        kind, key = walked.step.kind, list(walked.key)
        if kind == "conjecture":
            yield from self._conjecture(walked, well)
            return
        if kind == "investigate":
            for card in (
                key
                if well
                else [card.name for card in self.deck if walked.before.verdict(card) is not None][-1:]
            ):
                self.test_card(card)
            yield "tested"
        elif kind == "solve":
            if not well:
                self.press("Hint")
                yield "hint"
            self.solve(walked.after.remaining, walked.after.solution if well else wrong_answer(walked))
            yield "marked"
        elif kind in MISTAKES:
            self.give(walked, key if well else mistake_at(walked))
            yield "given"
        elif kind == "explain":
            self.fill("Your idea", key[0] if well else "idk")
        elif well and kind == "state-rule" and "pick" not in self._ways(walked):
            self.press("Type it")
            self.fill("Your rule", key[0])
        elif well:
            for value in key:
                self.choose(value)
        else:
            ways = self._ways(walked)
            if "build" in ways:
                self.press("Build it")
                for row in self.stage.locator(".chips [role=group]").all()[:2]:
                    self.use(row.get_by_role("button").last)
                yield "built"
            if "type" in ways:
                self.press("Type it")
                self.fill("Your rule", "no such rule")
                self.go()
                yield "typing"
            if len(ways) > 1:
                self.press("Pick it" if "pick" in ways else "Build it")
            if "pick" in ways:
                self._pick_wrongly(walked)
            yield "chosen"
        self.press("None of them") if kind in CROSSINGS and well and not key else self.go()

    def _ways(self, walked):
        return list(walked.question.options) if walked.step.kind == "state-rule" else ["pick"]

    def _pick_wrongly(self, walked):
        step, key = walked.step, walked.key
        offered = self.window.locator("[data-do=cross], [data-do=pick]").evaluate_all(
            "controls => controls.map(one => one.dataset.value)"
        )
        wrong = [value for value in offered if value is not None and value not in key]
        # More than the key may be right, as when two cards are equally good tests, or premises clash.
        if step.kind in ("choose-test", "follows"):
            wrong.sort(key=lambda one: step.judge(walked.before, (one,)).mark == "right")
        for value in [wrong[0], *key[1:]] if wrong else key[:1]:
            self.choose(value)


class QuickStudent(Student):
    """This student presses with no pointer, which saves time in walks that are about what is shown."""

    def use(self, target):
        # A control that is there already takes one call to the browser, where waiting for it takes three.
        if not target.evaluate_all(f"found => found.length === 1 && ({PRESS})(found[0])"):
            target.evaluate(PRESS)
        self._check_the_press()


class TouchStudent(Student):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, has_touch=True, **options)
        self._touches = self.context.new_cdp_session(self.page)

    def use(self, target):
        # A script taps faster than a finger. This keeps two taps on one spot from being a double tap.
        for kind, points in (("touchStart", [{"x": 1, "y": 1}]), ("touchCancel", [])):
            self._touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.answered(target.tap)


class KeyboardStudent(Student):
    """This student reaches every control with Tab, and presses it with Enter."""

    def use(self, target):
        for _ in range(80):
            if target.evaluate("control => control === document.activeElement"):
                return self.key("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")
