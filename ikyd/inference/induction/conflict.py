"""A conflict says why no rule is left: which clues clash, which may be wrong, and which rules would fit."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from weakref import WeakKeyDictionary

from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
from ikyd.common.feedback import Feedback, found
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.generated.enumeration import Limits
from ikyd.inference.induction.generated.short_fits import short_fits
from ikyd.inference.induction.spaces import Space
from ikyd.inference.induction.survivors import Survivors
from ikyd.inference.set_cover import smallest_cover
from ikyd.rules import syntax as s
from ikyd.rules.rule import Rule
from ikyd.rules.simple_tests import simple_tests

MOST_WIDER = 5
# The wider space is built unasked, so it must be quick.
_QUICK = Limits(rules=250_000, bytes=60_000_000, tries=2_000_000)
# The most tests in a wider rule.
_LONGEST = 12
# Only this many of the listed rules lend their tests to the search.
_MOST_LISTED = 200
_TESTS: WeakKeyDictionary[Space, list[Rule]] = WeakKeyDictionary()


@dataclass(frozen=True, repr=False)
class Conflict(Displayable):
    # Clues that no listed rule satisfies together. None can be dropped.
    clues: tuple[Clue, ...]
    is_smallest: bool
    # Each clue that alone could be the mistake, and how many rules would be left without it. The clue that
    # would leave the most comes first.
    suspects: dict[Clue, int]
    # The simplest rules outside the list that fit every clue.
    wider: tuple[Rule, ...]

    @property
    def lines(self) -> tuple[Feedback, Feedback, Feedback]:
        """Returns a sentence on the clash, one on the clues that may be wrong, and one on the wider rules."""
        if self.wider:
            text = _("Or the secret is not on the list. The simplest rules that fit every clue are:")
            on_wider = found("conflict-wider", text)
        else:
            text = _("A search of short rules outside the list found none that fits, either.")
            on_wider = found("conflict-none-wider", text)
        return clash_in_words(self.clues), self._suspects_in_words(), on_wider

    def _suspects_in_words(self) -> Feedback:
        if not self.suspects:
            return found("conflict-no-suspect", _("No single wrong clue would explain it."))
        doubts = []
        for clue, count in islice(self.suspects.items(), 3):
            text = ngettext("without {clue}, {n} rule is left", "without {clue}, {n:,} rules are left", count)
            name = _("clue {number} ({clue})").format(number=clue.number, clue=clue)
            doubts.append(text.format(clue=name, n=count))
        return found("conflict-suspects", _("One clue may be wrong: {doubts}."), doubts="; ".join(doubts))

    def __repr__(self) -> str:
        rules = [f"  {quoted(rule.shown_text, 200)}" for rule in self.wider]
        return "\n".join([_("No rule is left."), *self.lines, *rules])


def clashing(seen: Survivors, *, in_a_press: bool) -> tuple[tuple[Clue, ...], bool]:
    """Returns a few clues that together remove every rule, and whether they are proved to be the fewest."""
    refuted = [seen.space.refuted_by(clue) for clue in seen.clues]
    cover = smallest_cover(seen.space.everything, refuted, in_a_press=in_a_press)
    return tuple(seen.clues[place] for place in cover.places), cover.is_smallest


def clash_in_words(clues: tuple[Clue, ...]) -> Feedback:
    if not clues:
        return found("conflict-empty-list", _("The list has no rules."))
    text = ngettext(
        "No rule on this list fits clue {numbers}.",
        "No rule on this list fits clues {numbers} together.",
        len(clues),
    )
    return found("conflict-clash", text, numbers=and_list([str(clue.number) for clue in clues]))


def conflict(seen: Survivors) -> Conflict:
    wider = _constant_fits(seen) or _wider(seen)
    return Conflict(*clashing(seen, in_a_press=False), _suspects(seen), wider)


def quick_conflict(seen: Survivors) -> Conflict:
    """Returns the conflict for a screen, which asks after every press. Both searches give up far sooner."""
    wider = _constant_fits(seen) or short_fits(_tests(seen.space), seen.clues, MOST_WIDER)
    return Conflict(*clashing(seen, in_a_press=True), _suspects(seen), wider)


def _suspects(seen: Survivors) -> dict[Clue, int]:
    """Returns each clue without which some rules would be left, and how many, with the most first.

    A clue's verdict is doubted, but the line stays as it was played.
    """
    # This gathers the rules that all the later clues spare, for each clue from the last to the first.
    spared = seen.space.everything
    spared_later = []
    for clue in reversed(seen.clues):
        spared_later.append(spared)
        spared &= ~seen.space.refuted_by(clue)
    saved = {
        clue: (before & later).bit_count()
        for clue, before, later in zip(seen.clues, seen.history, reversed(spared_later), strict=False)
    }
    most_first = sorted(saved.items(), key=lambda pair: -pair[1])
    return {clue: count for clue, count in most_first if count}


def _constant_fits(seen: Survivors) -> tuple[Rule, ...]:
    """Returns "any card" or "no card", if the clues all say the same."""
    return tuple(
        seen.deck.rule_of(s.Always(says))
        for says in (True, False)
        if all(clue.fits == says for clue in seen.clues)
    )


def _tests(space: Space) -> list[Rule]:
    """Returns the deck's simple tests, and then those of the list's own rules."""
    if space in _TESTS:
        return _TESTS[space]
    deck = space.deck
    listed_tests: list[s.Formula] = []
    for rule in space.rules[:_MOST_LISTED]:
        listed_tests += [node for node in s.nodes(rule.formula) if isinstance(node, s.Test)]
    tests = list(simple_tests(deck, looks_back=space.looks_back))
    tests += [deck.rule_of(test) for test in dict.fromkeys(listed_tests)]
    return _TESTS.setdefault(space, list(dict.fromkeys(tests)))


def _wider(seen: Survivors) -> tuple[Rule, ...]:
    """Returns the shortest formulas that fit."""
    from ikyd.inference.induction.generated.builders import formula_space

    tests = _tests(seen.space)
    clue_plays = [play for clue in seen.clues for play in clue.plays()]
    # It tries every meaning, as far as that is quick, and then one rule for each way to answer the clues.
    for plays in ([], clue_plays):
        with suppress(IkydError):
            for size in range(1, _LONGEST + 1):
                wider = seen.of(formula_space(tests, size, _QUICK, plays=plays)).told(seen.clues)
                if wider.alive:
                    return tuple(islice(wider, MOST_WIDER))
    return ()
