"""This module adds to the random walks, to reach the kiosk, the maker, a published page and the store."""

import html
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial
from unittest import mock

import ikyd
from ikyd.classroom.store.database import Store
from ikyd.screens.maker.screen import MakerScreen
from ikyd.screens.presenter import Presenter
from ikyd.screens.published import PublishedScreen
from ikyd.screens.screen import DisplayOptions
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.library import Library
from tests import random_walks
from tests.browser.mistakes import MISTAKES, mistake_at
from tests.classes import Device, School
from tests.presses import key_presses
from tests.random_walks import press
from tests.samples import LOGIC, load_lesson
from tests.serving.kiosks import kiosk_screen

CODES = ("2KXM", "W2BCD", "G2BCD", "K2BCD")
# It has no deck file, so its noun, its rule cards and a column's heading are all of our making.
TABLE = """name,Legs,flies,
bat,2,yes,red
cow,4,no,red
emu,2,no,blue
bee,6,yes,blue
yak,4,no,green
owl,2,yes,green
"""
OWN_LESSONS = {
    "bare": """format = 1
title = "Bare"
deck = "zoo"
secret = "flies"
steps = [{kind = "explain"}, {kind = "cross-out", card = "bat"}]
""",
    "lamps": """format = 1
title = "Lamps"
secret = "a and not b"
worlds = {columns = {a = [true, false], b = [true, false]}}
steps = [{kind = "solve", told = ["a", "not b"]}]
""",
}
_LEAVING = (
    "home",
    "again",
    "hand-in",
    "print",
    "licenses",
    "next-person",
    "not-me",
    "my-name",
    "reopen",
    "project",
)
_SPOKEN = re.compile(
    r'\s(?:aria-(?:label|description|roledescription|valuetext)|title|alt|placeholder|label|data-said)="([^"]*)"'
)
_UNREAD = re.compile(r"(?s)<(style|script|code|pre|kbd)\b.*?</\1>")
_INLINE = re.compile(r"</?(?:strong|em|b|i)>")
# A sign of logic, and a short formula, are marked up within the sentence that they are part of.
_SIGN = re.compile(r'<span data-said="[^"]*"><span aria-hidden="true">([^<]*)</span></span>')
_FORMULA = re.compile(r'<span class="symbols-unbroken">([^<]*)</span>')
_STORED = {
    "works": "SELECT id, activity, kind, material, setup FROM works ORDER BY id",
    "moves": "SELECT work_id, number, name, json FROM moves ORDER BY work_id, number",
    "materials": "SELECT digest, json FROM materials ORDER BY digest",
}


def wording_of(page):
    """Returns each run of text that a person sees or hears on a page, which may be just its HTML."""
    markup, announcement = (page, "") if isinstance(page, str) else (page.html, page.announcement)
    markup = _UNREAD.sub("<br>", str(markup))
    joined = _FORMULA.sub(r"\1", _SIGN.sub(r"\1", _INLINE.sub("", markup)))
    runs = [*_SPOKEN.findall(markup), *re.split(r"<[^>]*>", joined), announcement]
    return {" ".join(html.unescape(run).split()) for run in runs}


def _presses(device, chance, count):
    for _press in range(count):
        yield press(device.presenter, chance, shunned=_LEAVING)


def _of_puzzles(device, chance):
    for code in CODES:
        device.press(
            "home", "home", "open:tool/practice", "home", "open:tool/practice", f"type:{code}", "coded"
        )
        assert code in device.presenter.page.html
        yield code, device.presenter.page
        yield from _presses(device, chance, 10)


def _rows(path):
    with closing(sqlite3.connect(path)) as database:
        return {table: database.execute(sql).fetchall() for table, sql in _STORED.items()}


