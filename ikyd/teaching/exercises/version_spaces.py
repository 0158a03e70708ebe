"""These are the exercises of "Version spaces and bias".

A day is a dict from feature to value, and so is a conjunction.
"""

from collections.abc import Mapping
from functools import reduce
from math import prod
from random import Random

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _, and_list
from ikyd.inference.induction.advice import Split, split
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.generated.builders import conjunction_space
from ikyd.inference.induction.generated.enumeration import ROOMY
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.cards import NAME, Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import cells
from ikyd.teaching.exercises.exercise import Exercise, Off, called, expect, shown
from ikyd.teaching.scenes.rule_scene import RuleScene

DECK = "weather"
Day = dict[str, str]
_MOST_CONDITIONS = 3


def exercises(deck: Deck, dice: Dice) -> tuple[Exercise, ...]:
    start = Hypotheses.of(conjunction_space(deck, deck.columns, ROOMY))
    return (
        _count(dice("count")),
        _find_s(start, dice("find")),
        _predict(start, dice("predict")),
        _repair(start, dice("repair")),
    )


def _day(card: Card) -> Day:
    return {feature: str(value) for feature, value in card.cells.items() if feature != NAME}


def _conditions(rule: Rule) -> Day:
    """Returns a conjunction as a dict: the values that all the days that fit it share."""
    days = [_day(card) for card in rule.deck if rule.fits(card)]
    return {
        feature: value for feature, value in days[0].items() if all(day[feature] == value for day in days)
    }


def _secret(deck: Deck, chance: Random, conditions: int) -> Rule:
    """Returns a random conjunction with this many conditions."""
    columns = chance.sample(deck.columns, conditions)
    return deck.rule(" and ".join(f"{column.name} = {chance.choice(column.values)}" for column in columns))


def _count(chance: Random) -> Exercise:
    """Asks how many conjunctions with different meanings some features allow."""
    names = chance.sample(["tide", "season", "crew", "boat", "lake", "hour"], 4)
    sizes = {name: chance.randint(2, 7) for name in names}
    days = prod(sizes.values())
    # A rule that takes some day either demands one value of each feature, or leaves that feature out.
    satisfiable = prod(size + 1 for size in sizes.values())

    def judge(answer: object) -> str:
        slips: dict[float, str] = {
            days: _("That counts the days. A rule may also leave a feature out."),
            satisfiable: _("Nearly. One rule is missing: the one that takes no day."),
            satisfiable - 1: _("Two rules are missing: “any day” and “no day”."),
            prod(size + 2 for size in sizes.values()): _(
                "That counts spellings. All rules that take no day mean the same."
            ),
        }
        nudge = _("How many choices has a rule for each feature? Do choices add or multiply?")
        expect(answer, satisfiable + 1, slips, nudge)
        feedback = _(
            "A Rule Keeper could pick any of the 2 to the power {days} sets of days. The bias leaves {n}."
        )
        return feedback.format(days=days, n=satisfiable + 1)

    features = [_("**{name}** with {n} values").format(name=name, n=size) for name, size in sizes.items()]
    task = _(
        "At another club the features are {features}. How many conjunctions with different meanings are "
        "there?"
    )
    return Exercise(task.format(features=and_list(features)), judge, {"sizes": sizes})


def _find_s(start: Hypotheses, chance: Random) -> Exercise:
    """Asks for Find-S: a function that gives the most specific conjunction that takes some days."""

    def some_days(count: int) -> list[Card]:
        secret = _secret(start.deck, chance, 2)
        return chance.sample([card for card in start.deck if secret.fits(card)], count)

    cases = [some_days(count) for count in (3, 1, 2, 2, 3, 4, 4, 6)]

    def judge(function: object) -> str:
        for cards in cases:
            days = [*map(_day, cards)]
            case = _("the days {days}").format(days="; ".join(card.name for card in cards))
            rule = called(function, case, days)
            if not isinstance(rule, Mapping) or not set(rule) <= set(days[0]):
                raise Off(_("Return a dict from feature to value, not {value}.").format(value=shown(rule)))
            right = _conditions(reduce(Hypotheses.yes, cards, start).most_specific()[0])
            for feature in days[0]:
                if feature in rule and rule[feature] != right.get(feature):
                    cause = _(
                        "For {case}, your rule demands {feature} = {wanted}, and so refuses one of them."
                    )
                    raise Off(cause.format(case=case, feature=feature, wanted=shown(rule[feature])))
                if feature in right and feature not in rule:
                    cause = _("For {case}, your rule is too general. Every day has {feature} = {value}.")
                    raise Off(cause.format(case=case, feature=feature, value=right[feature]))
        return _("It found the most specific rule for all {n} sets of days.").format(n=len(cases))

    return Exercise(
        _("Your function is tried on these sailing days first, and then on others."),
        judge,
        {"days": [*map(_day, cases[0])]},
        reduce(Hypotheses.yes, cases[0], start).clues,
    )


