"""Each check here says what the words of one finding claim."""

import re
from itertools import combinations
from math import log2

from ikyd.teaching.scenes.rule_lists import own_space
from tests.findings.checks import Checks
from tests.findings.induction.truth import (
    Table,
    are_twins,
    can_tell_apart,
    named,
    names_just,
    plays,
    refutes,
    says,
    says_of,
    size,
)

checks = Checks()


def check(name, claim):
    checks.of(name)(claim)


def written(m, *rules):
    """Returns the rules that a step has written out."""
    return [own_space(m.lesson.puzzle, [rule]).rules[0] for rule in rules]


def card_of(m):
    return m.deck.card(str(m.step.card))


def verdict(m, card):
    """Returns what the Keeper says. Any card may start a line."""
    fits = says(m.secret, card, m.before.last)
    return True if fits is None and m.secret.looks_back and not m.before.last else fits


def was_a_clue(m):
    card = card_of(m)
    if any(rule.looks_back for rule in (m.secret, *m.before.rules)):
        return any(plays(clue) == [(card, m.before.last)] for clue in m.before.clues)
    return any(clue.cards == (card,) for clue in m.before.clues)


def is_correct(m):
    return m.answer is not None and CORRECT[m.step.kind](m)


check("mark-right", is_correct)
check("mark-wrong", lambda m: m.answer is not None and not is_correct(m))
check("list-is-hidden", lambda m: not m.view.panel.groups)
check("clue-heard", lambda m, n, clue: n == len(m.now.clues) and clue.cards[0].name == m.answer[-1])

# A tile, and the figure that explains one.


def explains(m, facts):
    """Says whether the facts are those of a play that is on show, and end in the rule's true answer."""
    if m.clue:
        shown = [(m.rule, *play) for play in plays(m.clue) if says(m.rule, *play) is says_of(m.rule, m.clue)]
    elif m.rule:
        ends = [m.before.last, *m.deck] if m.step.kind == "state-rule" else [m.before.last]
        shown = [(m.rule, m.card, end) for end in ends if says(m.rule, m.card, end) is m.figure.says]
    elif m.step.kind == "place":
        shown = [(rule, card_of(m), None) for rule in rings_on_show(m)]
    else:
        shown = [(m.secret, card_of(m), m.before.last)] if m.is_revealed else []
    endings = {True: "says yes.", False: "says no.", None: ""}
    return any(
        facts == rule.reason(card, previous) and facts.endswith(endings[says(rule, card, previous)])
        for rule, card, previous in shown
    )


@checks.of("tile-facts")
def tile_facts(m, facts):
    joint = "but" if refutes(m.clue, m.rule) else "and"
    ending = "fits." if m.clue.fits else "does not fit."
    answer = says_of(m.rule, m.clue)
    if "so this rule says" in facts:
        link = f", so this rule says {'yes' if answer else 'no'}. {joint.title()} "
    else:
        link = f", {joint} "
    return link in facts and facts.endswith(ending) and answer is not None


def is_beside_a_run(m, clue, answer):
    return m.now.is_called(m.clue, clue) and not m.clue.fits and says_of(m.rule, m.clue) is answer


def stays(m):
    return m.rule in m.now.left


check("why-facts", explains)
check("tile-silent", lambda m, clue: m.now.is_called(m.clue, clue) and says_of(m.rule, m.clue) is None)
check("tile-takes-the-run", lambda m, clue: is_beside_a_run(m, clue, True))
check("tile-refuses-the-run", lambda m, clue: is_beside_a_run(m, clue, False))
check("why-takes-the-run", lambda m, rule: rule == named(m.rule) and says_of(m.rule, m.clue))
check("why-card-of-the-run", lambda m, card: card in [f"“{one.name}”" for one in m.clue.cards])
check("why-silent-stays", lambda m: stays(m) and says_of(m.rule, m.clue) is None)
check("why-run-came-back", lambda m: not m.clue.fits and refutes(m.clue, m.rule))
check("why-run-stays", lambda m: stays(m) and not m.clue.fits and says_of(m.rule, m.clue) is False)
# "So did the secret rule" follows a sentence about one card, so the Keeper must have judged that card.
check("why-agrees", lambda m: stays(m) and len(m.clue.cards) == 1 and says_of(m.rule, m.clue) is m.clue.fits)
check("why-keeper-said-yes", lambda m: m.clue.fits and refutes(m.clue, m.rule))
check("why-keeper-said-no", lambda m: len(m.clue.cards) == 1 and not m.clue.fits and refutes(m.clue, m.rule))

