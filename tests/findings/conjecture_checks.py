"""These checks hold each sentence of a conjecture against the log, the cards and the clues on the table."""

from dataclasses import dataclass
from typing import NamedTuple

from ikyd.common.translation import quoted
from tests.findings.checks import Checks

checks = Checks()
TESTS = ("yes", "no", "unsure")


def goes_against(clue, rule):
    befores = (clue.previous, *clue.cards)
    answers = [rule.fits(card, before) for card, before in zip(clue.cards, befores, strict=False)]
    return False in answers if clue.fits else all(answers)


def fits_all(rule, clues):
    return not any(goes_against(clue, rule) for clue in clues)


def last_fit(clues):
    return next((clue.cards[-1] for clue in reversed(clues) if clue.fits), None)


def is_called(rule, name):
    return name in (quoted(rule.label), quoted(rule.label, 40))


class Deed(NamedTuple):
    """A deed is an act as the log has it, with the clues and the list that were on show before it."""

    kind: str
    about: object
    clues: tuple
    listed: tuple

    @property
    def standing(self):
        return [rule for rule in self.listed if fits_all(rule, self.clues)]

    def votes(self, card=None):
        return {rule.fits(card or self.about, last_fit(self.clues)) for rule in self.standing}


@dataclass
class Played:
    """This is all that a student did in a conjecture, and what is on the table now."""

    step: object
    secret: object
    deeds: list
    clues: tuple
    listed: tuple
    picked: object = None
    # The rule on our list that a sentence or a tag stands beside.
    ours: object = None

    def __repr__(self):
        return f"{self.secret.text}: {[(deed.kind, str(deed.about)) for deed in self.deeds]}"

    def of_kind(self, *kinds):
        return [deed for deed in self.deeds if deed.kind in kinds]

    @property
    def tests(self):
        return self.of_kind(*TESTS)

    @property
    def statements(self):
        return self.of_kind("add", "announce")

    @property
    def announced(self):
        return self.of_kind("announce")

    @property
    def first_tests(self):
        """Returns the tests before the first announcement."""
        kinds = [deed.kind for deed in self.deeds] + ["announce"]
        return [deed for deed in self.deeds[: kinds.index("announce")] if deed.kind in TESTS]

    @property
    def early_rules(self):
        return [deed.about for deed in self.statements if deed.clues == self.deeds[0].clues]

    @property
    def last(self):
        return self.deeds[-1]

    @property
    def standing(self):
        return [rule for rule in self.listed if fits_all(rule, self.clues)]

    @property
    def cards(self):
        return self.secret.deck.cards

    def verdict(self, test):
        return self.clues[len(test.clues)].fits

    def tests_of(self, card):
        return [test for test in self.tests if quoted(test.about.name) == card]

    def tells(self, rule, card, previous):
        return {rule.fits(card, previous), self.secret.fits(card, previous)} == {True, False}

    def is_the_secret(self, rule):
        previous = last_fit(self.clues)
        return fits_all(rule, self.clues) and not any(self.tells(rule, card, previous) for card in self.cards)

    def size(self, rule):
        return sum(rule.fits(card) is True for card in self.cards)

    def could_split(self, test):
        return len(test.standing) > 1 and any({True, False} <= test.votes(card) for card in self.cards)

    def has_made(self, rule):
        def is_alike(theirs):
            befores = self.cards if rule.looks_back or theirs.looks_back else [None]
            return all(rule.answers(before) == theirs.answers(before) for before in befores)

        return any(is_alike(deed.about) for deed in self.statements)


def things_changed(test):
    """Returns how many things differ from the nearest card that had fit. A playing card has just two."""
    counts = []
    for clue in test.clues:
        if clue.fits:
            differing = {name for name, cell in clue.cards[0].cells.items() if test.about.cells[name] != cell}
            follows = {"color", "face"} if "suit" in test.about.cells else set()
            counts.append(len(differing - follows - {"name"}))
    return min(counts, default=None)


def check(name, holds):
    checks.of(name)(holds)


def is_solved(play):
    return bool(play.announced) and play.is_the_secret(play.announced[-1].about)


def was_just(play, kind, rule):
    return play.last.kind == kind and is_called(play.last.about, rule)


