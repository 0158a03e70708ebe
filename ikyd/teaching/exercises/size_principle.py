"""The exercises of "The size principle". A rule is the set of the numbers that fit it."""

from collections.abc import Mapping
from functools import reduce
from random import Random

from ikyd.common.chance import Dice
from ikyd.common.translation import _, and_list, quoted
from ikyd.inference.induction.belief import posterior
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import listed_space
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.exercises.exercise import Exercise, Off, called, expect, number, shown

DECK = "numbers"
_PLACES = 0.0006  # An answer may be rounded to three places.


def exercises(deck: Deck, dice: Dice) -> tuple[Exercise, ...]:
    seen = _game(deck, chance := dice("game"))
    return (
        _likelihood(deck, dice("likelihood")),
        _posterior(seen, chance),
        _new_number(seen, chance),
        _tested(seen),
    )


def _members(rule: Rule) -> set[int]:
    return {int(card.name) for card in rule.deck if rule.fits(card)}


def _examples(seen: Hypotheses) -> list[int]:
    return [int(clue.cards[0].name) for clue in seen.clues]


def _chances(seen: Hypotheses, sampling: str) -> dict[Rule, float]:
    return dict(zip(seen.space.rules, posterior(seen, sampling, 0).tolist(), strict=True))


def _given(seen: Hypotheses) -> dict[str, object]:
    rules, weights = seen.space.rules, seen.space.prior()
    return {
        "examples": _examples(seen),
        "rules": {rule.label: _members(rule) for rule in rules},
        "prior": dict(
            zip([rule.label for rule in rules], (weights / weights.sum()).round(6).tolist(), strict=True)
        ),
    }


def _game(deck: Deck, chance: Random) -> Hypotheses:
    """Two draws that leave three or four of six rules, none certain, and that the two samplings weigh
    apart."""
    while True:
        secret = chance.choice(deck.rules)
        examples = chance.sample(sorted(_members(secret)), 2)
        able = [rule for rule in deck.rules if all(rule.fits(str(one)) for one in examples)]
        if len(able) < 3:
            continue
        rules = chance.sample(able, min(len(able), 4))
        rules += chance.sample([rule for rule in deck.rules if rule not in able], 6 - len(rules))
        rules.sort(key=deck.rules.index)
        weights = dict(zip(rules, chance.sample([1, 2, 2, 4, 5, 6], 6), strict=True))
        start = Hypotheses.of(listed_space(deck, weights))
        seen = reduce(Hypotheses.yes, map(str, examples), start)
        strong, weak = _chances(seen, "strong"), _chances(seen, "weak")
        best = max(strong, key=strong.__getitem__)
        if strong[best] < 0.93 and strong[best] - weak[best] > 0.1:
            return seen


def _likelihood(deck: Deck, chance: Random) -> Exercise:
    hats = [_members(rule) for rule in chance.sample(deck.rules, 6)]
    cases = [(chance.sample(sorted(hat), count), hat) for hat, count in zip(hats, (1, 2, 3), strict=False)]
    cases += [([min(hats[3])] * 2, hats[3]), ([min(hats[4]), min(set(range(1, 101)) - hats[4])], hats[4])]

    def judge(function: object) -> str:
        for examples, hat in cases:
            case = _("the draws {examples} and a hat of {n} numbers").format(examples=examples, n=len(hat))
            each, got = 1 / len(hat), called(function, case, examples, hat)
            if strays := set(examples) - hat:
                expect(got, 0, {}, _("But {n} is not in that hat.").format(n=min(strays)), case=case)
                continue
            slips = {
                each ** len(set(examples)): _("A number that comes twice is two draws."),
                each * len(examples): _("The chances of separate draws multiply. You have added them."),
                1: _("That says only that the draws are possible. How likely is each?"),
            }
            if len(set(examples)) > 1:
                slips[each] = _("That is the chance of one draw.")
            advice = _("Each number in the hat is as likely as any other, and goes back after its draw.")
            expect(got, each ** len(examples), slips, advice, case=case)
        return _("Each draw divides a rule’s likelihood by its size.")

    examples, hat = cases[1]
    task = _("Try it on the draws {examples}, from a hat of {n} numbers. It is checked on others too.")
    return Exercise(task.format(examples=examples, n=len(hat)), judge, {"examples": examples, "hat": hat})