def _partly_known(start: Hypotheses, chance: Random) -> Hypotheses:
    """Returns a small version space, after two random days that fit a secret and two that don't.

    It has several most general rules, or else a student who checks only the first of them would pass.
    """
    while True:
        secret = _secret(start.deck, chance, 2)
        yes = [card for card in start.deck if secret.fits(card) is True]
        no = [card for card in start.deck if secret.fits(card) is False]
        cards = [*chance.sample(yes, 2), *chance.sample(no, 2)]
        seen = reduce(RuleScene.tested, cards, RuleScene(secret, start)).remaining
        if len(seen) <= 14 and len(seen.most_general()) > 1:
            return seen


def _vote(votes: Split) -> str:
    """Returns "yes" or "no" if no rule says otherwise, or else "unsure"."""
    if not votes.no:
        return "yes"
    if not votes.yes:
        return "no"
    return "unsure"


def _predict(start: Hypotheses, chance: Random) -> Exercise:
    """Asks for a function that gives a version space's vote on a day, from its boundaries alone."""
    cases = [_partly_known(start, chance) for _case in range(3)]

    def boundaries(seen: Hypotheses) -> tuple[Day, list[Day]]:
        return _conditions(seen.most_specific()[0]), [*map(_conditions, seen.most_general())]

    def judge(function: object) -> str:
        for seen in cases:
            specific, general = boundaries(seen)
            for card in seen.deck:
                text = _("specific = {specific}, general = {general} and the day {day}")
                case = text.format(specific=specific, general=general, day=card.name)
                answer = called(function, case, specific, general, _day(card))
                votes = split(seen, card)
                if not isinstance(answer, str) or answer not in ("yes", "no", "unsure"):
                    raise Off(_('Return "yes", "no" or "unsure", not {value}.').format(value=shown(answer)))
                if answer != _vote(votes):
                    cause = _("For {case}, you say “{said}”. But the survivors vote {yes} yes and {no} no.")
                    raise Off(
                        cause.format(
                            case=case, said=answer, yes=votes.yes.bit_count(), no=votes.no.bit_count()
                        )
                    )
        return _("The boundaries alone gave the whole version space’s vote, on every day.")

    specific, general = boundaries(cases[0])
    task = _("These clues leave {n} rules. You are given only their boundaries.").format(n=len(cases[0]))
    return Exercise(task, judge, {"specific": specific, "general": general}, cases[0].clues)


def _clues_that_leave_no_rule(secret: Rule, start: Hypotheses, chance: Random) -> tuple[Clue, ...]:
    """Returns random clues until they leave no rule of `start`, and include four days of each kind."""
    scene = RuleScene(secret, start)
    for card in shuffled(start.deck, chance):
        sailed = sum(clue.fits for clue in scene.remaining.clues)
        stayed = scene.clue_count - sailed
        if not scene.remaining and min(sailed, stayed) >= 4:
            break
        # Once there are enough of a kind, only those that remove a rule are worth showing.
        of_its_kind = sailed if secret.fits(card) else stayed
        if of_its_kind < 4 or len(scene.tested(card).remaining) < len(scene.remaining):
            scene = scene.tested(card)
    return scene.remaining.clues


def _repair(start: Hypotheses, chance: Random) -> Exercise:
    """Asks for a short rule that agrees with some days, when no conjunction does."""
    deck = start.deck
    secret = deck.rule(_secret(deck, chance, 2).text.replace(" and ", " or "))
    clues = _clues_that_leave_no_rule(secret, start, chance)

    def judge(text: object) -> str:
        if not isinstance(text, str):
            raise Off(_('Give the rule as text, such as "sky = sunny and air = warm".'))
        rule = deck.rule(text)
        features = [cell.column for cell in cells(rule.formula)]
        if rule.looks_back or not set(features) <= set(_day(deck.cards[0])):
            raise Off(_("Speak only of the day’s own features."))
        if len(features) > _MOST_CONDITIONS:
            cause = _(
                "That has {n} conditions, and the most is {most}. A long enough rule can memorize any clues."
            )
            raise Off(cause.format(n=len(features), most=_MOST_CONDITIONS))
        for clue in clues:
            if rule.fits(clue.cards[0]) != clue.fits:
                raise Off(_("Your rule says otherwise of this clue: {clue}.").format(clue=clue))
        misses = sum(rule.fits(card) != secret.fits(card) for card in deck)
        if misses:
            feedback = _(
                "It agrees with every clue. Yet it is wrong about {n} days that you have not seen: a wider "
                "list is still a bias."
            )
            return feedback.format(n=misses)
        return _(
            "It agrees with every clue. It is the secret too, though the clues alone could not prove that."
        )

    task = _("No conjunction agrees with all these days. Find a rule that does, with at most {n} conditions.")
    days = {
        "sailed": [_day(clue.cards[0]) for clue in clues if clue.fits],
        "stayed": [_day(clue.cards[0]) for clue in clues if not clue.fits],
    }
    return Exercise(task.format(n=_MOST_CONDITIONS), judge, days, clues)