# The panel.


def fallen(m):
    return [rule for rule in m.before.left if rule not in m.now.left]


def group_size(m):
    return len(m.group.tiles) + m.group.more


def is_a_family(m, count):
    return count == group_size(m) and all(tile.rule in m.shown.left for tile in m.group.tiles)


@checks.of("panel-fallen-to-a-clue")
def fell_to_a_clue(m, count, clue):
    cause = m.shown.felled_by(m.group.tiles[0].rule)
    gone = len(m.shown.after(cause.number - 1).left) - len(m.shown.after(cause.number).left)
    return m.shown.is_called(cause, clue) and count == gone == group_size(m)


@checks.of("panel-clash")
def clash(m, clues):
    names = clues.replace(" and ", ", ").split(", ")
    meant = [clue for clue in m.shown.clues if any(m.shown.is_called(clue, name) for name in names)]
    return not Table(m.shown.rules, meant).left


@checks.of("panel-twins")
def twins(m, rules):
    meant = [rule for rule in m.shown.left if named(rule) in rules]
    return len(meant) > 1 and all(are_twins(*pair, m.shown.last) for pair in combinations(meant, 2))


check("panel-fallen", lambda m, count: count == len(m.shown.rules) - len(m.shown.left) == group_size(m))
check("panel-family", lambda m, family, count: is_a_family(m, count) and m.shown.clues == m.now.clues)
check("panel-family-before", lambda m, family, count: is_a_family(m, count) and m.shown.clues != m.now.clues)
check("panel-none-left", lambda m: not m.now.left)
check("note-out", lambda m: m.rule in m.before.left and not stays(m))
check("note-secret", lambda m: m.rule == m.secret)
check("clue-crosses-out-nothing", lambda m: not fallen(m))
check("clue-crosses-out", lambda m, n: n == len(fallen(m)) > 0)

# Place.


def rings(m):
    has_secret = not m.step.rings if m.step.secret_ring is None else m.step.secret_ring
    return [m.secret] * has_secret + written(m, *m.step.rings)


def rings_on_show(m):
    return rings(m) if m.is_revealed else written(m, *m.step.rings)


def region(m):
    return sum(says(rule, card_of(m)) << ring for ring, rule in enumerate(rings(m)))


@checks.of("place-goes")
def goes(m, where):
    inside = [rule for rule in rings(m) if says(rule, card_of(m))]
    if not inside:
        return where.startswith("outside")
    if len(inside) == len(rings(m)):
        return where == ("inside the ring", "in both rings", "in all three rings")[len(inside) - 1]
    on_show = [rule for rule in rings_on_show(m) if says(rule, card_of(m))]
    return names_just(where, on_show) and ("Secret" in where) == (len(on_show) < len(inside))


def rules_foresaw(m):
    return set(m.before.votes(card_of(m))) == {verdict(m, card_of(m))}


def could_not_know(m):
    return not (m.is_revealed or was_a_clue(m) or rules_foresaw(m))


check("place-fair-guess", lambda m: could_not_know(m) and int(m.answer[0]) ^ region(m) == 1)
check("place-unsettled", could_not_know)
check("place-rules-agreed", rules_foresaw)
check("place-was-a-clue", was_a_clue)

# Predict.


def votes(m):
    return m.before.votes(card_of(m))


def cannot_tell(m):
    is_known = m.is_revealed and verdict(m, card_of(m)) is not None
    return not (is_known or was_a_clue(m)) and set(votes(m)) not in ({True}, {False})


def predicted(m):
    if m.answer == ("can't tell",):
        return cannot_tell(m)
    fits = m.answer == ("yes",)
    if m.is_revealed and verdict(m, card_of(m)) is not None:
        return fits == verdict(m, card_of(m))
    if set(votes(m)) in ({True}, {False}):
        return fits in votes(m)
    return was_a_clue(m) and fits == verdict(m, card_of(m))


def says_now(m, answer):
    return stays(m) and says(m.rule, card_of(m), m.before.last) is answer


