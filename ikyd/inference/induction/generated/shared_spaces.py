"""A whole class shares the explorer's generated spaces. Each is built, or refused, only once."""

from collections import deque
from threading import Lock
from weakref import WeakKeyDictionary, WeakValueDictionary

from ikyd.common.giving_way import step_aside
from ikyd.inference.induction.generated.enumeration import SEAT, TooLarge
from ikyd.inference.induction.spaces import Space
from ikyd.rules.deck import Deck
from ikyd.rules.simple_tests import simple_tests

# Before any rule is built, each test is put to each card. If order matters, that is after each card, too.
_MOST_ANSWERS, _MOST_ANSWERS_IN_ORDER = 4_000_000, 100_000_000
# One build at a time keeps a class within its memory.
_BUILDING = Lock()
# A space is kept for as long as any seat has it open, and the latest few a little longer.
_OPEN: WeakValueDictionary[tuple[Deck, str, bool], Space] = WeakValueDictionary()
_LATEST: deque[Space] = deque(maxlen=6)
_REFUSED: WeakKeyDictionary[Deck, set[tuple[str, bool]]] = WeakKeyDictionary()


def shared_space(deck: Deck, kind: str, *, looks_back: bool) -> Space | None:
    """Returns the space, or None if it is too large. Its kind is "and", or the most tests in a rule."""
    if kind == "and":
        looks_back = False
    key = (deck, kind, looks_back)
    space = _OPEN.get(key)
    if space or (kind, looks_back) in _REFUSED.get(deck, ()):
        return space
    step_aside()
    with _BUILDING:
        # Another seat may have built it, or been refused, while this one waited.
        space = _OPEN.get(key)
        if space or (kind, looks_back) in _REFUSED.get(deck, ()):
            return space
        space = _built(deck, kind, looks_back)
        if space:
            _OPEN[key] = space
            _LATEST.append(space)
        else:
            _REFUSED.setdefault(deck, set()).add((kind, looks_back))
        return space


def _built(deck: Deck, kind: str, looks_back: bool) -> Space | None:
    from ikyd.inference.induction.generated.builders import conjunction_space, formula_space

    tests = [] if kind == "and" else simple_tests(deck, looks_back=looks_back)
    # Conjunctions have a test for each value of each column.
    test_count = len(tests) if tests else sum(len(column.values) for column in deck.columns)
    answers = len(deck) * test_count
    if answers > _MOST_ANSWERS or (looks_back and answers * len(deck) > _MOST_ANSWERS_IN_ORDER):
        return None
    try:
        if kind == "and":
            return conjunction_space(deck, deck.columns, SEAT)
        return formula_space(tests, int(kind), SEAT)
    except TooLarge:
        return None