def _of_a_student(stored, chance, folder):
    """One student opens all that the home page offers, and the teacher then looks at each tab."""
    for kind, files in (
        ("decks", {"zoo.csv": TABLE}),
        ("lessons", {f"{n}.toml": t for n, t in OWN_LESSONS.items()}),
    ):
        (folder / kind).mkdir()
        for name, text in files.items():
            (folder / kind / name).write_text(text, encoding="utf-8")
    school = School(folder)
    student = school.join()
    yield "", student.press("open:bare", "told").presenter.page
    offered = []
    for shelf in student.press("home").look().select("[data-do=shelf]"):
        yield "shelf", student.press(f"shelf:{shelf['data-value']}").presenter.page
        offered += [tile["data-value"] for tile in student.look().select("[data-do=open]")]
    for key in offered:
        yield key, student.press("home", "home", f"open:{key}").presenter.page
        yield from _presses(student, chance, 12 if key in random_walks.LESSONS else 30)
    yield from _of_puzzles(student, chance)
    for tab in school.teacher.look().select("[data-do=tab]"):
        yield "tab", school.teacher.press(f"tab:{tab['data-value']}").presenter.page
    stored["class"] = _rows(school.path)


def _of_a_published_page(stored, chance, folder):
    keys = ["cross-it-out", "who-is-it", "line", "tool/practice"]
    store = Store(folder / "work.sqlite")
    page = Device(PublishedScreen([store], Library(folder), keys))
    for key in keys[:3]:
        yield key, page.press("home", f"open:{key}").presenter.page
        yield from _presses(page, chance, 15)
    yield from _of_puzzles(page, chance)
    for request in ("home", "home", "reopen", "not-now", "hand-in", "own-name:zzz", "save-work"):
        yield request, page.press(request).presenter.page
    (content,) = (content for name, content in page.saved.items() if name)
    # A work's title is for the teacher to read. It is known by its other fields.
    works = [work | {"title": ""} for work in json.loads(content)["works"]]
    stored["published"] = _rows(folder / "work.sqlite") | {"handed in": works}
    yield (
        "",
        " ".join([page.press("not-now", "no-such-action").frame["trouble"], *page.frame["words"].values()]),
    )


def _of_a_kiosk(chance, folder):
    kiosk = Device(kiosk_screen("line", "cross-it-out", "knights-and-knaves", data=folder))
    for place in range(3):
        yield "", kiosk.press("stay", "next-person").presenter.page
        yield "begin", kiosk.press("begin").presenter.page
        yield "choose", kiosk.press(f"choose:{place}").presenter.page
        yield from _presses(kiosk, chance, 6)
        yield "idle", kiosk.press("idle").presenter.page


def _of_logic(chance, folder):
    """It gives mistakes and keys, since chance alone never fills a table or writes a formula."""
    for name in LOGIC:
        for well in (False, True):
            window = ikyd.lesson(name)
            presenter = window._presenter
            for at, walked in enumerate(walk(load_lesson(name))):
                if walked.step.kind in MISTAKES:
                    window.step = at
                    for request in key_presses(walked if well else replace(walked, key=mistake_at(walked)))[
                        :-1
                    ]:
                        do, _colon, value = request.partition(":")
                        presenter.handle({"do": do, "value": value, "turn": presenter.frame["turn"]})
                    assert f"mark-{'right' if well else ''}" in presenter.frame["html"]
                    yield name, presenter.page


def _of_the_maker(chance, folder):
    """It visits every stage, since chance alone never gives the maker a table."""
    maker = Device(MakerScreen(Library(folder), DisplayOptions()))
    upload = {"do": "upload", "value": f"0:{len(TABLE)}:1:/zoo.csv", "turn": ""}
    maker.presenter.handle(upload, [TABLE.encode()])
    _start, *stages = dict.fromkeys(one["data-value"] for one in maker.look().select("[data-do=stage]"))
    assert stages
    for stage in stages:
        yield stage, maker.press("stay", f"stage:{stage}").presenter.page


def record(folder, *, with_every_screen):
    """Returns the wording of each walk, and what the walks with a store left in it."""
    Presenter.raise_errors = True
    stored, wording = {}, {}
    own = {"student": partial(_of_a_student, stored), "published": partial(_of_a_published_page, stored)}
    walks = (
        own | {"kiosk": _of_a_kiosk, "stages": _of_the_maker, "logic": _of_logic} | random_walks.WALKS
        if with_every_screen
        else own
    )
    with mock.patch.object(random_walks, "WALKS", walks):
        for name in walks:
            (folder / name).mkdir()
            pages = random_walks.walk(name, folder / name)
            wording[name] = sorted(
                {run.replace(str(folder / name), "") for _made, page in pages for run in wording_of(page)}
            )
    return {"wording": wording, "stored": stored}
