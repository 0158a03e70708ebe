"""These check each finding of deduction, from plain sets of cards."""

import re
from functools import cache, cached_property

from ikyd.common.bitsets import members
from tests.findings.checks import Checks

checks = Checks()


@cache
def _where(rule, deck):
    """Returns the cards of which a rule is true, false and unknown."""
    yes, no = ({deck.cards[place] for place in members(cards)} for cards in rule.answers(None))
    return {True: yes, False: no, None: {*deck} - yes - no}


@cache
def _ticked_in(deck, key):
    if not deck.worlds:
        return {deck.card(key)}
    row, place = map(int, key.split("."))
    column = deck.columns[row]
    return {card for card in deck if card.cells[column.name] == column.values[place]}


class Situation:
    """This holds the clues, the answer and the marks at one moment, and the card that a line is beside."""

    def __init__(self, step, scene, known, answer=None, own=None, hint=None):
        self.step, self.answer, self.own, self.hint = step, answer, own or {}, hint
        self.deck, self.clues, self.old_clues = known.deck, known.clues, known.clues[: scene.clue_count]
        self.start = set(known.after(0))
        self.secret = scene.secret_card
        self.card = self.side = None

    def __repr__(self):
        return f"{self.step}, answered {self.answer}, marked {self.own}, beside {self.card or self.side}"

    def where(self, rule, says=True):
        return _where(self.deck.rule(rule), self.deck)[says]

    def fitting(self, clues):
        return self.start.difference(*(self.where(clue.rule, not clue.holds) for clue in clues))

    def numbered(self, words):
        return [self.clues[int(number) - 1] for number in re.findall(r"\d+", words)]

    @cached_property
    def left(self):
        return self.fitting(self.clues)

    @cached_property
    def before(self):
        return self.fitting(self.old_clues)

    def marked(self, marks):
        cards = self.start
        for key, is_ticked in marks.items():
            cards = cards & _ticked_in(self.deck, key) if is_ticked else cards - _ticked_in(self.deck, key)
        return cards

    def supposing(self, cards):
        supposed = self.step.suppose
        if supposed is None:
            return cards
        return cards - self.where(getattr(supposed, "rule", supposed), False)

    def verdict(self, cards):
        """Returns what these cards say of the step's claim."""
        assert cards
        if cards <= self.where(self.step.claim):
            return "must"
        return "can't" if cards <= self.where(self.step.claim, False) else "can't tell"

    @property
    def flipped(self):
        return {self.deck.card(name) for name in self.answer}

    @property
    def is_right(self):
        match self.step.kind:
            case "follows":
                return self.answer == (self.verdict(self.supposing(self.left)),)
            case "rule-out":
                return self.flipped == self.before - self.left
            case "selection":
                return set(self.answer) == _to_turn(self.step)
            case "solve":
                return self.deck.card(self.answer[0]) in self.left


checks.of("mark-right")(lambda now: now.answer is not None and now.is_right)
checks.of("mark-wrong")(lambda now: now.answer is not None and not now.is_right)
checks.of("deduce-rules-out")(lambda now, n: n == len(now.fitting(now.clues[:-1]) - now.left) > 0)
checks.of("deduce-rules-out-nothing")(lambda now: now.fitting(now.clues[:-1]) == now.left)
checks.of("deduce-quotation")(lambda now, n, clue: str(now.clues[n - 1]) == clue)
checks.of("deduce-clues-clash")(lambda now, clues: not now.fitting(now.numbered(clues)))
checks.of("deduce-summary")(
    lambda now, n, left, total: (n, left, total) == (len(now.clues), len(now.left), len(now.start))
)


checks.of("deduce-unsettled")(lambda now: len(now.left) > 1)


