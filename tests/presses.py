"""These helpers drive a widget by the same requests that a browser sends."""

import random
import re
from functools import lru_cache

from bs4 import BeautifulSoup

from ikyd.games.line import players as line_players
from ikyd.games.line.keeper import verdict
from ikyd.games.rings.board import region_of
from ikyd.inference.deduction.grids.grid_suspects import GridSuspects
from ikyd.rules.grids.world import World
from ikyd.teaching.answers.grid_sheet import box_key
from ikyd.teaching.chips.card_chips import chip_columns, is_grid
from ikyd.teaching.chips.rule_chips import built_rule, chips_for

ACTION = re.compile(r' data-(?:do|input|enter|escape|hold)="([^"]+)"')
# What the JavaScript sends of its own accord, on a page that has one of these.
IMPLIED = {
    " data-clicker": ("forward", "back"),
    " data-drag=": ("drop",),
    " data-idle=": ("idle",),
    " data-boxes=": ("cross", "tick", "clear"),
    " data-cells=": ("put",),
    ' href="#notebook/': ("follow",),
}
CROSSINGS = ("cross-out", "rule-out")


def check_controls(presenter):
    """Every test checks that each control it comes across has a handler."""
    html = presenter.frame["html"]
    actions = {*ACTION.findall(html), *(do for mark in IMPLIED if mark in html for do in IMPLIED[mark])}
    assert [do for do in actions if not presenter.screen.knows(do)] == []


class ShownPage(BeautifulSoup):
    """Parsing and searching a page are slow, so each is done only once. No test may edit a page."""

    def __init__(self, html):
        super().__init__(html, "html.parser")
        self._found = {}

    def select(self, selector):
        if selector not in self._found:
            self._found[selector] = super().select(selector)
        return [*self._found[selector]]


_parsed = lru_cache(maxsize=128)(ShownPage)


def shown(presenter):
    check_controls(presenter)
    return _parsed(presenter.frame["html"])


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
    """Returns what someone would press who reasons well, or as the Keeper answers truly."""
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


def card_presses(deck, name):
    if not is_grid(deck):
        return [f"search:{name}", f"card:{name}"]
    cells = deck.card(name).cells
    return [f"chip:{row}.{one.values.index(cells[one.name])}" for row, one in enumerate(chip_columns(deck))]


def act_presses(walked, act):
    """Returns the presses for one act of a conjecture, such as "add:color = pink"."""
    (kind, _colon, about), deck, ways = act.partition(":"), walked.before.deck, walked.question.options
    if kind in ("yes", "no", "unsure"):
        return ["job:test", *card_presses(deck, about), f"expect:{kind}"]
    built = "build" in ways and chips_for(deck.rule(about), walked.question.rows)
    if kind != "add":
        text = built_rule(deck, walked.question.rows, *built).text if built else about
        return [f"pick:{text}", kind]
    if not built:
        return ["job:rule", "way:type", f"type:{about}", "add"] if "type" in ways else []
    parts, join = built
    presses = ["job:rule"]
    if len(ways) > 1:
        presses.append("way:build")
    presses += [f"part:{row}.{place}" for row, place in sorted(parts)]
    if join != "and":
        presses.append(f"join:{join}")
    return [*presses, "add"]


def as_on_its_board(left, answer):
    """Returns a card as a world of the grid on which its puzzle is solved, if there is such a grid."""
    if getattr(left, "as_a_grid", None) is None or isinstance(answer, World):
        return answer
    return left.deck.as_a_grid.world_of(answer.cells)


def solving_presses(left, answer):
    """Returns the presses that mark a puzzle so that just this card or world is left."""
    answer = as_on_its_board(left, answer)
    if isinstance(answer, World):
        ticks = [box for box in answer.ticks if box.one < answer.grid.size]
        # A block at a time, as on a phone.
        ticks.sort(key=lambda box: box.other)
        return [f"mark:{box_key(box)}" for box in ticks for _tap in range(2)]
    if not left.deck.worlds:
        return [f"mark:{card}" for card in left.after(0) if card != answer]
    ticks = [(row, column.values, answer.cells[column.name]) for row, column in enumerate(left.deck.columns)]
    return [f"mark:{row}.{values.index(value)}" for row, values, value in ticks for _tap in values[1:3]]


def wrong_answer(walked):
    """Returns a card or world that breaks one of a solve step's clues."""
    left = walked.after.remaining
    if isinstance(left, GridSuspects):
        fallen = (one for count in range(len(left.clues)) for one in left.after(count + 1).just_fallen(1))
        return next(fallen).world
    return next(iter(left.cards(left.start ^ left.alive)))


def table_presses(walked, columns):
    """Returns the taps that fill a blank truth table with these columns, such as "TFTT"."""
    taps = {"T": 1, "F": 2, "-": 0}
    return [
        f"cell:{at}.{row}"
        for at, column in zip(walked.question.sheet.open, columns, strict=True)
        for row, sign in enumerate(column)
        for _tap in range(taps[sign])
    ]


def key_presses(walked):
    """Returns the presses that answer a step as its key does, and go on."""
    kind, key = walked.step.kind, walked.key or ()
    if kind == "conjecture":
        return [press for act in key for press in act_presses(walked, act)] + ["next"]
    if kind == "solve":
        made = solving_presses(walked.after.remaining, walked.after.solution)
    elif kind == "investigate":
        made = [press for card in key for press in (*card_presses(walked.before.deck, card), "test")]
    elif kind == "fill-table":
        made = table_presses(walked, key)
    elif kind in ("explain", "symbolize"):
        made = [f"type:{key[0]}"]
    elif kind == "state-rule" and "pick" not in walked.question.options:
        made = ["way:type", f"type:{key[0]}"]
    else:
        made = [f"{'cross' if kind in CROSSINGS else 'pick'}:{value}" for value in key]
    if walked.key is not None:
        made.append("none" if kind in CROSSINGS and not key else "check")
    return [*made, "next"]


def upload(window, name, data, count=1):
    parts = [(0, data[:9])]
    if len(data) > 9:
        parts.append((9, data[9:]))
    for at, part in parts:
        window._on_request(
            None, {"do": "upload", "value": f"{at}:{len(data)}:{count}:{name}", "turn": ""}, [part]
        )
    while "take-pictures" in window.frame["html"]:
        send(window, "take-pictures")
    return window


def table(window):
    """Returns the game that a window is showing."""
    return window._presenter.screen.game