check("predict-last-says-yes", lambda m: votes(m) == [True])
check("predict-last-says-no", lambda m: votes(m) == [False])
check("predict-all-say-yes", lambda m: set(votes(m)) == {True})
check("predict-all-say-no", lambda m: set(votes(m)) == {False})
check("predict-disagree", lambda m: m.before.splits(card_of(m)) and cannot_tell(m))
check("predict-some-silent", lambda m: None in votes(m) and cannot_tell(m))
check("predict-none-left", lambda m: not votes(m) and cannot_tell(m))
check("predict-fits", lambda m: verdict(m, card_of(m)) is True and (m.is_revealed or was_a_clue(m)))
check("predict-does-not-fit", lambda m: verdict(m, card_of(m)) is False and (m.is_revealed or was_a_clue(m)))
check("predict-was-a-clue", was_a_clue)
check("predict-starts-the-line", lambda m: m.before.last is None and verdict(m, card_of(m)))
check("note-says-yes", lambda m: says_now(m, True))
check("note-says-no", lambda m: says_now(m, False))
check("note-cant-say", lambda m: says_now(m, None))

# Cross out.


def crossed(m):
    return [rule for rule in m.before.left if rule.text in m.answer]


def caught(m):
    return [rule for rule in fallen(m) if rule.text in m.answer]


def spared(m):
    return [rule for rule in crossed(m) if rule in m.now.left]


check("note-caught", lambda m: m.rule in caught(m))
check("note-missed", lambda m: m.rule in fallen(m) and m.rule not in crossed(m))
check("note-can-stay", stays)
check("cross-missed", lambda m, rules: not caught(m) and names_just(rules, fallen(m)))
check("cross-missed-many", lambda m, n: not caught(m) and n == len(fallen(m)) > 1)
checks.of("cross-caught-some")(lambda m, **counts: counts == {"caught": len(caught(m)), "n": len(fallen(m))})
check("cross-caught-both", lambda m: len(caught(m)) == len(fallen(m)) == 2)
check("cross-caught-all", lambda m, n: len(caught(m)) == len(fallen(m)) == n)
check("cross-everything", lambda m: crossed(m) == m.before.left and spared(m))
check("cross-mostly-spared", lambda m: 2 * len(spared(m)) > len(crossed(m)))
check("cross-spared", lambda m, rules: names_just(rules, spared(m)))
check("cross-spared-many", lambda m, n: n == len(spared(m)) > 1)

# Choose a test.


def offered(m):
    return [m.deck.card(str(name)) for name in m.step.cards]


def tested(m):
    return m.now.clues[-1].cards[0]


def worth(m, card):
    """Returns the bits that a test tells of the rule, where a rule that can't say tosses a coin."""

    def entropy(chance):
        return -sum(side * log2(side) for side in (chance, 1 - chance) if side > 0)

    total = sum(m.weights[rule] for rule in m.before.left) or 1
    shares = [m.weights[rule] / total for rule in m.before.left]
    yeses = [{True: 1, False: 0, None: 0.5}[vote] for vote in m.before.votes(card)]
    pairs = list(zip(shares, yeses, strict=True))
    at_first = entropy(sum(share * yes for share, yes in pairs))
    return round(at_first - sum(share * entropy(yes) for share, yes in pairs), 9)


def is_best(m):
    return worth(m, tested(m)) == max(worth(m, card) for card in offered(m))


def smaller_side(m, card):
    return min(map(m.before.votes(card).count, (True, False)))


def is_most_even(m):
    return smaller_side(m, tested(m)) == max(smaller_side(m, card) for card in offered(m))


check("choose-none-left", lambda m: not m.before.left)
check("choose-one-left", lambda m: len(m.before.left) == 1)
check("choose-no-split", lambda m: not any(map(m.before.splits, offered(m))))
check("choose-good", lambda m: m.answer and is_best(m) and m.before.splits(tested(m)))
check("choose-as-good", lambda m: m.answer and is_best(m))
check("choose-less-even", lambda m: m.answer and fallen(m) and not is_most_even(m))
check("choose-tells-less", lambda m: m.answer and not is_best(m))
check("choose-no-vote", lambda m: set(m.before.votes(tested(m))) == {None})
check("choose-agreed", lambda m: set(m.before.votes(tested(m))) in ({True}, {False}))
check("choose-most-even", lambda m: is_best(m) and is_most_even(m))
check("choose-tells-most", is_best)
check("choose-fits", lambda m: verdict(m, tested(m)) is True)
check("choose-does-not-fit", lambda m: verdict(m, tested(m)) is False)
check("choose-none-goes", lambda m: not fallen(m))
check("choose-rules-go", lambda m, n: n == len(fallen(m)))

