"""This module makes drafts of a pasted puzzle: its grid, and the candidates for each of its clues."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import msgspec

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.english.grids.own_words import with_own_words
from ikyd.english.grids.reading.advice import advice_on, speaks_of_a_row, trouble_with, with_advice
from ikyd.english.grids.reading.clues import candidates_of
from ikyd.english.grids.reading.extremes import with_extremes
from ikyd.english.grids.reading.likeness import singulars
from ikyd.english.grids.reading.markers import is_an_amount
from ikyd.english.grids.reading.mentions import MentionFinder
from ikyd.english.grids.reading.parts.clue_lists import ListedClue
from ikyd.english.grids.reading.parts.layout import PuzzleLayout, layout_of
from ikyd.english.grids.reading.scales import OrderedScale, listed_scale, name_words, scale_of, spelling_scale
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import Lexeme, lexemes, words
from ikyd.english.grids.reading.units import UNITS
from ikyd.rules.grids.drafts import ClueDraft, PuzzleDraft, PuzzleParts
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import MOST_CATEGORIES, grid_of

MOST_CLUES = 80
_MOST_TOKENS = 120
_COST_OF_AN_UNREAD_CLUE = 10
_POSITION = "position"
_OF_POSITION = words(
    """left right next beside adjacent neighbor neighbors neighbour neighbours between middle center centre
    end ends first last leftmost rightmost before after ahead behind front above below"""
)
Scales = dict[str, OrderedScale]


def puzzle_drafts(text: str | PuzzleParts) -> tuple[PuzzleDraft, ...]:
    if isinstance(text, PuzzleParts):
        return (_draft_of_parts(text),)
    layout = layout_of(text)
    grid_of(GridForm(categories={name: [*items] for name, items in layout.categories.items()}))
    if not layout.clues:
        raise IkydError(_("No clues were found. Put them after the categories, each on a line of its own."))
    if len(layout.clues) > MOST_CLUES:
        cause = _("A puzzle can have up to {most} clues, and this one has {n}.")
        raise IkydError(cause.format(most=MOST_CLUES, n=len(layout.clues)))
    clues = [lexemes(clue.text) for clue in layout.clues]
    scales = {name: scale for name, items in layout.categories.items() if (scale := scale_of(name, items))}
    plain = _draft(layout, scales, clues)
    troubled = [
        tokens
        for tokens, clue in zip(clues, plain.clues, strict=True)
        if not clue.candidates or clue.candidates[0].doubts
    ]
    said = {token.text.casefold() for tokens in troubled for token in tokens}
    drafts = [
        replace(_draft(other, orders, clues), remarks=(remark,))
        for other, orders, remark in (_other_orders(layout, scales, said) if troubled else ())
    ]
    drafts = sorted((one for one in drafts if _cost(one) < _cost(plain)), key=_cost)
    placed = [one for one in drafts if len(one.form.categories) > len(layout.categories)]
    if placed and any(map(speaks_of_a_row, troubled)) and all(scale.kinds for scale in scales.values()):
        # To take "left" for "younger" might leave one solution, but it would not be the puzzle's.
        return (*placed, replace(plain, is_in_reserve=bool(scales)))
    return (*drafts, plain)


def _draft_of_parts(parts: PuzzleParts) -> PuzzleDraft:
    """Reads clues about a grid that is given. Just the categories that it orders have an order."""
    grid = grid_of(parts.form)
    categories = {category.name: [item.name for item in category.items] for category in grid.categories}
    scales = {}
    for category in grid.categories:
        if category.is_ordered:
            name, items = category.name, categories[category.name]
            amounts = tuple(Fraction(item.amount or 0) for item in category.items)
            known = scale_of(name, items), spelling_scale(items, "letters") if category.is_measured else None
            listed = replace(listed_scale(name, grid.size), amounts=amounts, is_a_guess=False)
            listed = replace(listed, is_as_listed=not category.is_measured, may_run_backward=False)
            scales[name] = next((scale for scale in known if scale and scale.amounts == amounts), listed)
    clues = [ListedClue(number, text) for number, text in parts.clues]
    layout = PuzzleLayout("", parts.story, "", categories, clues)
    return replace(_draft(layout, scales, [lexemes(clue.text) for clue in clues]), form=parts.form)


def _cost(draft: PuzzleDraft) -> float:
    return sum(
        clue.candidates[0].cost if clue.candidates else _COST_OF_AN_UNREAD_CLUE for clue in draft.clues
    )


def _other_orders(
    layout: PuzzleLayout, scales: Scales, said: set[str]
) -> Iterator[tuple[PuzzleLayout, Scales, str]]:
    """Yields the orders that a puzzle may rest on without listing them, by its unread clues' words."""
    size = len(next(iter(layout.categories.values())))
    forms = {form for word in said for form in singulars(word)}
    for place, (name, items) in enumerate(layout.categories.items()):
        listed = listed_scale(name, size)
        if name in scales or not (place == 0 or name_words(name) & forms or not listed.is_a_guess):
            continue
        category = quoted(name)
        if forms & words("letter longer shorter longest shortest") and (
            scale := spelling_scale(items, "letters")
        ):
            remark = _("The items of {category} are ordered by how many letters they have.")
            if forms & {"letter", "word", "name"}:
                yield layout, scales | {name: scale}, remark.format(category=category)
        if any(word.startswith("alphabet") for word in said) and (scale := spelling_scale(items, "alphabet")):
            remark = _("The items of {category} are ordered by the alphabet.")
            yield layout, scales | {name: scale}, remark.format(category=category)
        # Plain words, such as colors, have no order unless their category's name says so.
        if not listed.is_a_guess:
            # Items that are listed by the alphabet are seldom in their true order.
            # An "order" may be a meal.
            is_unsure = (size > 3 and items == sorted(items, key=str.casefold)) or "order" in name_words(name)
            remark = _("The items of {category} are ordered as they are listed.").format(category=category)
            yield layout, scales | {name: replace(listed, is_a_guess=is_unsure)}, remark
    has_room = len(layout.categories) <= MOST_CATEGORIES[size] and _POSITION not in map(
        str.casefold, layout.categories
    )
    if said & _OF_POSITION and has_room and not any("position" in scale.kinds for scale in scales.values()):
        numbers = range(1, size + 1)
        scale = OrderedScale(tuple(map(Fraction, numbers)), frozenset({"position"}))
        wider = layout._replace(categories=layout.categories | {_POSITION: [*map(str, numbers)]})
        remark = _("The clues speak of positions, so we added the category {category}.")
        yield wider, scales | {_POSITION: scale}, remark.format(category=quoted(_POSITION))