def _is_so(now, reason, clue=None):
    """Says whether each fact in a reason is true of the card beside it."""
    card = now.card
    if said := re.fullmatch(r"(\w+) is a (\w+), and what \1 says is (\w+) here\.", reason):
        who, kind, truth = said.groups()
        is_true = now.deck.rule_of(clue.rule.formula.other).fits(card)
        return card.cells[who.lower()] == kind and is_true == (truth == "true")
    if now.deck.worlds:
        # The facts must be so, and must leave no world of which the clue says otherwise.
        alike, who = now.start, ""
        for word in re.findall(r"\w+", reason.lower()):
            who = word if any(name.split("_")[0] == word for name in card.cells) else who
            for column in now.deck.columns:
                if column.name.split("_")[0] == who and word in column.values:
                    alike = {one for one in alike if one.cells[column.name] == word}
        return card in alike and alike <= now.where(clue.rule, card in now.where(clue.rule))
    if "legs" in card.cells:
        return reason.lower().startswith(card.name) and str(card.cells["legs"]) in reason
    traits = re.findall(r"(no )?(horns|spots|fangs)", reason)
    eyes = re.findall(r"(\d) eye", reason)
    return (
        reason.startswith(card.name)
        and (traits or eyes)
        and all(card.cells[trait] == (not no) for no, trait in traits)
        and all(card.cells["eyes"] == int(count) for count in eyes)
    )


# Rule out.


def _slips(now):
    """Returns how many were rightly flipped, how many were missed, and how many were wrongly flipped."""
    fallen = now.before - now.left
    return len(fallen & now.flipped), len(fallen - now.flipped), len(now.flipped - fallen)


@checks.of("deduce-missed", "deduce-missed-and-spared")
def _(now, missed, spared=0):
    return _slips(now)[0] > 0 and missed > 0 and _slips(now)[1:] == (missed, spared)


checks.of("deduce-spared")(lambda now, spared: 0 < spared < len(now.left) and _slips(now)[1:] == (0, spared))
checks.of("deduce-flipped-all")(lambda now, spared: now.flipped == now.before and spared == len(now.left))
checks.of("deduce-flipped-none")(lambda now, missed: missed > 0 and _slips(now) == (0, missed, 0))
checks.of("deduce-flipped-others")(lambda now, missed: now.flipped and _slips(now)[:2] == (0, missed))
checks.of("deduce-goes")(
    lambda now, reason: now.card in now.before - now.left and _is_so(now, reason, now.clues[-1])
)
checks.of("deduce-stays")(lambda now, reason: now.card in now.left and _is_so(now, reason, now.clues[-1]))

# Does it follow?


def _kept(now):
    return now.supposing(now.left)


checks.of("deduce-must", "deduce-true-in-all-kept")(lambda now, claim="": now.verdict(_kept(now)) == "must")
checks.of("deduce-cannot", "deduce-false-in-all-kept")(
    lambda now, claim="": now.verdict(_kept(now)) == "can't"
)
checks.of("deduce-cannot-tell")(lambda now: now.verdict(_kept(now)) == "can't tell")
# "Left" is the panel's word, and the panel counts those that are set aside too.
checks.of("deduce-true-in-all")(lambda now: now.verdict(now.left) == "must")
checks.of("deduce-false-in-all")(lambda now: now.verdict(now.left) == "can't")
checks.of("deduce-cannot-suppose")(lambda now: now.left and not _kept(now))


def _keeps_open(now, *says):
    """Says whether the card is left and gives one of these answers. "Possible" suits only an open claim."""
    is_open = now.verdict(_kept(now)) == "can't tell"
    return is_open and any(now.card in _kept(now) & now.where(now.step.claim, one) for one in says)


checks.of("deduce-true-here")(lambda now, claim: _keeps_open(now, True))
checks.of("deduce-false-here")(lambda now, claim: _keeps_open(now, False))
checks.of("deduce-unknown-here")(lambda now, claim: _keeps_open(now, None))
checks.of("deduce-could-be")(
    lambda now, name, reason: name == now.card.name and _keeps_open(now, True, False) and _is_so(now, reason)
)
checks.of("deduce-facts")(lambda now, reason: now.card in _kept(now) and _is_so(now, reason))
checks.of("deduce-instance-true")(lambda now: now.card in _kept(now) & now.where(now.step.claim))
checks.of("deduce-instance-false")(lambda now: now.card in _kept(now) & now.where(now.step.claim, False))
checks.of("deduce-sets-aside")(
    lambda now, kept, aside: (kept, aside) == (len(_kept(now)), len(now.left - _kept(now)))
)


