"""Drives a widget by the same requests that a browser sends."""

import re

from bs4 import BeautifulSoup

ACTION = re.compile(r' data-(?:do|input|enter|escape|hold)="([^"]+)"')


def shown(presenter):
    """The page on show. Every test thus checks that each control it comes across has a handler."""
    html = presenter.frame["html"]
    assert [do for do in set(ACTION.findall(html)) if not presenter.screen.knows(do)] == []
    return BeautifulSoup(html, "html.parser")


def send(window, *requests):
    for request in requests:
        do, _, value = request.partition(":")
        window._on_request(None, {"do": do, "value": value, "turn": window.frame["turn"]}, [])
    return shown(window._presenter)


def pictured(page, where=""):
    return [image["alt"] for image in page.select(f"{where} img.card")]


def stage(page):
    return page.select_one(".screen")["data-stage"]


def press_anything(window, chance, presses):
    """Presses buttons of the page on show, and now and then one left over from an earlier page."""

    def requests(part, which=""):
        found = part.select(f"{which} [data-do]:not([data-do=set-up], [data-do=panel])")
        return [f"{button['data-do']}:{button.get('data-value', '')}" for button in found]

    met, page = [], send(window)
    for _press in range(presses):
        buttons, actions = requests(page.select_one(".dialog") or page), requests(page, ".actions")
        met += buttons
        page = send(
            window, chance.choice(chance.choice([buttons, buttons, actions, actions, met]) or buttons)
        )
        assert page.select("[data-focus=heading]")
