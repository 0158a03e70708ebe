"""These are the exercises of "The size principle". A rule is the set of the numbers that fit it."""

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
    chance = dice("game")
    seen = _game(deck, chance)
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
    """Returns each rule's probability after the clues, under "strong" or "weak" sampling."""
    return dict(zip(seen.space.rules, posterior(seen, sampling, 0).tolist(), strict=True))


def _given(seen: Hypotheses) -> dict[str, object]:
    """Returns a game as the plain Python values that a student is given."""
    rules = seen.space.rules
    weights = seen.space.prior()
    priors = (weights / weights.sum()).round(6).tolist()
    return {
        "examples": _examples(seen),
        "rules": {rule.label: _members(rule) for rule in rules},
        "prior": {rule.label: prior for rule, prior in zip(rules, priors, strict=True)},
    }


def _game(deck: Deck, chance: Random) -> Hypotheses:
    """Returns six rules after two draws, which leave three or four of them.

    No rule is nearly certain, and strong and weak sampling weigh the likeliest one differently.
    """
    while True:
        secret = chance.choice(deck.rules)
        examples = chance.sample(sorted(_members(secret)), 2)
        fitting = [rule for rule in deck.rules if all(rule.fits(str(example)) for example in examples)]
        if len(fitting) < 3:
            continue
        rules = chance.sample(fitting, min(len(fitting), 4))
        rules += chance.sample([rule for rule in deck.rules if rule not in fitting], 6 - len(rules))
        rules.sort(key=deck.rules.index)
        weights = dict(zip(rules, chance.sample([1, 2, 2, 4, 5, 6], 6), strict=True))
        start = Hypotheses.of(listed_space(deck, weights))
        seen = reduce(Hypotheses.yes, map(str, examples), start)
        strong, weak = _chances(seen, "strong"), _chances(seen, "weak")
        best = max(strong, key=strong.__getitem__)
        if strong[best] < 0.93 and strong[best] - weak[best] > 0.1:
            return seen


def _likelihood(deck: Deck, chance: Random) -> Exercise:
    """Asks for a function that gives the chance of some draws from a hat of numbers."""
    hats = [_members(rule) for rule in chance.sample(deck.rules, 6)]
    cases = [(chance.sample(sorted(hat), count), hat) for hat, count in zip(hats, (1, 2, 3), strict=False)]
    # One case draws the same number twice, and another has a number that is not in its hat.
    repeated = [min(hats[3]), min(hats[3])]
    impossible = [min(hats[4]), min(set(range(1, 101)) - hats[4])]
    cases += [(repeated, hats[3]), (impossible, hats[4])]

    def judge(function: object) -> str:
        for examples, hat in cases:
            case = _("the draws {examples} and a hat of {n} numbers").format(examples=examples, n=len(hat))
            one_draw = 1 / len(hat)
            result = called(function, case, examples, hat)
            if strays := set(examples) - hat:
                expect(result, 0, {}, _("But {n} is not in that hat.").format(n=min(strays)), case=case)
                continue
            slips = {
                one_draw ** len(set(examples)): _("A number that comes twice is two draws."),
                one_draw * len(examples): _("The chances of separate draws multiply. You have added them."),
                1: _("That says only that the draws are possible. How likely is each?"),
            }
            if len(set(examples)) > 1:
                slips[one_draw] = _("That is the chance of one draw.")
            advice = _("Each number in the hat is as likely as any other, and goes back after its draw.")
            expect(result, one_draw ** len(examples), slips, advice, case=case)
        return _("Each draw divides a rule’s likelihood by its size.")

    examples, hat = cases[1]
    task = _("Try it on the draws {examples}, from a hat of {n} numbers. It is checked on others too.")
    return Exercise(task.format(examples=examples, n=len(hat)), judge, {"examples": examples, "hat": hat})


def _posterior(first: Hypotheses, chance: Random) -> Exercise:
    """Asks for a function that gives each rule's probability after some draws."""
    cases = [first, *(_game(first.deck, chance) for _case in range(2))]

    def judge(function: object) -> str:
        for seen in cases:
            case = _("the draws {examples}").format(examples=_examples(seen))
            result = called(function, case, *_given(seen).values())
            right = _chances(seen, "strong")
            if hasattr(result, "to_dict"):  # A pandas Series will do as well as a dict.
                result = result.to_dict()
            if not isinstance(result, Mapping) or not set(result) <= {rule.label for rule in right}:
                cause = _("Return a dict from each rule’s name to its probability, not {value}.")
                raise Off(cause.format(value=shown(result)))
            advice = _("Probabilities must add up to 1. Divide each weight by the total.")
            expect(sum(map(number, result.values())), 1, {}, advice, case=_("the sum"), within=6 * _PLACES)
            equal_priors = Hypotheses.of(listed_space(seen.deck, seen.space.rules)).told(seen.clues)
            for rule in sorted(right, key=lambda rule: -right[rule]):
                slips = {
                    _chances(equal_priors, "strong")[rule]: _("That leaves out the prior."),
                    _chances(seen, "weak")[rule]: _("That leaves out the rules’ sizes. Use your likelihood."),
                }
                advice = _("A rule’s weight is its prior times its likelihood.")
                where = _("{rule}, after {case}").format(rule=quoted(rule.label), case=case)
                expect(result.get(rule.label, 0), right[rule], slips, advice, case=where, within=_PLACES)
        return _("That is Bayes’ rule, and it agrees with the engine.")

    task = _("Your draws are {examples}. The rules are {rules}, and they start out unequal.")
    names = and_list([quoted(rule.label) for rule in first.space.rules])
    return Exercise(task.format(examples=_examples(first), rules=names), judge, _given(first))


def _new_number(seen: Hypotheses, chance: Random) -> Exercise:
    """Asks for the probability that a number fits, when the rules that are left disagree about it."""

    def share(chances: dict[Rule, float], name: str) -> float:
        return sum(probability for rule, probability in chances.items() if rule.fits(name))

    def votes(name: str) -> float:
        return share(dict.fromkeys(seen, 1 / len(seen)), name)

    strong, weak = _chances(seen, "strong"), _chances(seen, "weak")
    doubtful = [card.name for card in seen.deck if 0.01 < votes(card.name) < 0.99]
    # Of a few numbers, it takes the one on which counting the votes is furthest from weighing them.
    candidates = chance.sample(doubtful, min(5, len(doubtful)))
    name = max(candidates, key=lambda name: abs(share(strong, name) - votes(name)))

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
    """Asks for a rule's probability if the same numbers had been tested, and not drawn from its hat."""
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
