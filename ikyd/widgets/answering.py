"""Turns what a student taps and types into a draft, and a draft into an answer."""

from dataclasses import dataclass, field

from ikyd.games.rings.board import Board
from ikyd.logic import syntax
from ikyd.logic.cards import Card, Column, folded
from ikyd.logic.deck import Deck
from ikyd.logic.grammar import MAX_LENGTH
from ikyd.logic.rules import Rule
from ikyd.teaching.building import built_card, built_rule, chip_columns, is_grid
from ikyd.teaching.steps.step import Choices
from ikyd.teaching.views import Draft, LessonView

CARDS_ON_OFFER = 60


@dataclass(frozen=True)
class Form:
    """What a draft amounts to, and what else the student can choose from."""

    choices: Choices = ()
    card: Card | None = None
    rule: Rule | None = None
    columns: list[Column] = field(default_factory=list)
    grid: bool = False
    cards: list[Card] = field(default_factory=list)
    more: int = 0
    example: str = ""


def new_draft(view: LessonView, earlier: Choices) -> Draft:
    """A draft that holds the answer given before Back, if there was one."""
    if view.kind == "explain":
        return Draft(typed="".join(earlier))
    if view.kind != "state-rule" or not view.question:
        return Draft(picks=set(earlier) & _pickable(view))
    ways = [way for way, _text in view.question.options]
    if earlier and earlier[0] not in _pickable(view) and "type" in ways:
        return Draft(way="type", typed=earlier[0])
    return Draft(way=ways[0], picks=set(earlier) & _pickable(view))


def tap_on_a_rule(view: LessonView, draft: Draft) -> str:
    """What tapping a rule in the panel does just now."""
    if view.outcome:
        return "explain" if view.outcome.explain else ""
    if view.kind in ("cross-out", "investigate"):
        return "cross"
    return "pick" if draft.way == "pick" else ""


def _pickable(view: LessonView) -> set[str]:
    if view.question and view.kind in ("predict", "count", "weigh"):
        return {name for name, _text in view.question.options}
    if view.question and view.question.board:
        return set(map(str, view.question.board.regions))
    if view.question and view.kind == "choose-test":
        return {card.name for card in view.question.cards}
    tiles = [tile for group in view.panel.groups for tile in group.tiles]
    return {tile.rule.text for tile in tiles if view.kind == "state-rule" or not tile.clue}


def edit(draft: Draft, view: LessonView, do: str, value: str) -> None:
    """Changes the draft as asked, if that is something the screen offers."""
    match do:
        case "cross" if tap_on_a_rule(view, draft) == do and value in _pickable(view):
            draft.picks ^= {value}
        case "pick" if value in _pickable(view):
            draft.picks = {value}
        case "drop" if view.kind == "place":
            edit(draft, view, "pick", value.partition(":")[0])
        case "way" if view.question and view.kind == "state-rule" and value in dict(view.question.options):
            draft.way = value
        case "join":
            draft.either = value == "or"
        case "type":
            # One character too many is kept, so that the rule is refused rather than cut short.
            draft.typed = value[: MAX_LENGTH + 1]
        case "chip" if view.kind == "state-rule":
            _toggle_chip(draft, view.deck, value, one_a_column=False)
        case _ if view.kind == "investigate":
            find_card(draft, view.deck, do, value)


def find_card(draft: Draft, deck: Deck, do: str, value: str) -> None:
    """Changes the draft of a card, which is built from chips or else found by name."""
    match do:
        case "search":
            draft.typed = value[:MAX_LENGTH]
        case "card":
            draft.card = deck.card(value)
        case "chip":
            _toggle_chip(draft, deck, value, one_a_column=True)


def region_named(value: str, board: Board) -> int:
    return board.checked(next((region for region in board.regions if str(region) == value), -1))


def card_form(deck: Deck, draft: Draft) -> Form:
    if is_grid(deck):
        return Form(card=built_card(deck, draft.chips), columns=chip_columns(deck), grid=True)
    wanted = folded(draft.typed)
    found = [card for card in deck if wanted in folded(card.name)]
    found.sort(key=lambda card: not folded(card.name).startswith(wanted))
    return Form(card=draft.card, cards=found[:CARDS_ON_OFFER], more=max(0, len(found) - CARDS_ON_OFFER))


def _toggle_chip(draft: Draft, deck: Deck, key: str, *, one_a_column: bool) -> None:
    for place, column in enumerate(chip_columns(deck)):
        for index, value in enumerate(column.values):
            if key != f"{place}.{index}":
                continue
            if one_a_column:
                draft.chips = {chip for chip in draft.chips if chip[0] != column.name}
            draft.chips ^= {(column.name, value)}


def form(view: LessonView, draft: Draft) -> Form:
    deck = view.deck
    if view.kind == "investigate":
        return card_form(deck, draft)
    if draft.way == "build":
        rule = built_rule(deck, draft.chips, either=draft.either)
        return Form((rule.text,) if rule else (), rule=rule, columns=chip_columns(deck))
    if view.kind in ("count", "weigh"):
        return Form(tuple(draft.picks))
    if view.kind == "explain":
        return Form((draft.typed.strip(),) if draft.typed.strip() else ())
    if draft.way == "type":
        return Form((draft.typed,) if draft.typed.strip() else (), example=example_test(deck))
    tiles = (tile for group in view.panel.groups for tile in group.tiles)
    return Form(
        tuple(sorted(draft.picks)), rule=next((t.rule for t in tiles if t.rule.text in draft.picks), None)
    )


def example_test(deck: Deck) -> str:
    """A test to copy the shape of. It comes from the deck alone, so it says nothing of the secret."""
    column = next((column for column in deck.columns if column.values), None)
    if column is None:
        return "name starts with b"
    return syntax.spelled(syntax.Compare(syntax.Cell(column.name), "=", syntax.Constant(column.values[0])))
