"""The exercises of "Write a learner"."""

from collections.abc import Iterable
from math import log
from random import Random

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _, quoted
from ikyd.games.trials import run_trials
from ikyd.inference.induction.advice import ranked, split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import listed_space
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.functions import PlainCard
from ikyd.rules.rule import Rule
from ikyd.teaching.exercises.exercise import Exercise, Off, called, expect, number, shown

DECK = "characters"
_RULES, _GAMES = 20, 60


def exercises(deck: Deck, dice: Dice) -> tuple[Exercise, ...]:
    rules = dice("rules").sample([rule for rule in deck.rules if not rule.looks_back], _RULES)
    start = Hypotheses.of(listed_space(deck, sorted(rules, key=deck.rules.index)))
    return (
        _survivors(start, dice("survivors")),
        _bits(start),
        _learner(start, dice("learner")),
        _lucky(start, dice.seed),
    )


def _survivors(start: Hypotheses, chance: Random) -> Exercise:
    cards = chance.sample(start.deck.cards, 6)

    def judge(function: object) -> str:
        for card, fits in zip(cards, (True, False) * 3, strict=True):
            after = start.yes(card) if fits else start.no(card)
            case = _("the clue “{clue}”").format(clue=after.clues[0])
            got = called(function, case, list(start), card.name, fits, copied=False)
            kept = list(got) if isinstance(got, Iterable) else [got]
            if not all(isinstance(one, Rule) for one in kept):
                raise Off(_("Return a list of the rules themselves, not {value}.").format(value=shown(got)))
            for rule in start:
                if (rule in kept) != (rule in after):
                    cause = (
                        _("For {case}, you keep {rule}. But it says {says} to that card.")
                        if rule in kept
                        else _(
                            "For {case}, you drop {rule}. But it says {says} to that card, as the Rule "
                            "Keeper did."
                        )
                    )
                    says = _("yes") if rule.fits(card) else _("no")
                    raise Off(cause.format(case=case, rule=quoted(rule.label), says=says))
        return _("A rule survives when it says what the Rule Keeper said, be that yes or no.")

    task = _("Your list has {n} rules. Try your function on the card **{card}**.")
    prompt = task.format(n=len(start), card=cards[0].name)
    return Exercise(prompt, judge, {"start": start, "card": cards[0].name})


def _bits(start: Hypotheses) -> Exercise:
    splits = {(one.yes.bit_count(), one.no.bit_count()): one.bits for one in ranked(start)}
    cases = splits | {(1, 1): 1.0, (len(start), 0): 0.0, (0, len(start)): 0.0}

    def judge(function: object) -> str:
        for (yes, no), bits in cases.items():
            case = _("{yes} yes and {no} no votes").format(yes=yes, no=no)
            slips = {
                -bits: _("The sign is wrong: the logarithm of a probability is negative."),
                bits * log(2): _("That uses the natural logarithm. Bits need log2."),
            }
            advice = (
                _("Turn each count into a probability first.")
                if bits
                else _("A sure answer tells you nothing.")
            )
            expect(called(function, case, yes, no), bits, slips, advice, case=case, within=1e-9)
        return _("An even split gives a whole bit, and a sure answer gives none.")

    yes, no = [*splits][-1]
    task = _("On your list, the worst card gets {yes} yes and {no} no votes. What is it worth?")
    return Exercise(task.format(yes=yes, no=no), judge, {"yes": yes, "no": no})


def _learner(start: Hypotheses, chance: Random) -> Exercise:
    # Every position in the best play, for some secrets.
    cases: list[tuple[Hypotheses, tuple[Card, ...]]] = []
    for secret in chance.sample(list(start), 5):
        seen = start
        while (best := ranked(seen, cards := shuffled(start.deck, chance))[0]).bits:
            cases.append((seen, cards))
            seen = seen.yes(best.card) if secret.fits(best.card) else seen.no(best.card)

    def judge(function: object) -> str:
        for seen, cards in cases:
            case = _("a position with {n} rules left").format(n=len(seen))
            got = called(function, case, seen, [*map(PlainCard, cards)], copied=False)
            if not isinstance(got, str | Card | PlainCard):
                raise Off(_("Return one of the cards, not {value}.").format(value=shown(got)))
            chosen, best = split(seen, seen.deck.card(str(got))), ranked(seen, cards)[0]
            if chosen.bits < best.bits:
                said = [
                    _("{card}, which splits them {yes} to {no}").format(
                        card=one.card.name, yes=one.yes.bit_count(), no=one.no.bit_count()
                    )
                    for one in (chosen, best)
                ]
                cause = _("For {case}, you test {yours}. Better is {best}.")
                raise Off(cause.format(case=case, yours=said[0], best=said[1]))
        return _("It chose a best test in all {n} positions.").format(n=len(cases))

    task = _("Your learner is tried at each turn of several games, on your {n} rules.").format(n=len(start))
    return Exercise(task, judge, {"start": start})


def _lucky(start: Hypotheses, seed: int | str) -> Exercise:
    trials = run_trials(start, ["random", "information"], _GAMES, seed)
    tests = {
        blind.game: (blind.tests, careful.tests)
        for blind, careful in zip(*trials.by_strategy().values(), strict=True)
    }

    def judge(answer: object) -> str:
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise Off(_("Give a list of game numbers, not {value}.").format(value=shown(answer)))
        games = set(map(number, answer))
        if strays := games - set(tests):
            refusal = _("There is no game {n:g}. Use the column “game”, which counts from 1.")
            raise Off(refusal.format(n=min(strays)))
        for game, (blind, careful) in tests.items():
            if game in games and blind >= careful:
                cause = _(
                    "Random did not win game {game}. It took {blind} tests, and information took {careful}."
                )
                raise Off(cause.format(game=game, blind=blind, careful=careful))
        won = sum(blind < careful for blind, careful in tests.values())
        if len(games) < won:
            raise Off(_("Random won more games than the {n} that you list.").format(n=len(games)))
        said = _(
            "Random won {won} of the {games} games, and lost {lost}. Any one game could have misled you."
        )
        lost = sum(blind > careful for blind, careful in tests.values())
        return said.format(won=won, games=_GAMES, lost=lost)

    task = _(
        "The random and information strategies played {n} games on your rules. In which did random need "
        "fewer tests?"
    )
    return Exercise(task.format(n=_GAMES), judge, {"trials": trials})