def _posterior(first: Hypotheses, chance: Random) -> Exercise:
    cases = [first, *(_game(first.deck, chance) for _case in range(2))]

    def judge(function: object) -> str:
        for seen in cases:
            case = _("the draws {examples}").format(examples=_examples(seen))
            got, right = called(function, case, *_given(seen).values()), _chances(seen, "strong")
            got = got.to_dict() if hasattr(got, "to_dict") else got
            if not isinstance(got, Mapping) or not set(got) <= {rule.label for rule in right}:
                cause = _("Return a dict from each rule’s name to its probability, not {value}.")
                raise Off(cause.format(value=shown(got)))
            advice = _("Probabilities must add up to 1. Divide each weight by the total.")
            expect(sum(map(number, got.values())), 1, {}, advice, case=_("the sum"), within=6 * _PLACES)
            alike = Hypotheses.of(listed_space(seen.deck, seen.space.rules)).told(seen.clues)
            for rule in sorted(right, key=lambda rule: -right[rule]):
                slips = {
                    _chances(alike, "strong")[rule]: _("That leaves out the prior."),
                    _chances(seen, "weak")[rule]: _("That leaves out the rules’ sizes. Use your likelihood."),
                }
                advice = _("A rule’s weight is its prior times its likelihood.")
                where = _("{rule}, after {case}").format(rule=quoted(rule.label), case=case)
                expect(got.get(rule.label, 0), right[rule], slips, advice, case=where, within=_PLACES)
        return _("That is Bayes’ rule, and it agrees with the engine.")

    task = _("Your draws are {examples}. The rules are {rules}, and they start out unequal.")
    names = and_list([quoted(rule.label) for rule in first.space.rules])
    return Exercise(task.format(examples=_examples(first), rules=names), judge, _given(first))


def _new_number(seen: Hypotheses, chance: Random) -> Exercise:
    def share(chances: dict[Rule, float], name: str) -> float:
        return sum(one for rule, one in chances.items() if rule.fits(name))

    def votes(name: str) -> float:
        return share(dict.fromkeys(seen, 1 / len(seen)), name)

    strong, weak = _chances(seen, "strong"), _chances(seen, "weak")
    doubtful = [card.name for card in seen.deck if 0.01 < votes(card.name) < 0.99]
    # One on which counting the votes is furthest from weighing them.
    some = chance.sample(doubtful, min(5, len(doubtful)))
    name = max(some, key=lambda name: abs(share(strong, name) - votes(name)))

    def judge(answer: object) -> str:
        leader = _("The likeliest rule is not the only one. Every survivor has a say.")
        slips = {
            votes(name): _("That counts the survivors’ votes. Weigh each by its probability."),
            share(weak, name): _("That weighs the survivors by their priors. Use the posterior."),
            100 * share(strong, name): _("Give it as a probability, from 0 to 1."),
            0: leader,
            1: leader,
        }
        nudge = _("Add up the probabilities of the rules that hold it.")
        expect(answer, share(strong, name), slips, nudge, within=_PLACES)
        text = _("A plain count of the survivors’ votes would have said {votes:.3f}.")
        return text.format(votes=votes(name))

    task = _(
        "After the same draws, {examples}, what is the probability that **{number}** fits? Three decimal "
        "places are enough."
    )
    prompt = task.format(examples=_examples(seen), number=name)
    return Exercise(prompt, judge, _given(seen) | {"number": int(name)})


def _tested(seen: Hypotheses) -> Exercise:
    strong, weak = _chances(seen, "strong"), _chances(seen, "weak")
    rule = max(strong, key=strong.__getitem__)
    prior = _chances(Hypotheses.of(seen.space), "weak")[rule]

    def judge(answer: object) -> str:
        slips = {
            1 / len(seen): _("The survivors did not start out equal. Use their priors."),
            prior: _("That is its prior. Some rules are ruled out, so the others must grow."),
            strong[rule]: _(
                "That is the answer for the hat. Nobody drew these numbers, so size plays no part."
            ),
        }
        nudge = _("Under each rule, what is the chance of hearing yes to both?")
        expect(answer, weak[rule], slips, nudge, within=_PLACES)
        return _("From the hat, the very same numbers gave it {strong:.3f}.").format(strong=strong[rule])

    task = _(
        "Now there is no hat. A visitor picked {examples} herself, and heard that both fit. What is the "
        "probability of **{rule}**?"
    )
    prompt = task.format(examples=_examples(seen), rule=rule.label)
    return Exercise(prompt, judge, _given(seen) | {"rule": rule.label})
