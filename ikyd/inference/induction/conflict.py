"""Why no rule is left: the clues that clash, the one that may be wrong, and the rules that would fit."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, islice
from operator import and_
from weakref import WeakKeyDictionary

from ikyd.common.bitsets import members
from ikyd.common.display import Displayable
from ikyd.common.errors import IkydError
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
_LONGEST, _MOST_LISTED = 12, 200
_TESTS: WeakKeyDictionary[Space, list[Rule]] = WeakKeyDictionary()


@dataclass(frozen=True, repr=False)
class Conflict(Displayable):
    # Clues that no listed rule satisfies together. None can be dropped.
    clues: tuple[Clue, ...]
    is_smallest: bool
    # Each clue that alone could be the mistake, and how many rules would be left without it. Most first.
    suspects: dict[Clue, int]
    wider: tuple[Rule, ...]

    @property
    def lines(self) -> tuple[str, str, str]:
        doubts = [
            ngettext("without {clue}, {n} rule is left", "without {clue}, {n:,} rules are left", n).format(
                clue=_("clue {number} ({clue})").format(number=clue.number, clue=clue), n=n
            )
            for clue, n in islice(self.suspects.items(), 3)
        ]
        return (
            clash_in_words(self.clues),
            _("One clue may be wrong: {doubts}.").format(doubts="; ".join(doubts))
            if doubts
            else _("No single wrong clue would explain it."),
            _("Or the secret is not on the list. The simplest rules that fit every clue are:")
            if self.wider
            else _("A search of short rules outside the list found none that fits, either."),
        )

    def __repr__(self) -> str:
        return "\n".join(
            [_("No rule is left."), *self.lines, *(f"  {quoted(rule.text, 200)}" for rule in self.wider)]
        )


def clashing(seen: Survivors, *, in_a_press: bool) -> tuple[tuple[Clue, ...], bool]:
    cover = smallest_cover(
        seen.space.everything, [*map(seen.space.refuted_by, seen.clues)], in_a_press=in_a_press
    )
    return tuple(seen.clues[place] for place in cover.places), cover.is_smallest


def clash_in_words(clues: tuple[Clue, ...]) -> str:
    if not clues:
        return _("The list has no rules.")
    text = ngettext(
        "No rule on this list fits clue {numbers}.",
        "No rule on this list fits clues {numbers} together.",
        len(clues),
    )
    return text.format(numbers=and_list([str(clue.number) for clue in clues]))


def conflict(seen: Survivors) -> Conflict:
    wider = _constant_fits(seen) or _wider(seen)
    return Conflict(*clashing(seen, in_a_press=False), _suspects(seen), wider)


def quick_conflict(seen: Survivors) -> Conflict:
    """Returns the same for a screen, which asks after every press. Its two searches give up far sooner."""
    wider = _constant_fits(seen) or short_fits(_tests(seen.space), seen.clues, MOST_WIDER)
    return Conflict(*clashing(seen, in_a_press=True), _suspects(seen), wider)


def _suspects(seen: Survivors) -> dict[Clue, int]:
    """A clue's verdict is doubted, but the line stays as it was played."""
    everything = seen.space.everything
    spared = [everything ^ seen.space.refuted_by(clue) for clue in seen.clues]
    after = [*accumulate(reversed(spared), and_, initial=everything)][-2::-1]
    saved = zip(seen.clues, map(int.bit_count, map(and_, seen.history, after)), strict=False)
    return {clue: count for clue, count in sorted(saved, key=lambda pair: -pair[1]) if count}


def _constant_fits(seen: Survivors) -> tuple[Rule, ...]:
    """Returns "any card" or "no card", if the clues all say the same."""
    verdicts = {clue.fits for clue in seen.clues}
    return tuple(seen.deck.rule_of(s.Always(says)) for says in (True, False) if (not says) not in verdicts)


def _tests(space: Space) -> list[Rule]:
    """Returns the deck's simple tests, and then those of the list's own rules."""
    if space in _TESTS:
        return _TESTS[space]
    deck = space.deck
    own = dict.fromkeys(
        node
        for rule in space.rules[:_MOST_LISTED]
        for node in s.nodes(rule.formula)
        if isinstance(node, s.Test)
    )
    tests = dict.fromkeys([*simple_tests(deck, looks_back=space.looks_back), *map(deck.rule_of, own)])
    return _TESTS.setdefault(space, [*tests])


def _wider(seen: Survivors) -> tuple[Rule, ...]:
    """Returns the shortest formulas that fit."""
    from ikyd.inference.induction.generated.builders import formula_space

    tests = _tests(seen.space)
    # First every meaning, as far as that is quick. Then one rule for each way to answer these clues.
    for plays in ([], [play for clue in seen.clues for play in clue.plays()]):
        with suppress(IkydError):
            for size in range(1, _LONGEST + 1):
                wider = seen.of(formula_space(tests, size, _QUICK, plays=plays)).told(seen.clues)
                if wider.alive:
                    return tuple(
                        wider.space.rules[place] for place in islice(members(wider.alive), MOST_WIDER)
                    )
    return ()