@checks.of("deduce-suppose", "deduce-supposed")
def _(now, clue):
    supposed = now.step.suppose
    words = getattr(supposed, "text", "") or supposed.partition("= ")[2]
    return words.rstrip(".") in clue


def _settles(now, cards):
    return now.verdict(cards) != "can't tell"


@checks.of("deduce-by-clues")
def _(now, clues):
    named = now.numbered(clues)
    fewer = ([other for other in named if other is not clue] for clue in named)
    return _settles(now, now.fitting(named)) and not any(_settles(now, now.fitting(some)) for some in fewer)


@checks.of("deduce-by-both")
def _(now, clues):
    cards = now.fitting(now.numbered(clues))
    either_alone = _settles(now, cards) or _settles(now, now.supposing(now.start))
    return _settles(now, now.supposing(cards)) and not either_alone


checks.of("deduce-by-supposition")(lambda now: now.step.suppose and _settles(now, now.supposing(now.start)))
checks.of("deduce-by-nothing")(lambda now: _settles(now, now.start))

# Choose a question.


def _evenness(now, rule):
    """Returns the size of the smaller side, when the suspects answer a question."""
    return min(len(now.before & now.where(rule, says)) for says in (True, False))


def _asked_and_best(now):
    offered = [_evenness(now, getattr(question, "rule", question)) for question in now.step.questions]
    assert now.answer is None or now.deck.rule(now.answer[0]) == now.clues[-1].rule
    return _evenness(now, now.clues[-1].rule), max(offered)


def _is_the_best(now):
    asked, best = _asked_and_best(now)
    return asked == best > 0


checks.of("deduce-no-question-helps")(lambda now: _asked_and_best(now) == (0, 0))
checks.of("deduce-best-shown")(lambda now: now.answer is None and _is_the_best(now))
checks.of("deduce-best-question")(lambda now: now.answer and _is_the_best(now))
checks.of("deduce-halving-question")(
    lambda now: now.answer and 2 * _asked_and_best(now)[0] == len(now.before)
)
checks.of("deduce-weaker-question")(lambda now: 0 < _asked_and_best(now)[0] < _asked_and_best(now)[1])
checks.of("deduce-idle-question")(lambda now: _asked_and_best(now)[0] == 0)
checks.of("deduce-answer-yes")(lambda now: now.secret in now.where(now.clues[-1].rule))
checks.of("deduce-answer-no")(lambda now: now.secret in now.where(now.clues[-1].rule, False))

# Turn the cards.


def _breakers(step, word):
    """Returns what could be behind a side and break the rule, which must be a plain "if"."""
    if_part, then_part = re.fullmatch(r"if \w+ = (\w+) then \w+ = (\w+)", step.rule).groups()
    fronts, backs = ([*map(str, values)] for values in step.sides.values())
    breaking = [{front, back} for front in fronts for back in backs if front == if_part and back != then_part]
    return {other for card in breaking if word in card for other in card - {word}}


def _to_turn(step):
    return {str(word) for values in step.sides.values() for word in values if _breakers(step, str(word))}


checks.of("deduce-side-could-break")(
    lambda now, hidden: {*hidden.split(" or ")} == _breakers(now.step, now.side)
)
checks.of("deduce-side-is-safe")(lambda now: not _breakers(now.step, now.side))
checks.of("deduce-turn-over")(lambda now, cards: {*cards.split(" and ")} == _to_turn(now.step))
checks.of("deduce-turned-too-few")(lambda now: now.answer and set(now.answer) < _to_turn(now.step))
checks.of("deduce-only-breakers")(lambda now: {*now.step.key(None)} == _to_turn(now.step))

# Solve.


def _first_against(now, card):
    return next(clue for clue in now.clues if card not in now.fitting([clue]))