# Count.


def sorted_cards(m):
    """Returns each card in the table as its box, and whether it fits the rule that is counted."""
    rows, columns, rule = written(m, m.step.rows, m.step.columns, m.step.rule)
    cards = [((says(rows, card), says(columns, card)), says(rule, card)) for card in m.deck]
    return [(box, fits) for box, fits in cards if None not in box]


def fitting(m):
    return [box for box, fits in sorted_cards(m) if fits]


def slipped(m, n, sign):
    both = fitting(m).count((True, True))
    return both and n == int(m.answer[0]) == len(fitting(m)) + sign * both


@checks.of("count-total")
def count_total(m, n, total, rule):
    return (n, total, rule) == (len(fitting(m)), len(sorted_cards(m)), named(*written(m, m.step.rule)))


@checks.of("count-sum")
def count_sum(m, parts, n):
    boxes = sorted(fitting(m).count(box) for box in set(fitting(m)))
    return sorted(map(int, parts.split(" + "))) == boxes and n == sum(boxes)


check("count-no-box", lambda m: not fitting(m))
check("count-one-box", lambda m: len(set(fitting(m))) == 1 == sum(m.figure.marks))
check("count-left-out-both", lambda m, n: slipped(m, n, -1))
check("count-both-twice", lambda m, n: slipped(m, n, 1))

# Weigh.


def chances(m):
    every = m.before.chances(m.weights, m.step.sampling)
    wanted = [m.deck.rule(text) for text in m.step.rules]
    return {rule: share for rule, share in every.items() if rule in wanted}


def leaders(m):
    shares = chances(m)
    return [rule for rule, share in shares.items() if share == max(shares.values())]


def weighed(m):
    return m.answer == (("a tie",) if len(leaders(m)) > 1 else (leaders(m)[0].text,))


def one_called(m, name):
    return next(rule for rule in chances(m) if named(rule) == name)


def has_examples(m):
    return any(clue.fits for clue in m.before.clues)


def differ(m, measure):
    return len({measure(rule) for rule in leaders(m)}) > 1


@checks.of("weigh-smaller")
def is_smaller(m, small, large, rival):
    other = one_called(m, rival)
    is_drawn = m.step.sampling == "strong" and has_examples(m) and other in m.before.left
    return is_drawn and (small, large) == (size(leaders(m)[0]), size(other))


@checks.of("note-chance")
def is_its_chance(m, percentage):
    return abs(int(percentage.split()[-1].rstrip("%")) - 100 * chances(m)[m.rule]) <= 1


check("weigh-likeliest", lambda m, rule: names_just(rule, leaders(m)))
check("weigh-tie", lambda m: len(leaders(m)) == len(m.step.rules))
check("weigh-tie-at-the-top", lambda m, rules: len(leaders(m)) > 1 and names_just(rules, leaders(m)))
check("weigh-all-fallen", lambda m: not any(rule in m.before.left for rule in chances(m)))
check("weigh-no-chance", lambda m: not any(chances(m).values()))
check("weigh-no-example", lambda m: not has_examples(m) and not differ(m, m.weights.get))
check("weigh-size-aside", lambda m: m.step.sampling == "weak")
check("weigh-same-size", lambda m: has_examples(m) and not differ(m, size))
check("weigh-evened-out", lambda m: has_examples(m) and differ(m, size) and differ(m, m.weights.get))
check("weigh-others-fallen", lambda m: [rule for rule in chances(m) if rule in m.before.left] == leaders(m))
check("weigh-heavier", lambda m, rival: m.weights[leaders(m)[0]] > m.weights[one_called(m, rival)])
check("weigh-secret-aside", lambda m: m.is_revealed)

# Investigate.


def tests(m):
    return m.now.clues[len(m.before.clues) :]


def could_stop_after(m, count):
    return count < len(m.now.clues) and not m.now.after(count).is_open


def was_needed(m, number):
    """Says whether the clue left fewer rules, or left rules that no card could tell apart any longer."""
    earlier, later = m.now.after(number - 1), m.now.after(number)
    pairs = combinations(later.left, 2)
    made_twins = any(are_twins(*pair, later.last) and not are_twins(*pair, earlier.last) for pair in pairs)
    return len(later.left) < len(earlier.left) or made_twins


