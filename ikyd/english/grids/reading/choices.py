"""This module decides which ordered category a word such as "older" is about, and which way it runs there."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.directions import GUESSED, USUAL, Sense, WordFamily, WordWay
from ikyd.english.grids.reading.likeness import singulars
from ikyd.english.grids.reading.markers import ClauseMarker
from ikyd.english.grids.reading.scales import OrderedScale
from ikyd.english.grids.reading.setting import PuzzleSetting
from ikyd.english.grids.reading.tokens import Lexeme, words
from ikyd.english.grids.reading.units import UNITS, converted
from ikyd.english.grids.reading.vocabulary import FUNCTION_WORDS, STEPS
from ikyd.rules.grids.drafts import ClueCandidate

# Any scale can be more or less of something but these, whose numbers only say when or where.
_NO_QUANTITIES = words("age time position rank")
_GENERAL_FAMILIES = words("more higher after above between")
_BODILY = words("older taller longer wider bigger heavier pricier hotter")
_FINISHING = words("finished finishes finish crossed came ended")
_RANKING = _FINISHING | words("rank ranks ranked ranking placed seeded charted standings")
# To have more of these may be to have less of what the grid lists.
_LOSSES = words("error errors mistake mistakes missed misses wrong losses discount change")


class ScaleChoice(NamedTuple):
    place: int
    candidate: ClueCandidate


def doubted(doubt: str, cost: float = 3) -> ClueCandidate:
    return ClueCandidate(cost=cost, doubts=(doubt,))


def scale_choices(
    setting: PuzzleSetting, marker: ClauseMarker, said: Sequence[str], items: Sequence[int], forced: int = -1
) -> list[ScaleChoice]:
    """Returns each category that a marker could be about.

    said: the clause's words that may tell which.
    items: what it compares.
    forced: the only category that it can be about.
    """
    scored = {}
    for place in setting.scales:
        inside = sum(setting.category_of(item) == place for item in items)
        if forced in (-1, place) and not (items and inside == len(items)):
            weighed = _weighed(setting, marker, said, place, is_forced=forced == place)
            if weighed:
                scored[place] = weighed._replace(score=weighed.score - inside / 2)
    best = max((one.score for one in scored.values()), default=0)
    # Where nothing in the clue tells, one word is about one category throughout the puzzle.
    is_open = len(scored) > 1 and not any(one.is_told for one in scored.values())
    question = f"scale of {marker.sense.family.name} among {sorted(scored)}"
    return [
        ScaleChoice(
            place,
            one.doubt
            + ClueCandidate(
                cost=(best - one.score) / 2, assumptions=frozenset([(question, place)] if is_open else [])
            ),
        )
        for place, one in scored.items()
    ]


class _Weight(NamedTuple):
    score: float
    # Whether a unit or a word of the clue points to this category.
    is_told: bool
    doubt: ClueCandidate


def _weighed(
    setting: PuzzleSetting, marker: ClauseMarker, said: Sequence[str], place: int, *, is_forced: bool
) -> _Weight | None:
    scale, family = setting.scales[place], marker.sense.family
    number = None if marker.form == "multiple" else marker.amount or marker.bound
    has_its_unit = False
    if number and number.unit and number.kind != "clock":
        if scale.unit and converted(number.value, number.unit, scale.unit) is None:
            return None
        implied = {"time": {"age", "time", "duration"}}.get(number.unit.dimension, {number.unit.dimension})
        has_its_unit = bool(scale.unit or scale.kinds & implied)
    is_named = setting.is_named_by(place, [*said, *marker.counted, marker.word])
    is_named |= bool(marker.counted) and any(
        singulars(token.key) & singulars(word)
        for token in setting.spellings[setting.grid.categories[place].items[-1].id]
        for word in {*marker.counted} - FUNCTION_WORDS
    )
    is_named |= bool(scale.kinds & {"letters", "alphabet"}) and any(
        word.startswith(("letter", "alphabet")) for word in [*said, *marker.counted]
    )
    is_hinted = setting.is_hinted_by(place, [*said, *marker.counted])
    suits = [kind in scale.kinds for kind in family.ways]
    fits = bool(number and marker.amount and differences(marker, scale))
    score = 5.0 * has_its_unit + 4 * is_named + 2 * is_hinted + fits + (place in setting.measured)
    if any(suits):
        score += 3 if suits[0] and family.name not in ("more", "higher") else 2
    if place == 0:
        score += 1.8 if any(suits) or not scale.kinds else 0.9
        if not scale.kinds:
            score += 2 if family.name in _GENERAL_FAMILIES else 0
    if (
        number
        and not number.unit
        and scale.unit
        and {*marker.counted} - FUNCTION_WORDS - STEPS
        and not is_named
    ):
        score -= 2
    if number and marker.amount and not fits:
        score -= 6
    is_told = has_its_unit or is_named or is_forced
    name = quoted(setting.grid.categories[place].name)
    doubt = ClueCandidate()
    if scale.is_a_guess:
        doubt = doubted(_("We had to guess the order of {category}.").format(category=name), 2.5)
    elif setting.is_in_a_ring and family.name in ("right", "beside", "between"):
        doubt = doubted(_("The story puts them in a ring, but we read this as if they were in a row."), 0)
    elif not is_told and (
        _is_far_fetched(marker, scale, is_first=place == 0, fits=fits, is_hinted=is_hinted)
        or _may_be_of_an_unread_order(setting, marker, is_hinted=is_hinted)
    ):
        cause = _(
            "We took {words} to be about {category}, but it may be about something that the grid lacks."
        )
        doubt = doubted(
            cause.format(
                words=quoted(" ".join([marker.word, *filter(str.isalpha, marker.counted[:1])])), category=name
            )
        )
    return _Weight(score, is_told or is_hinted, doubt)


def _may_be_of_an_unread_order(setting: PuzzleSetting, marker: ClauseMarker, *, is_hinted: bool) -> bool:
    """Says whether a marker could as well be about a category in which we found no order."""
    first = setting.grid.categories[0].items
    has_numbers = all(any(token.is_a_number for token in setting.spellings[item.id]) for item in first)
    if has_numbers and 0 not in setting.scales and not is_hinted:
        return True
    if marker.sense.family.name == "after" and any("time" in one.kinds for one in setting.scales.values()):
        # "The first class" is about the times, though the classes have no order.
        return False
    unordered = [place for place in range(len(setting.names)) if place not in setting.scales]
    return any(setting.is_named_by(place, marker.counted[:1]) for place in unordered) and not is_hinted


def _is_far_fetched(
    marker: ClauseMarker, scale: OrderedScale, *, is_first: bool, fits: bool, is_hinted: bool
) -> bool:
    """Says whether a word has little to do with a scale, as "taller" has with ages."""
    family = marker.sense.family
    is_no_quantity = bool(scale.kinds) and scale.kinds <= _NO_QUANTITIES
    if family.name == "more":
        if {*marker.counted} - FUNCTION_WORDS - STEPS and not is_hinted:
            return is_no_quantity or not (is_first or fits)
        return is_no_quantity and not (is_first or fits or is_hinted)
    if not scale.kinds:
        if family.name in ("right", "beside"):
            # Cabins 4, 5 and 6 may well be in a row, but scores of 10, 20 and 30 are not.
            return not (is_first or fits or scale.step == 1)
        return family.name in _BODILY - {"bigger"} and not (is_first or fits)
    if not scale.kinds.isdisjoint(family.ways) or family.name == "between":
        return False
    if is_first:
        return not fits and (
            family.name in ("right", "beside") or (is_no_quantity and family.name in _BODILY)
        )
    return not (fits and not family.ways)


def way_choices(
    setting: PuzzleSetting, sense: Sense, place: int, said: Sequence[str] = ()
) -> list[tuple[int, ClueCandidate]]:
    """Returns 1 if a word means a larger amount of a category and -1 if a smaller, or both if unsure."""
    family = sense.family
    way = _way(setting, family, place, {*said})
    if way.cost_of_turning is None:
        return [(way.sign * sense.sign, ClueCandidate())]
    question = f"way of {family.name} on {place}"
    return [
        (sign * sense.sign, ClueCandidate(cost=cost, assumptions=frozenset({(question, sign)})))
        for sign, cost in ((way.sign, 0), (-way.sign, way.cost_of_turning))
    ]


def _way(setting: PuzzleSetting, family: WordFamily, place: int, said: set[str]) -> WordWay:
    """Returns how a family's first words run on a category. It is a guess wherever a puzzle could differ."""
    scale = setting.scales[place]
    suited = [way for kind, way in family.ways.items() if kind in scale.kinds]
    way = suited[0] if suited else family.elsewhere
    is_a_count_from_one = min(scale.amounts) == 1 == scale.step
    is_numbered = bool(said & words("number numbered floor floors"))
    if family.name in ("higher", "above", "more", "bigger") and is_numbered:
        return WordWay(1, None)
    if family.name == "after" and "born" in said and "age" in scale.kinds:
        return WordWay(-1, None)
    if family.name in ("after", "behind") and "duration" in scale.kinds and said & _FINISHING:
        return USUAL
    if family.name == "right" and (setting.runs_backward or scale.amounts[0] > scale.amounts[-1]):
        return GUESSED._replace(sign=-1)
    if family.name in ("higher", "above") and said & _RANKING and not scale.kinds - {"position", "duration"}:
        # Whoever is ranked higher has a smaller place or time, but a larger score.
        return GUESSED._replace(sign=-1 if is_a_count_from_one or scale.kinds else 1)
    if family.name == "behind" and said & words("stroke strokes"):
        return GUESSED
    if family.name == "more" and scale.kinds == {"time"} and scale.unit == UNITS["years"]:
        # Whoever has more years of something began in an earlier one.
        return GUESSED._replace(sign=-1)
    is_unsure = scale.is_a_guess or scale.may_run_backward or bool(scale.kinds and not suited)
    if family.name == "more":
        is_unsure |= "rank" in scale.kinds or bool(said & _LOSSES - setting.names[place])
    elif family.name == "behind" and scale.kinds == {"position"}:
        # On a game's board, whoever is ahead has the larger number.
        is_unsure |= not is_a_count_from_one
    elif family.name == "wider":
        is_unsure |= min(scale.amounts) < 0
    return GUESSED._replace(sign=way.sign) if is_unsure else way