checks.of("deduce-fits-all")(lambda now: now.card in now.left)
checks.of("deduce-answer-against")(
    lambda now, n: now.deck.card(now.answer[0]) not in now.fitting([now.clues[n - 1]])
)
checks.of("deduce-your-answer")(lambda now: now.card.name == now.answer[0])
checks.of("deduce-breaks")(lambda now, reason: _is_so(now, reason, _first_against(now, now.card)))
checks.of("deduce-answer-shown")(lambda now: now.answer is None)
checks.of("deduce-answer-fits")(lambda now: now.is_right)
checks.of("deduce-had-a-hint")(lambda now: "hint" in now.answer)
checks.of("deduce-several-fit")(lambda now, n: n == len(now.left) > 1)
checks.of("deduce-marks-clash")(lambda now: now.own and not now.marked(now.own))
checks.of("deduce-all-flipped")(lambda now: {*now.own} == {card.name for card in now.start})

# Hints.


def _stated(now, fact):
    """Returns the cards in which a sentence is true. It must be about the box that glows."""
    ticked = _ticked_in(now.deck, now.hint.box)
    if not now.deck.worlds:
        assert fact == f"It can’t be {now.hint.box}."
        return now.start - ticked
    row, place = map(int, now.hint.box.split("."))
    column = now.deck.columns[row]
    assert {column.name.split("_")[0], column.values[place]} <= {*re.findall(r"\w+", fact.lower())}
    return now.start - ticked if " not " in fact else ticked


def _tells(now, fact, clues="", *, uses_marks):
    """Says whether the fact follows from these clues, and from the marks if it uses them, and is true."""
    named = now.numbered(clues)
    assert [*now.hint.clues] == named
    cards = now.fitting(named)
    if uses_marks:
        # The hint stays while its box has the cross that is half of a tick.
        marks = {key: mark for key, mark in now.own.items() if key != now.hint.box}
        if cards <= _stated(now, fact):
            return False
        cards &= now.marked(marks)
    return cards & now.left and cards <= _stated(now, fact)


checks.of("deduce-hint-clues", "deduce-hint-given")(
    lambda now, fact, clues="": _tells(now, fact, clues, uses_marks=False)
)
checks.of("deduce-hint-marks", "deduce-hint-marks-and-clues")(
    lambda now, fact, clues="": _tells(now, fact, clues, uses_marks=True)
)
checks.of("deduce-hint-suppose")(
    lambda now: (
        not now.marked(now.own | {now.hint.box: not now.hint.wants_a_tick}) & now.fitting(now.hint.clues)
    )
)
checks.of("deduce-hint-done")(lambda now: len(now.marked(now.own)) == 1 and now.marked(now.own) <= now.left)
checks.of("deduce-hint-flipped")(
    lambda now, name: name == now.hint.box and name in now.own and now.deck.card(name) in now.left
)


@checks.of("deduce-hint-no-more")
def _(now):
    cards = now.marked(now.own)
    fitting = cards & now.left
    if not now.deck.worlds:
        return len(cards) > 1 and cards == fitting
    values = (
        {card.cells[column.name] for card in some} for column in now.deck.columns for some in (cards, fitting)
    )
    return len(fitting) > 1 and all(by_marks == next(values) for by_marks in values)


def _agreeing(now, mark, fact):
    """Returns the cards that agree with the mark that glows, which must be the student's own."""
    assert now.own[now.hint.box] == (mark == "✓")
    return _stated(now, fact) if mark == "✓" else now.start - _stated(now, fact)


def _by_the_glowing_mark(now):
    return now.marked({now.hint.box: now.own[now.hint.box]})


@checks.of("deduce-hint-wrong")
def _(now, mark, fact):
    return _agreeing(now, mark, fact) == _by_the_glowing_mark(now) and not now.marked(now.own) & now.left


@checks.of("deduce-hint-against")
def _(now, clues):
    named = now.numbered(clues)
    return named == [*now.hint.clues] and not _by_the_glowing_mark(now) & now.fitting(named)


@checks.of("deduce-hint-against-with-marks", "deduce-hint-against-marks")
def _(now, clues=""):
    return _by_the_glowing_mark(now) & now.left and not now.marked(now.own) & now.fitting(now.numbered(clues))


checks.of("deduce-hint-never")(lambda now: not _by_the_glowing_mark(now))