def changes(m):
    """Returns each test that followed a yes, with how many features it changed from the nearest one."""
    features = [column.name for column in m.deck.columns]
    counts = []
    for test in tests(m):
        fitted = [clue.cards[0] for clue in m.now.clues[: test.number - 1] if clue.fits]
        if fitted:
            cells = test.cards[0].cells
            counts.append(
                (test, min(sum(cells[name] != one.cells[name] for name in features) for one in fitted))
            )
    return counts


def changed(m, card, n, fits):
    return any((f"“{test.cards[0].name}”", count, test.fits) == (card, n, fits) for test, count in changes(m))


def suggested(m):
    return m.figure.splits[0].card


def is_in_time(m):
    return m.answer is not None and not m.now.is_open and (not tests(m) or was_needed(m, len(m.now.clues)))


def is_unfair(m):
    return not m.now.is_open and [count for _test, count in changes(m)] != [1] * len(tests(m))


check("investigate-too-soon", lambda m, n: m.now.is_open and n == m.view.panel.left and not m.is_revealed)
check("investigate-stopped-early", lambda m, n: m.now.is_open and n == len(m.now.left))
check("investigate-would-help", lambda m: m.now.splits(suggested(m)))
check("investigate-play-first", lambda m: m.now.is_open and False not in m.now.votes(suggested(m)))
check("investigate-too-long", lambda m: m.answer and could_stop_after(m, len(m.now.clues) - 1))
check("investigate-last-needed", lambda m, number: could_stop_after(m, number) and was_needed(m, number))
check("investigate-none-needed", lambda m: not m.before.is_open)
check("investigate-spared", lambda m, rule: len(spared(m)) == 1 and names_just(rule, spared(m)))
check("investigate-spared-many", lambda m, n: n == len(spared(m)) > 1)
check("investigate-in-time", is_in_time)
check("investigate-unfair", is_unfair)
check("investigate-shown", lambda m: m.answer is None and tests(m))
check("investigate-nothing-to-show", lambda m: m.answer is None and not tests(m))
check("investigate-none-left", lambda m: not m.now.left)
check("investigate-alike", lambda m, n: n == len(m.now.left) > 1 and not m.now.is_open)
check("investigate-one-already", lambda m: len(m.before.left) == 1 and not tests(m))
check("investigate-one-left", lambda m, n: len(m.now.left) == 1 and n == len(tests(m)))
check("skill-no-change", lambda m: not changes(m))
check("skill-several-no", lambda m, card, n: changed(m, card, n, False))
check("skill-several-yes", lambda m, card, n: changed(m, card, n, True))

# State the rule.


def guess(m):
    return m.deck.rule(m.answer[0])


def is_the_secret(m):
    return not can_tell_apart(guess(m), m.secret, m.now.last) and not m.now.felled_by(guess(m))


def is_another_rule(m):
    return not are_twins(guess(m), m.secret, m.now.last)


def keeper_says(m, fits):
    text = m.figure.text
    previous = next((card for card in m.deck if text.startswith(f"Play it after “{card.name}”")), m.now.last)
    return says(m.secret, m.card, previous) is fits and says(m.rule, m.card, previous) is not fits


@checks.of("state-same")
def is_the_same(m):
    ends = m.deck.cards if guess(m).looks_back or m.secret.looks_back else [None]
    return all(says(guess(m), card, end) == says(m.secret, card, end) for end in ends for card in m.deck)


@checks.of("state-fits-the-clues")
def fits_the_clues(m):
    return is_another_rule(m) and all(says_of(guess(m), clue) is clue.fits for clue in m.now.clues)


check("state-shown", lambda m: m.figure.secret == m.secret)
check("state-right", is_the_secret)
check("state-twin", is_the_secret)
check("state-refuted", lambda m, number: refutes(m.now.clues[number - 1], guess(m)))
check("state-unrefuted", lambda m: is_another_rule(m) and not m.now.felled_by(guess(m)))
check("state-unsettled", lambda m, n: n == len(m.now.left) > 1 and m.view.panel.groups)
check("state-keeper-says-yes", lambda m: keeper_says(m, True))
check("state-keeper-says-no", lambda m: keeper_says(m, False))
check("state-play-after", lambda m, card: guess(m).looks_back or m.secret.looks_back)

# The steps whose answers are the author's.

