"""Drives a widget by the same requests that a browser sends."""

import random
import re

from bs4 import BeautifulSoup

from ikyd.games.line import players as line_players
from ikyd.games.line.keeper import verdict
from ikyd.games.rings.board import region_of

ACTION = re.compile(r' data-(?:do|input|enter|escape|hold)="([^"]+)"')
# What the JavaScript sends of its own accord, on a page that has one of these.
IMPLIED = {" data-clicker": ("forward", "back"), " data-drag=": ("drop",), " data-idle=": ("idle",)}


def shown(presenter):
    """The page on show. Every test thus checks that each control it comes across has a handler."""
    html = presenter.frame["html"]
    actions = {*ACTION.findall(html), *(do for mark in IMPLIED if mark in html for do in IMPLIED[mark])}
    assert [do for do in actions if not presenter.screen.knows(do)] == []
    return BeautifulSoup(html, "html.parser")


def send(window, *requests):
    for request in requests:
        do, _, value = request.partition(":")
        window._on_request(None, {"do": do, "value": value, "turn": window.frame["turn"]}, [])
    return shown(window._presenter)


def twice(window, do, value=""):
    """The second request leaves before the answer to the first has come."""
    for request in [{"do": do, "value": value, "turn": window.frame["turn"]}] * 2:
        window._on_request(None, request, [])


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


def good_presses(match, game):
    """What someone would press who reasons well, or as the Keeper answers truly."""
    state, who = match.state, match.mover
    if game == "rings":
        if who is None:
            return ["pass"]
        thing = state.laid.thing if state.laid else match.view(who).hand[0]
        return [f"thing:{thing.name}", f"region:{region_of(thing, match.game.secrets)}"]
    if state.phase == "opening":
        return [f"card:{next(card for card in state.pile if match.game.secret.fits(card))}", "start-line"]
    if state.laid:
        added = verdict(match.game.secret, state.laid, state.seen.last, random.Random(0)).added
        return [f"card:{added[0]}", "yes"] if added else ["no"]
    if state.phase == "pick":
        return [f"rule:{state.offer.index(match.game.secret)}", "pick"]
    cards = line_players.by_reason(match.view(who)).cards
    return [*(f"card:{card}" for card in cards), "play"] if cards else ["trade"]
