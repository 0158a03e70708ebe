"""This module gives the readings of a clause that sets some items against each other along an order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ikyd.common.translation import _, quoted
from ikyd.english.grids.reading.choices import differences, doubted, on_the_scale, scale_choices, way_choices
from ikyd.english.grids.reading.markers import ITEM, ClauseMarker, ClueBit
from ikyd.english.grids.reading.scales import OrderedScale
from ikyd.english.grids.reading.setting import PuzzleSetting, exact
from ikyd.english.grids.reading.tokens import Lexeme
from ikyd.rules.grids.drafts import ClueCandidate
from ikyd.rules.grids.readings import ClueReading


def compared(
    setting: PuzzleSetting,
    bits: Sequence[ClueBit],
    marker: ClauseMarker,
    items: tuple[int, ...],
    *,
    holds: bool,
) -> list[ClueCandidate]:
    if len({*items}) < len(items):
        return []
    said = _telling_words(setting, bits, marker)
    holds = holds != marker.is_denied
    found = []
    for place, choice in scale_choices(setting, marker, said, items, _forced_scale(setting, bits, marker)):
        reading = ClueReading(marker.form, items, holds, place)
        for measured, cost in _with_amounts(reading, marker, setting.scales[place]):
            if marker.form not in ("comparison", "multiple"):
                found.append(ClueCandidate((measured,)) + choice + cost)
                continue
            for sign, way in way_choices(setting, marker.sense, place, [*said, *marker.counted]):
                found.append(ClueCandidate((_facing(measured, sign),)) + choice + cost + way)
    return found


def _facing(reading: ClueReading, sign: int) -> ClueReading:
    if reading.form == "comparison":
        return replace(reading, direction="more" if sign > 0 else "less")
    assert reading.amount is not None
    items, times = reading.items if sign > 0 else reading.items[::-1], Fraction(reading.amount)
    if times.numerator == 1:
        items, times = items[::-1], 1 / times
    return replace(reading, items=items, amount=exact(times))


def _telling_words(setting: PuzzleSetting, bits: Sequence[ClueBit], marker: ClauseMarker) -> list[str]:
    """Returns the words that may say what is compared. In "the child in room 3", "room" is not one."""
    said = []
    for at, bit in enumerate(bits):
        near = [other.item for other in bits[max(at - 2, 0) : at + 3] if other.key == ITEM]
        is_in_a_name = any(setting.is_named_by(setting.category_of(item), [bit.token.key]) for item in near)
        is_telling = at <= marker.at or bit.key.startswith("alphabet") or bits[at - 1].key in ("in", "by")
        if bit.key != ITEM and bit.token.kind == "word" and is_telling and not is_in_a_name:
            said.append(bit.token.key)
    return said


def _forced_scale(setting: PuzzleSetting, bits: Sequence[ClueBit], marker: ClauseMarker) -> int:
    """Returns the category of the bare value in a phrase such as "older than 8", or else -1."""
    following = bits[marker.at + 1 : marker.at + 3]
    if marker.form == "comparison" and following and following[0].key == ITEM and following[-1].key != "'s":
        place = setting.category_of(following[0].item)
        if place in setting.scales and not setting.scales[place].is_a_guess:
            is_a_value = following[0].token.is_a_number or "time" in setting.scales[place].kinds
            return place if is_a_value else -1
    return -1


def _with_amounts(
    reading: ClueReading, marker: ClauseMarker, scale: OrderedScale
) -> Iterator[tuple[ClueReading, ClueCandidate]]:
    if marker.bound:
        if not marker.amount:
            yield replace(reading, amount=exact(on_the_scale(marker.bound, scale))), ClueCandidate()
    elif marker.form == "multiple":
        if marker.amount and marker.amount.value > 0:
            yield replace(reading, amount=exact(marker.amount.value)), ClueCandidate()
    elif marker.amount:
        yield from _by_an_amount(reading, marker, scale)
    elif marker.is_one_step or marker.form == "beside":
        doubt = ClueCandidate()
        if not scale.step:
            doubt = doubted(
                _("The items are not evenly spaced, so we took the smallest gap for one step."), 2
            )
        yield replace(reading, amount=exact(min(scale.gaps))), doubt
    else:
        yield reading, ClueCandidate()
        if marker.form == "between" and scale.step and reading.holds:
            # Some authors mean that nothing else is between them.
            yield replace(reading, amount=exact(scale.step)), ClueCandidate(cost=2)
        elif marker.may_be_one_step and scale.step and reading.holds:
            why = _("We took {word} to mean “directly”, since “somewhere” leaves more than one solution.")
            directly = ClueCandidate(cost=1.5, excuse=why.format(word=quoted(marker.word)))
            yield replace(reading, amount=exact(scale.step)), directly


def _by_a_strange_amount(
    reading: ClueReading, number: Lexeme, scale: OrderedScale
) -> Iterator[tuple[ClueReading, ClueCandidate]]:
    """Yields what an amount could mean though no two items differ by it, as when its unit is unknown."""
    amount = on_the_scale(number, scale)
    doubt = _("No two items differ by {amount}.").format(amount=quoted(number.text))
    guesses = [amount * Fraction(10) ** power for power in (3, -3, 2, -2, 6, -6)]
    guesses.append(number.value * (scale.step or 0))
    fitting = [guess for guess in guesses if guess in scale.gaps]
    for rank, guess in enumerate(fitting):
        yield replace(reading, amount=exact(guess)), doubted(doubt, 3 + rank / 10)
    if reading.form == "comparison" and reading.holds:
        yield reading, doubted(doubt, 3.7)
    elif not fitting:
        yield replace(reading, amount=exact(amount)), doubted(doubt)


def _by_an_amount(
    reading: ClueReading, marker: ClauseMarker, scale: OrderedScale
) -> Iterator[tuple[ClueReading, ClueCandidate]]:
    assert marker.amount is not None
    meanings = differences(marker, scale)
    if not meanings:
        yield from _by_a_strange_amount(reading, marker.amount, scale)
    for rank, amount in enumerate(meanings):
        question = f"amounts in {marker.counted[:1]} on {reading.scale}"
        choice = ClueCandidate(
            cost=rank * (2 if scale.kinds & {"size", "rank"} else 0.5),
            assumptions=frozenset([(question, rank)] if meanings[1:] else []),
        )
        if marker.limit == "exactly":
            yield replace(reading, amount=exact(amount)), choice
        elif marker.limit in ("at most", "under"):
            most = max((gap for gap in scale.gaps if gap < amount), default=Fraction(0))
            yield (
                replace(reading, amount=exact(most if marker.limit == "under" else amount), limit="at most"),
                choice,
            )
        else:
            if marker.limit == "over":
                amount = min((gap for gap in scale.gaps if gap > amount), default=amount * 2)
            if amount <= min(scale.gaps) and reading.form == "comparison":
                yield reading, choice
            else:
                yield replace(reading, amount=exact(amount), limit="at least"), choice