# These are said after each act.
check("conjecture-dropped", lambda p, rule: was_just(p, "drop", rule) and p.last.about not in p.listed)
check("conjecture-added", lambda p, rule: was_just(p, "add", rule) and p.last.about in p.listed)
check(
    "conjecture-added-fits",
    lambda p, rule: was_just(p, "add", rule) and p.clues and fits_all(p.last.about, p.clues),
)
check(
    "conjecture-added-out",
    lambda p, n, rule: was_just(p, "add", rule) and goes_against(p.clues[n - 1], p.last.about),
)
check("conjecture-surprise", lambda p: (p.last.kind, p.verdict(p.last)) in [("yes", False), ("no", True)])
check("conjecture-fits", lambda p: p.secret.fits(p.last.about, last_fit(p.last.clues)) is not False)
check("conjecture-does-not-fit", lambda p: p.secret.fits(p.last.about, last_fit(p.last.clues)) is False)
check(
    "conjecture-crosses-out",
    lambda p, n: n == sum(goes_against(p.clues[-1], one) for one in p.last.standing) > 0,
)
check(
    "conjecture-wrong-by-clue",
    lambda p, n: p.last.kind == "announce" and goes_against(p.clues[n - 1], p.last.about),
)


def is_wrong_about(play, name, *, fits):
    shown = [clue.cards[0] for clue in play.clues if clue.fits == fits and len(clue.cards) == 1]
    card = next(card for card in shown if quoted(card.name, 40) == name)
    return play.last.kind == "announce" and play.last.about.fits(card) is (not fits)


check("conjecture-too-narrow", lambda p, card: is_wrong_about(p, card, fits=True))
check("conjecture-too-wide", lambda p, card: is_wrong_about(p, card, fits=False))
check("conjecture-picked", lambda p: p.picked in p.standing)


@checks.of("conjecture-picked-out")
def _picked_out(play, reason):
    against = [clue for clue in play.clues if goes_against(clue, play.picked)]
    return any(
        f"clue {one.number}" in reason.lower() or quoted(one.cards[0].name) in reason for one in against
    )


check("conjecture-test-or-tap", lambda p: p.standing and not is_solved(p))
check(
    "conjecture-try-another",
    lambda p: p.last.kind in ("add", "announce") and not fits_all(p.last.about, p.clues),
)
check("conjecture-all-out", lambda p: p.listed and not p.standing)
check("conjecture-make-a-rule", lambda p: p.clues and not p.listed)
check("conjecture-no-clue", lambda p: not p.clues)

# These come with the secret.
check("conjecture-solved", is_solved)
check("conjecture-shown", lambda p: not is_solved(p))
check("conjecture-had-it", lambda p: p.has_made(p.ours))


@checks.of("conjecture-guess-gave-clue")
def _guess_gave_clue(play):
    steps = zip(play.deeds, play.deeds[1:], strict=False)
    return any(deed.kind == "announce" and len(then.clues) > len(deed.clues) for deed, then in steps)


def has_looked(play):
    wanted = play.secret.deck.rule(play.step.look_for.rule)
    return any(wanted.fits(test.about, last_fit(test.clues)) for test in play.tests)


check("conjecture-looked", lambda p, what: has_looked(p) and what == p.step.look_for.title)
check("conjecture-did-not-look", lambda p, what: not has_looked(p) and what == p.step.look_for.title)


def is_missed(play, rule):
    return is_called(play.ours, rule) and not play.has_made(play.ours)


@checks.of("conjecture-fit-until")
def _fit_until(play, rule, n):
    fit_before = fits_all(play.ours, play.clues[: n - 1])
    return is_missed(play, rule) and fit_before and goes_against(play.clues[n - 1], play.ours)


@checks.of("conjecture-would-tell", "conjecture-would-tell-after")
def _would_tell(play, rule, card, previous=None):
    named = {quoted(one.name): one for one in play.cards}
    before = named[previous] if previous else last_fit(play.clues)
    return (
        is_missed(play, rule)
        and fits_all(play.ours, play.clues)
        and play.tells(play.ours, named[card], before)
    )


