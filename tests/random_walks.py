"""Presses buttons at random on every screen, from a seed, and gives each page that comes up.

To show that a change leaves the pages alone, run this before and after it, and compare the two folders:
python -m tests.random_walks FOLDER [WORD…]
With words, only the walks that have one of them in their names are made.
"""

import html
import os
import random
import re
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

import ikyd
from ikyd.common.settings import DATA
from ikyd.screens.presenter import Presenter
from tests.classes import School

LESSONS = sorted(path.stem for path in (Path(__file__).parents[1] / "lessons").glob("*.toml"))
TYPED = ("pink", "not a cat", "color = blue and number is odd", "horns", "2KXM", "G1BCD", "K2BCD", "zzz")
# Buttons that lead on. Without a bias toward them, a walk would never leave its first step.
ONWARD = ("check", "next", "none", "play", "deal", "forward", "add", "expect", "announce", "test", "ask")
_TAG = re.compile(r"<\w+ [^>]*\bdata-(?:do|input)=[^>]*>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


def requests_on(page, chance):
    """Returns the action and value of each control that can be used."""
    found = []
    for tag in _TAG.findall(page):
        attributes = dict(_ATTRIBUTE.findall(tag))
        if "disabled" in attributes:
            continue
        if "data-input" in attributes:
            found.append((attributes["data-input"], chance.choice(TYPED)))
        else:
            found.append((attributes["data-do"], html.unescape(attributes.get("data-value", ""))))
    return found


def press(presenter, chance, shunned=()):
    """Makes one press, and returns it with the page and the announcement that it led to."""
    page = presenter.frame["html"]
    offered = requests_on(page.partition('class="dialog')[2] or page, chance) or requests_on(page, chance)
    offered = [one for one in offered if one[0] not in shunned] or [("redraw", "")]
    onward = [one for one in offered if one[0] in ONWARD]
    if onward and chance.random() < 0.5:
        do, value = chance.choice(onward)
    else:
        # An action is drawn first, or a grid's many boxes would crowd out the rest.
        action = chance.choice(sorted({do for do, _value in offered}))
        do, value = chance.choice([one for one in offered if one[0] == action])
    presenter.handle({"do": do, "value": value, "turn": presenter.frame["turn"]})
    return f"{do}:{value}", presenter.page


def _alone(open_window, presses, chance, folder):
    presenter = open_window()._presenter
    yield "", presenter.page
    for _press in range(presses):
        yield press(presenter, chance, shunned=("again", "hand-in", "print"))


def _of_a_lesson(name, chance, folder):
    """It visits every step, since chance alone seldom gets past a conjecture."""
    window = ikyd.lesson(name)
    for step in range(len(ikyd.load_lesson(name).steps)):
        window.step = step
        yield f"step {step}", window._presenter.page
        for _press in range(7):
            yield press(window._presenter, chance, shunned=("again", "hand-in"))


def _of_a_class(chance, folder):
    school = School(folder)
    devices = [school.join() for _student in range(3)]
    devices += [school.teacher, school.projector()]
    for _round in range(40):
        for device in devices:
            device.catch_up()
            yield press(
                device.presenter, chance, shunned=("print", "publish", "new-class", "pause", "not-me")
            )


def _hypotheses():
    return ikyd.hypotheses(ikyd.load_deck("characters")).yes("pink cat 3").no("blue taco 2").no("pink goat 4")


def _suspects():
    return ikyd.suspects(ikyd.load_deck("monsters")).told("horns").told("spots", False)


def _worlds():
    pets = dict.fromkeys(["ann", "bo", "cy", "di"], ("cat", "dog", "fish", "hen"))
    return ikyd.suspects(ikyd.combinations(pets, [[*pets]])).told("ann != cat").told("bo = dog or cy = dog")


def _of_values(chance, folder):
    values = [_hypotheses(), _suspects(), _worlds(), _worlds().told("ann = cat")]
    values += [
        _hypotheses().no("pink cat 3"),
        _hypotheses().beliefs(),
        _hypotheses().teach(next(iter(_hypotheses()))),
    ]
    values += [ikyd.load_lesson(name) for name in ("cross-it-out", "who-is-it", "if-then")]
    values += [
        ikyd.Lesson(_suspects(), next(iter(_suspects()))),
        ikyd.Lesson(_hypotheses(), next(iter(_hypotheses()))),
    ]
    for value in values:
        yield repr(value), value._repr_html_()


WALKS = {
    **{f"lesson-{name}": partial(_of_a_lesson, name) for name in LESSONS},
    "line": partial(_alone, lambda: ikyd.play("line", seed=1, players=2, panel="list"), 60),
    "line-keeper": partial(_alone, lambda: ikyd.play("line", seed=2, keeper="person"), 30),
    "line-companion": partial(_alone, lambda: ikyd.play("line", seed=3, keeper="table"), 30),
    "rings": partial(_alone, lambda: ikyd.play("rings", seed=1, panel="list"), 60),
    "rings-companion": partial(_alone, lambda: ikyd.play("rings", seed=2, keeper="table"), 30),
    "who": partial(_alone, lambda: ikyd.play("who", seed=1), 60),
    "explorer": partial(_alone, lambda: ikyd.explore(_hypotheses()), 30),
    "stepper": partial(_alone, lambda: ikyd.stepper(_hypotheses(), predict=True, belief=True), 20),
    "stepper-suspects": partial(_alone, lambda: ikyd.stepper(_suspects()), 12),
    "stepper-worlds": partial(_alone, lambda: ikyd.stepper(_worlds()), 12),
    "stepper-letters": partial(
        _alone, lambda: ikyd.stepper(ikyd.argument(["p → q", "q"], "p"), predict=True), 12
    ),
    "stepper-terms": partial(
        _alone, lambda: ikyd.stepper(ikyd.argument(["all cats are pets"], "some pets are cats")), 6
    ),
    "home": partial(_alone, ikyd.home, 150),
    "maker": partial(_alone, ikyd.make, 60),
    "class": _of_a_class,
    "values": _of_values,
}


def walk(name, folder):
    """Yields each press of a walk with its page. The clock and all chance repeat from run to run."""
    hidden = random.Random(f"hidden {name}")
    with (
        mock.patch.dict(os.environ, {DATA: str(folder)}),
        mock.patch.object(random, "_urandom", hidden.randbytes),
        mock.patch("secrets.token_bytes", lambda size=None: hidden.randbytes(size or 32)),
        mock.patch("time.time", return_value=1_800_000_000.0),
    ):
        yield from WALKS[name](random.Random(name), folder)


def _as_text(page):
    text = page if isinstance(page, str) else "\n".join(map(str, page))
    text = re.sub(r"data:[^\"')]{60,}", lambda found: f"(a picture of {len(found[0])} bytes)", text)
    return "\n".join(line.strip() for line in re.sub(r">\s*<", ">\n<", text).splitlines() if line.strip())


def main(out, words):
    Presenter.raise_errors = True
    out.mkdir(parents=True, exist_ok=True)
    for name in WALKS:
        if words and not any(word in name for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            pages = [f"=== {made}\n{_as_text(page)}\n" for made, page in walk(name, Path(folder))]
        (out / f"{name}.txt").write_text("".join(pages).replace(folder, "FOLDER"), encoding="utf-8")
        print(name, len(pages))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