check("choice-answer", lambda m, answer: answer == m.step.answer)
check("choice-asked", lambda m, question: question.startswith(m.step.prompt.partition("{{")[0]))
check("choice-yours", lambda m, chosen: (chosen,) == tuple(m.answer) != (m.step.answer,))
check("choice-why", lambda m, why: why.startswith(m.step.why.partition("{{")[0]))
check("explain-sample", lambda m, words: words.startswith(m.step.sample.partition("{{")[0]))
check("explain-share", lambda m: m.answer is None)
check("explain-thanks", lambda m: m.answer[0].strip())

# The summary.


def scores(m):
    marked = [[mark for mark in marks.values() if mark not in ("shown", "written")] for marks in m.marks]
    return [(marks.count("right"), len(marks)) for marks in marked if marks]


check("summary-lesson", lambda m: m.step is None and not m.lesson.is_puzzle)
check("summary-puzzle", lambda m: m.step is None and m.lesson.is_puzzle)
check("summary-score", lambda m, right, n: scores(m) == [(right, n)])
check("summary-score-again", lambda m, right, n: scores(m)[1:][-1] == (right, n))
check("summary-first-score", lambda m, right, n: scores(m)[:-1][0] == (right, n))
check("solved-clues", lambda m, n: n == len(m.now.clues))
check("solved-rules-left", lambda m, n, total: (n, total) == (len(m.now.left), len(m.now.rules)))
check("solved-twins", lambda m: all(are_twins(*pair, m.now.last) for pair in combinations(m.now.left, 2)))
check("solved-unlisted", lambda m: m.secret.text not in [rule.text for rule in m.now.rules])

# The stepper, where the answer is what the student expects of the moment's clue.


def foresaw(m):
    return {says_of(rule, m.clue) for rule in m.before.left}


def expected(m):
    if foresaw(m) in ({True}, {False}):
        # Whoever foresaw the Keeper's answer must not hear that they were wrong, whatever the rules said.
        return m.answer == ("yes" if m.clue.fits else "no")
    return m.answer == "can't tell"


check("expect-unsettled", lambda m: foresaw(m) not in ({True}, {False}))
check("expect-lucky", lambda m: m.answer == ("yes" if m.clue.fits else "no") and foresaw(m) != {m.clue.fits})
check("expect-all-said-yes", lambda m: foresaw(m) == {True})
check("expect-all-said-no", lambda m: foresaw(m) == {False})
check("expect-all-wrong", lambda m: foresaw(m) == {not m.clue.fits})

# The explorer, where the moment's card is the one that is chosen or suggested.


@checks.of("explorer-best")
def is_the_best_test(m, card):
    return card == m.card.name and worth(m, m.card) == max(worth(m, other) for other in m.deck) > 0


check("explorer-count", lambda m, count: count == len(m.now.left))
check("explorer-none-left", lambda m: not m.now.left)
check("explorer-one-left", lambda m: len(m.now.left) == 1)
check("explorer-alike", lambda m: len(m.now.left) > 1 and not any(map(m.now.splits, m.deck)))
check("explorer-yeses", lambda m, n: n == m.now.votes(m.card).count(True))
check("explorer-noes", lambda m, n: n == m.now.votes(m.card).count(False))
check("explorer-silent", lambda m, n: n == m.now.votes(m.card).count(None))


def left_without(m, number):
    return len(Table(m.now.rules, [clue for clue in m.now.clues if clue.number != number]).left)


@checks.of("conflict-clash")
def clues_clash(m, numbers):
    return not Table(m.now.rules, [m.now.clues[int(n) - 1] for n in re.findall(r"\d+", numbers)]).left


@checks.of("conflict-suspects")
def are_suspects(m, doubts):
    claims = re.findall(r"without clue (\d+) .*?\), (\d+) rule", doubts)
    return claims and all(left_without(m, int(number)) == int(left) > 0 for number, left in claims)


@checks.of("conflict-wider")
def wider_rules_fit(m):
    return m.figure.wider and not any(map(m.now.felled_by, m.figure.wider))


check("conflict-none-wider", lambda m: not m.figure.wider)
check("conflict-no-suspect", lambda m: not any(left_without(m, clue.number) for clue in m.now.clues))
check("conflict-empty-list", lambda m: not m.now.rules)

CORRECT = {
    "place": lambda m: int(m.answer[0]) == region(m),
    "predict": predicted,
    "cross-out": lambda m: crossed(m) == fallen(m),
    "count": lambda m: int(m.answer[0]) == len(fitting(m)),
    "weigh": weighed,
    "multiple-choice": lambda m: m.answer == (m.step.answer,),
    "stepper": expected,
}
