"""This student presses what children press on the way to a wrong answer, and is watched at every press."""

from tests.browser.student import QuickStudent

# These steps are long enough to have walks of their own.
OWN_WALKS = ("conjecture", "solve")
AT_THE_START_OF_A_STEP = """() => {
  const faults = [];
  const buttons = document.querySelector(".lesson .actions");
  const parts = [...document.querySelectorAll(".lesson > header, .table > .trays, .table > .stage")];
  const boxes = parts.map((one) => one.getBoundingClientRect());
  const room = buttons.getBoundingClientRect().top;
  const isAtTheEnd = scrollY + innerHeight > document.documentElement.scrollHeight - 2;
  for (const [at, { top, bottom }] of boxes.slice(0, -1).entries()) {
    const fits = boxes.at(-1).bottom - top < room - 24;
    const part = parts[at].className || "header";
    if (fits && top < -6) faults.push(`the ${part} would fit, but is out of view`);
    else if (top < -6 && bottom > 6 && !isAtTheEnd) faults.push(`the ${part} is cut in half`);
  }
  for (const tag of document.querySelectorAll(".groups .tag")) {
    const list = tag.closest(".groups");
    const top = tag.getBoundingClientRect().top + list.scrollTop;
    if (tag.checkVisibility() && top < list.getBoundingClientRect().top - 0.5) faults.push("a tag is cut");
  }
  for (const label of document.querySelectorAll(".tray .clue-number"))
    if (label.offsetWidth > label.closest("ol").clientWidth) faults.push("a clue's label is cut off");
  for (const ring of document.querySelectorAll(".ring")) {
    const { borderTopColor, color } = getComputedStyle(ring);
    if (borderTopColor !== color) faults.push("a ring has a color, which its rule may contradict");
  }
  const before = scrollY;
  for (const place of [0, document.documentElement.scrollHeight]) {
    scrollTo(0, place);
    if (Math.abs(buttons.getBoundingClientRect().top - room) > 1) faults.push("scrolling moves the buttons");
  }
  scrollTo(0, before);
  return faults;
}"""


class RestlessStudent(QuickStudent):
    """While `is_restless`, they fidget at the first step of each kind that they answer badly."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **{"reduced_motion": "reduce"} | options)
        self.is_restless = True

    def play(self, name, *, well):
        self._fidgeted = set()
        for screen in super().play(name, well=well):
            if screen.endswith("-outcome") or self._is_a_new_step():
                faults = self.page.evaluate(AT_THE_START_OF_A_STEP)
                self.press_faults += [f"{name}, {screen}: {fault}" for fault in faults]
            yield screen

    def _is_a_new_step(self):
        return self.page.evaluate("""document.activeElement.matches(".stage [data-focus=heading]")""")

    def _answer(self, walked, well):
        kind = walked.step.kind
        fidgets = self.is_restless and not well and kind not in {*self._fidgeted, *OWN_WALKS}
        if fidgets:
            self._fidgeted.add(kind)
            yield from self._dither()
        yield from super()._answer(walked, well)
        if fidgets:
            yield from self._ask_why()
            self.do("back")
            yield "again"
            self.go()

    def _ends(self, selector):
        """Returns the last and the first of the controls on show, which are the farthest apart."""
        found = self.window.locator(f":is({selector}):visible").all()
        return found[-1:] + found[:-1][:1]

    def _dither(self):
        """Asks too soon, and then makes a choice, changes it and unmakes it, under each tab."""
        for too_soon in self._ends(".actions .primary[aria-disabled]"):
            self.use(too_soon)
            yield "too-soon"
        tabs = self.window.locator("[data-do=way]").all()
        for tab in [*reversed(tabs)] or [None]:
            if tab:
                self.use(tab)
            choices = self._ends("[data-do=cross], [data-do=pick], [data-do=part]")
            for choice in choices:
                self.use(choice)
            for joint in self._ends("[data-do=join]"):
                self.use(joint)
            for choice in choices:
                if choice.get_attribute("aria-pressed") == "true":
                    self.use(choice)
            if self.window.locator(".rule-box").count():
                yield from self._type_badly()
        for card in self._ends("[data-do=card], [data-do=chip]"):
            self.use(card)
        if self.window.locator("[data-input=search]").count():
            self.do("search:no such card", "search:")
        yield "dithered"

    def _type_badly(self):
        field = self.window.get_by_label("Your rule", exact=True)
        field.click()
        self.fill("Your rule", "cute ones")
        self.key("Enter")
        yield "refused"
        self.fill("Your rule", "")

    def _ask_why(self):
        """Taps rules that stand and rules that fell. The check wants each explanation to be in view."""
        for rules in ("[data-do=look].fallen", "[data-do=look]:not(.fallen)"):
            for rule in self._ends(rules):
                self.use(rule)
                yield "why"
