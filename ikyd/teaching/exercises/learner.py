"""These are the exercises of "Write a learner"."""

from collections.abc import Iterable
from math import log
from random import Random

from ikyd.common.chance import Dice, shuffled
from ikyd.common.translation import _, quoted
from ikyd.games.trials import run_trials
from ikyd.inference.induction.advice import Split, ranked, split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import listed_space
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.functions import PlainCard
from ikyd.rules.rule import Rule
from ikyd.teaching.exercises.exercise import Exercise, Off, called, expect, number, shown

DECK = "characters"
_RULES = 20
_GAMES = 60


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
    """Asks for a function that keeps the rules that agree with a clue."""
    cards = chance.sample(start.deck.cards, 6)

    def judge(function: object) -> str:
        for card, fits in zip(cards, (True, False) * 3, strict=True):
            after = start.yes(card) if fits else start.no(card)
            case = _("the clue “{clue}”").format(clue=after.clues[0])
            result = called(function, case, list(start), card.name, fits, copied=False)
            kept = list(result) if isinstance(result, Iterable) else [result]
            if not all(isinstance(rule, Rule) for rule in kept):
                raise Off(
                    _("Return a list of the rules themselves, not {value}.").format(value=shown(result))
                )
            for rule in start:
                if (rule in kept) == (rule in after):
                    continue
                if rule in kept:
                    cause = _("For {case}, you keep {rule}. But it says {says} to that card.")
                else:
                    cause = _(
                        "For {case}, you drop {rule}. But it says {says} to that card, as the Rule "
                        "Keeper did."
                    )
                says = _("yes") if rule.fits(card) else _("no")
                raise Off(cause.format(case=case, rule=quoted(rule.label), says=says))
        return _("A rule survives when it says what the Rule Keeper said, be that yes or no.")

    task = _("Your list has {n} rules. Try your function on the card **{card}**.")
    prompt = task.format(n=len(start), card=cards[0].name)
    return Exercise(prompt, judge, {"start": start, "card": cards[0].name})


def _bits(start: Hypotheses) -> Exercise:
    """Asks for a function that says how many bits a test is worth, from its counts of yes and no votes."""
    splits = {(votes.yes.bit_count(), votes.no.bit_count()): votes.bits for votes in ranked(start)}
    cases = splits | {(1, 1): 1.0, (len(start), 0): 0.0, (0, len(start)): 0.0}

    def judge(function: object) -> str:
        for (yes, no), bits in cases.items():
            case = _("{yes} yes and {no} no votes").format(yes=yes, no=no)
            slips = {
                -bits: _("The sign is wrong: the logarithm of a probability is negative."),
                bits * log(2): _("That uses the natural logarithm. Bits need log2."),
            }
            if bits:
                advice = _("Turn each count into a probability first.")
            else:
                advice = _("A sure answer tells you nothing.")
            expect(called(function, case, yes, no), bits, slips, advice, case=case, within=1e-9)
        return _("An even split gives a whole bit, and a sure answer gives none.")

    yes, no = [*splits][-1]
    task = _("On your list, the worst card gets {yes} yes and {no} no votes. What is it worth?")
    return Exercise(task.format(yes=yes, no=no), judge, {"yes": yes, "no": no})


def _learner(start: Hypotheses, chance: Random) -> Exercise:
    """Asks for a function that chooses the best card to test."""
    # The cases are every position in the best play, for some secrets.
    cases: list[tuple[Hypotheses, tuple[Card, ...]]] = []
    for secret in chance.sample(list(start), 5):
        seen = start
        while True:
            cards = shuffled(start.deck, chance)
            best = ranked(seen, cards)[0]
            if not best.bits:
                break
            cases.append((seen, cards))
            seen = seen.yes(best.card) if secret.fits(best.card) else seen.no(best.card)

    def judge(function: object) -> str:
        for seen, cards in cases:
            case = _("a position with {n} rules left").format(n=len(seen))
            result = called(function, case, seen, [*map(PlainCard, cards)], copied=False)
            if not isinstance(result, str | Card | PlainCard):
                raise Off(_("Return one of the cards, not {value}.").format(value=shown(result)))
            chosen = split(seen, seen.deck.card(str(result)))
            best = ranked(seen, cards)[0]
            if chosen.bits < best.bits:
                cause = _("For {case}, you test {yours}. Better is {best}.")
                raise Off(cause.format(case=case, yours=_in_words(chosen), best=_in_words(best)))
        return _("It chose a best test in all {n} positions.").format(n=len(cases))

    task = _("Your learner is tried at each turn of several games, on your {n} rules.").format(n=len(start))
    return Exercise(task, judge, {"start": start})


def _in_words(votes: Split) -> str:
    text = _("{card}, which splits them {yes} to {no}")
    return text.format(card=votes.card.name, yes=votes.yes.bit_count(), no=votes.no.bit_count())


def _lucky(start: Hypotheses, seed: int | str) -> Exercise:
    """Asks in which games random tests found the secret sooner than the most informative ones did."""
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
        feedback = _(
            "Random won {won} of the {games} games, and lost {lost}. Any one game could have misled you."
        )
        lost = sum(blind > careful for blind, careful in tests.values())
        return feedback.format(won=won, games=_GAMES, lost=lost)

    task = _(
        "The random and information strategies played {n} games on your rules. In which did random need "
        "fewer tests?"
    )
    return Exercise(task.format(n=_GAMES), judge, {"trials": trials})
