"""The tests in a browser share the browser itself, three classrooms and a published page."""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.student import HOW_TO_GET_ONE, Student, launch
from tests.samples import EVERY_KIND, cross_out, lesson_text
from tests.servers import LAN_ON_LOOPBACK, publish, running


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        if browser:
            browser.close()


@pytest.fixture
def student(browser):
    """Makes students. When the test is over, none may have met an error, a fault or an outside request."""
    if browser is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
    made = []

    def student(*arguments, kind=Student, **options):
        made.append(kind(browser, *arguments, **options))
        return made[-1]

    yield student
    noted = [(list(one.errors), one.outside_requests(), one.press_faults) for one in made]
    for one in made:
        one.leave()
    assert noted == [([], [], [])] * len(made)


@pytest.fixture(scope="package")
def classroom():
    with running("serve") as server:
        yield server


@pytest.fixture(scope="package")
def class_on_the_network():
    with running("serve", "--lan", command=LAN_ON_LOOPBACK) as server:
        yield server


@pytest.fixture
def address(request, size):
    """Returns where a device of this size comes in.

    A laptop may be the teacher's own, which has a kernel. A phone or a tablet joins over the network,
    and gets a light seat, which is also much quicker to open.
    """
    if size == "laptop":
        return request.getfixturevalue("classroom").url
    return request.getfixturevalue("class_on_the_network").here


@pytest.fixture(scope="package")
def one_file(tmp_path_factory):
    """Returns a published page of one lesson."""
    folder = tmp_path_factory.mktemp("published")
    publish("cross-it-out", "--out", folder / "one.html", "--data", folder)
    return folder / "one.html"


@pytest.fixture(scope="package")
def own_classroom(tmp_path_factory):
    """Serves a classroom with a teacher's own lessons and deck."""
    data = tmp_path_factory.mktemp("data")
    files = {
        "decks/tags.csv": "name,bold\n<b>x</b>,yes\n<img src=x onerror=alert(1)>,no\n",
        "lessons/tags.toml": lesson_text(
            {"kind": "tell", "text": "<b>x</b> ![](/x.png)"},
            cross_out("<b>x</b>"),
            {"kind": "state-rule", "ways": ["type"]},
            title="<b>Tags</b>",
            deck="tags",
            rules=["bold", {"rule": "not bold", "title": "<b>plain</b>"}],
            secret="bold",
        ),
        "lessons/sixty.toml": lesson_text(
            cross_out("pink cat 3"),
            {"kind": "cross-out", "run": ["blue cat 1", "pink cat 2", "green goat 2"]},
            title="Sixty",
            rules=None,
            secret="number != previous.number",
        ),
        "lessons/rings.toml": lesson_text(
            {
                "kind": "place",
                "card": "pink cat 2",
                "rings": ["color = pink", "number is odd"],
                "placed": ["blue goat 1"],
            },
            {
                "kind": "place",
                "card": "blue cat 2",
                "rings": ["color = pink", "number is odd"],
                "secret_ring": True,
            },
            title="Rings",
        ),
        "lessons/every.toml": lesson_text(*EVERY_KIND, title="Every"),
    }
    for name, text in files.items():
        (data / name).parent.mkdir(exist_ok=True)
        (data / name).write_text(text, encoding="utf-8")
    with running("serve", "--data", data) as server:
        yield server, data
