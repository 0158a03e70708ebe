"""This measures the figures in docs/benchmarks.md: python benchmarks/rings_games.py"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import ikyd
from ikyd.common.chance import Dice
from ikyd.games.results import rotated, summary
from ikyd.games.rings.board import region_of
from ikyd.games.rings.kinds import USUAL
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.moves import Advise, Place
from ikyd.games.rings.options import RingsOptions
from ikyd.games.rings.players import by_reason
from ikyd.games.rings.simulation import matches, result
from ikyd.games.seats import GENTLE, USUAL_STRENGTHS, Strength
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule

RULES = ikyd.hypotheses(ikyd.load_deck("things"))
GAMES, SEED = 1000, 0
ADVISED_GAMES = 300


def played(rings: int, finders: int, strengths: Sequence[Strength], *, coop: bool) -> dict[str, Any]:
    seats = rotated(strengths, 0, finders)
    options = RingsOptions(RULES, seats, difficulty=None, rings=tuple(USUAL)[:rings], coop=coop)
    figures = summary(map(result, matches(options, GAMES, SEED, strengths)))
    assert figures["finished"] == GAMES
    return figures


# An adviser takes a ring's remaining rules, its secret and a chance, and returns a rule to tell, or None.
Adviser = Callable[[Hypotheses, Rule, Random], Rule | None]


def silent(_left: Hypotheses, _secret: Rule, _chance: Random) -> None:
    return None


def right(_left: Hypotheses, secret: Rule, _chance: Random) -> Rule:
    return secret


def likeliest(left: Hypotheses, _secret: Rule, chance: Random) -> Rule:
    """Returns one of the easiest rule cards that the clues allow. It takes no notice of the secret."""
    easiest = max(rule.simplicity for rule in left)
    return chance.choice([rule for rule in left if rule.simplicity == easiest])


def wrong(left: Hypotheses, secret: Rule, chance: Random) -> Rule | None:
    """Returns a wrong rule card that the clues allow, for as long as there is one."""
    others = [rule for rule in left if rule != secret]
    return chance.choice(others) if others else None


def is_won(rings: int, number: int, adviser: Adviser, *, is_flawless: bool) -> bool:
    """Plays co-op as a person with the usual computer, advising it whenever the screen would wait."""
    options = RingsOptions(RULES, ("person", GENTLE), rings=tuple(USUAL)[:rings], coop=True)
    match = RingsMatch(options, (), Dice(f"{SEED}/{number}"))
    secrets, chance = match.game.secrets, Random(number)
    while match.winners is None:
        if match.awaits_advice:
            for ring, left in enumerate(match.state.hypothesis_sets):
                rule = adviser(left, secrets[ring], chance)
                match.play(Advise(ring, rule.text if rule else None))
        if match.awaits_computer:
            match.step()
        elif is_flawless:
            thing = match.state.hand[0]
            match.play(Place(0, thing.name, region_of(thing, secrets)))
        else:
            plan = by_reason(match.view(0))
            match.play(Place(0, plan.thing.name, plan.region))
    return bool(match.winners)


def advised(rings: int, adviser: Adviser, *, is_flawless: bool = True) -> str:
    wins = sum(is_won(rings, number, adviser, is_flawless=is_flawless) for number in range(ADVISED_GAMES))
    return f"{wins / ADVISED_GAMES:.1%}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def advice_table() -> None:
    row("Rings", "No advice", "Good advice", "Wrong advice", "Likeliest rule", "Clues alone")
    for rings in (1, 2, 3):
        shares = [advised(rings, adviser) for adviser in (silent, right, wrong, likeliest)]
        row(rings, *shares, advised(rings, likeliest, is_flawless=False))


if __name__ == "__main__":
    row("Rings", "Mean turns", *USUAL_STRENGTHS)
    for rings in (1, 2, 3):
        figures = played(rings, 3, USUAL_STRENGTHS, coop=False)
        shares = (f"{one['wins'] / one['seats']:.1%}" for one in figures["strengths"].values())
        row(rings, f"{figures['mean_turns']:.1f}", *shares)
    row("Rings", "Finders", *USUAL_STRENGTHS)
    for rings in (1, 2, 3):
        for finders in (1, 2, 3):
            row(
                rings,
                finders,
                *(
                    f"{played(rings, finders, [one], coop=True)['won'] / GAMES:.1%}"
                    for one in USUAL_STRENGTHS
                ),
            )
    advice_table()