def _draft(layout: PuzzleLayout, scales: Scales, clues: list[list[Lexeme]]) -> PuzzleDraft:
    form = _form(layout, scales, clues)
    by_place = {place: scales[name] for place, name in enumerate(layout.categories) if name in scales}
    short = [tokens if len(tokens) <= _MOST_TOKENS else [] for tokens in clues]
    setting = PuzzleSetting(grid_of(form), by_place, f"{layout.title}. {layout.story}", short)
    setting.measured = {place for place in by_place if _is_measured(setting, place, short)}
    finder = MentionFinder(setting, short)
    drafts = []
    for at, (listed, tokens) in enumerate(zip(layout.clues, short, strict=True)):
        mentions = with_extremes(setting, tokens, finder.mentions(at))
        candidates = candidates_of(setting, tokens, mentions)
        is_troubled = not candidates or candidates[0].doubts
        advice = advice_on(setting, tokens, mentions) if is_troubled else ""
        trouble = "" if candidates else trouble_with(setting, mentions, advice)
        if tokens != clues[at]:
            trouble = _("It is too long to read. Split it into shorter clues.")
        drafts.append(
            ClueDraft(
                listed.number, listed.text, tuple(with_advice(one, advice) for one in candidates), trouble
            )
        )
    form = with_own_words(form, [clue.text for clue in layout.clues])
    return PuzzleDraft(layout.title, layout.story, layout.question, form, tuple(drafts))


def _is_measured(setting: PuzzleSetting, place: int, clues: Sequence[list[Lexeme]]) -> bool:
    """Says whether some clue gives a difference in a category's unit."""
    unit = setting.scales[place].unit
    for tokens in clues:
        for at, token in enumerate(tokens):
            if is_an_amount(tokens, at):
                is_in_its_unit = unit and token.unit and unit.plural == token.unit.plural
                if is_in_its_unit or setting.is_named_by(place, [one.key for one in tokens[at + 1 : at + 3]]):
                    return True
    return False


def _form(layout: PuzzleLayout, scales: Scales, clues: Sequence[list[Lexeme]]) -> GridForm:
    """Returns the grid's form, which gives amounts and units wherever the items don't show them."""
    bare = GridForm(categories={name: [*items] for name, items in layout.categories.items()})
    ordered, amounts, units = [], {}, {}
    for category in grid_of(bare).categories:
        name = category.name
        if name not in scales:
            continue
        scale = scales[name]
        is_shown = [item.amount for item in category.items] == [*scale.amounts]
        if not is_shown and [*scale.amounts] == sorted(scale.amounts):
            ordered.append(name)
        if not is_shown and not scale.is_as_listed:
            amounts[name] = [int(one) if one.denominator == 1 else float(one) for one in scale.amounts]
        if not (is_shown and (category.before or category.after)) and (unit := _unit(name, scale, clues)):
            units[name] = unit
    return msgspec.structs.replace(bare, ordered=ordered, amounts=amounts, units=units)


def _unit(name: str, scale: OrderedScale, clues: Sequence[list[Lexeme]]) -> str:
    """Returns what a category's numbers count, or nothing if the puzzle doesn't say."""
    # "3:45" may be hours and minutes, or minutes and seconds.
    is_unclear = {"time", "duration"} <= scale.kinds and scale.unit == UNITS["minutes"] and "time" not in name
    if scale.worth != 1 or scale.is_as_listed or is_unclear:
        return ""
    if scale.unit:
        return scale.unit.plural if scale.unit.plural.isalpha() else ""
    if "letters" in scale.kinds:
        return "letters"
    for tokens in clues:
        for at, token in enumerate(tokens):
            if token.kind != "cardinal":
                continue
            if token.unit and token.unit.dimension == "time" and "age" in scale.kinds:
                return token.unit.plural
            if re.fullmatch(r"[a-z]+s", name) and name in [one.key for one in tokens[at + 1 : at + 3]]:
                return name
    return "years" if "age" in scale.kinds and name_words(name) & {"age"} else ""