# These are said of a skill.
@checks.of("skill-slip")
def _slip(play, n, rule):
    had_the_clue = [deed for deed in play.statements if is_called(deed.about, rule) and len(deed.clues) >= n]
    return any(goes_against(deed.clues[n - 1], deed.about) for deed in had_the_clue)


def rules_that_fit(play):
    """Returns how many rules the student made, if they had clues, and all the rules fit those."""
    if any(deed.clues for deed in play.statements) and all(
        fits_all(deed.about, deed.clues) for deed in play.statements
    ):
        return len({deed.about for deed in play.statements})
    return 0


check("skill-rule-fit", lambda p: rules_that_fit(p) == 1)
check("skill-rules-fit", lambda p: rules_that_fit(p) > 1)
check("skill-no-announcement", lambda p: p.tests and not p.announced)
check("skill-no-try", lambda p: not p.tests and not p.announced)
check("skill-untested", lambda p: p.announced and not p.first_tests)
check("skill-tested-first", lambda p: p.first_tests and p.is_the_secret(p.announced[0].about))


@checks.of("skill-too-soon")
def _too_soon(play, rule):
    first = play.announced[0]
    others = [one for one in first.standing if one != first.about]
    return first.about in first.standing and any(is_called(one, rule) for one in others)


@checks.of("skill-tested-but-wrong")
def _tested_but_wrong(play, rule):
    guess = play.announced[0].about
    return play.first_tests and is_called(guess, rule) and not play.is_the_secret(guess)


@checks.of("skill-waited")
def _waited(play):
    left = {deed.about for deed in play.statements if fits_all(deed.about, play.announced[0].clues)}
    fell = [one for test in play.first_tests for one in test.standing if one not in left]
    return len(left) == 1 and fell


check("skill-refused-first", lambda p: p.announced and any(False in test.votes() for test in p.first_tests))
check("skill-refused", lambda p: any(False in test.votes() for test in p.tests))
check("skill-announced-untried", lambda p: p.announced and not any(test.standing for test in p.first_tests))
check("skill-untried", lambda p: not any(test.standing for test in p.tests))
check("skill-only-taken", lambda p: p.tests and all(test.votes() == {True} for test in p.tests))
check("skill-none-refused", lambda p: not any(False in test.votes() for test in p.first_tests))

check("skill-no-change", lambda p: 1 not in map(things_changed, p.tests))
check("skill-one-change", lambda p, n: [*map(things_changed, p.tests)] == [1] * n and n > 0)
check("skill-never-several", lambda p: p.tests and {*map(things_changed, p.tests)} <= {None, 0, 1})


def changed_several(play, card, n, *, fits):
    return n > 1 and any(
        (things_changed(test), play.verdict(test)) == (n, fits) for test in play.tests_of(card)
    )


check("skill-several-no", lambda p, card, n: changed_several(p, card, n, fits=False))
check("skill-several-yes", lambda p, card, n: changed_several(p, card, n, fits=True))


def did_split(test):
    return {True, False} <= test.votes()


check("skill-no-split", lambda p: not any(map(did_split, p.tests)))
check("skill-always-split", lambda p, n: [*map(did_split, p.tests)] == [True] * n and n > 0)
check(
    "skill-split-when-able",
    lambda p: (
        any(map(did_split, p.tests)) and all(did_split(one) or not p.could_split(one) for one in p.tests)
    ),
)
check(
    "skill-all-agreed",
    lambda p, card: any(
        len(one.standing) > 1 and one.votes() in ({True}, {False}) for one in p.tests_of(card)
    ),
)
check(
    "skill-could-not-say",
    lambda p, card: any(None in one.votes() and not did_split(one) for one in p.tests_of(card)),
)

check("skill-tested-before-a-rule", lambda p: p.deeds[0].kind in TESTS)


@checks.of("skill-small")
def _small(play):
    fair = [rule for rule in play.early_rules if fits_all(rule, play.deeds[0].clues)]
    return any(play.size(rule) <= play.size(play.secret) for rule in fair)


@checks.of("skill-too-large")
def _too_large(play, rule):
    return any(is_called(one, rule) and play.size(one) > play.size(play.secret) for one in play.early_rules)