def on_the_scale(number: Lexeme, scale: OrderedScale) -> Fraction:
    """Returns a number in a scale's own unit."""
    unit = UNITS["minutes"] if number.kind == "clock" else number.unit
    if unit and scale.unit:
        return (converted(number.value, unit, scale.unit) or number.value) / scale.worth
    return number.value / scale.worth


def differences(marker: ClauseMarker, scale: OrderedScale) -> list[Fraction]:
    """Returns what a marker's amount could be on a scale, the likeliest first, if any two items differ so."""
    number = marker.amount
    assert number is not None
    count = number.value + marker.counts_the_gap
    meanings = [count] if marker.counts_the_gap else [on_the_scale(number, scale)]
    if marker.limit != "exactly":
        return meanings
    if scale.step and (marker.counts_the_gap or not STEPS.isdisjoint(marker.counted)):
        meanings.insert(len(meanings) if scale.kinds & {"rank", "size"} else 0, count * scale.step)
    if number.unit and {"time", "duration"} <= scale.kinds and scale.unit == UNITS["minutes"]:
        # "3:45" may be minutes and seconds.
        meanings.append(meanings[0] * 60)
    if fitting := [meaning for meaning in dict.fromkeys(meanings) if meaning in scale.gaps]:
        return fitting
    # The list may leave out the "million" that the clues give, or the other way about.
    others = [number.value / number.magnitude] if number.magnitude > 1 or scale.worth > 1 else []
    if max(scale.amounts) < 1 and "points" in marker.counted:
        # An average of .280 is 30 points above one of .250.
        others.append(number.value / 1000)
    if number.unit and not scale.unit:
        usual = {"money": ("dollars", "cents"), "time": ("years", "months", "days", "hours", "minutes")}
        others += [
            converted(number.value, number.unit, UNITS[unit]) or Fraction(0)
            for unit in usual.get(number.unit.dimension, ())
        ]
    elif not number.unit and scale.step and marker.counted and scale.kinds & {"position", "time"}:
        others.append(count * scale.step)
    return [meaning for meaning in others if meaning in scale.gaps][:1]
