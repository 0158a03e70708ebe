"""However a student flips the suspects of a puzzle about knowledge, each hint is true."""

import re
from random import Random
from types import SimpleNamespace

from ikyd.inference.deduction.hints import hint_for
from tests.findings.checks import Checks
from tests.inference.deduction import kripke

SEES = {"Albert": ["month"], "Bernard": ["day"]}
ALBERT, BERNARD = ("knows", "Albert"), ("knows", "Bernard")
CLUES = [("and", ("not", ALBERT), ("that", "Albert", ("not", BERNARD))), BERNARD, ALBERT]
LEFT = kripke.birthdays()
WORLDS = {card.name: card.cells for card in LEFT.deck}

checks = Checks()


def left_by(numbers):
    return kripke.announced([(CLUES[int(number) - 1], True) for number in numbers], [*WORLDS.values()], SEES)


@checks.of("deduce-hint-clues")
def _(now, clues, fact):
    return fact == f"It can’t be {now.box}." and WORLDS[now.box] not in left_by(re.findall(r"\d", clues))


@checks.of("knowledge-hint-why")
def _(now, reason):
    world = WORLDS[now.box]
    heard = max(count for count in range(3) if world in left_by(range(1, count + 1)))
    before = left_by(range(1, heard + 1))
    name, who = re.match(r"If it were (\w+ \d+), (\w+) could not have", reason).groups()
    witness = re.search(rf"To {who}, (\w+ \d+) would look the same", reason)
    if witness and (witness[1] == name or WORLDS[witness[1]] not in kripke.alike(who, world, before, SEES)):
        return False
    known_at_once = WORLDS[witness[1]] if witness else world
    if "at once" in reason and not kripke.truth(BERNARD, known_at_once, [*WORLDS.values()], SEES):
        return False
    # No hint skips ahead of a suspect that an earlier clue has removed.
    is_in_order = all(one in before or other in now.own for other, one in WORLDS.items())
    return name == now.box and is_in_order and not kripke.truth(CLUES[heard], world, before, SEES)


checks.of("deduce-hint-flipped")(lambda now, name: name in now.own and WORLDS[name] in left_by("123"))
checks.of("deduce-hint-done")(lambda now: [WORLDS[name] for name in {*WORLDS} - {*now.own}] == left_by("123"))


def test_each_hint_is_true_and_following_them_solves_the_puzzle():
    for seed in range(12):
        chance = Random(seed)
        own = dict.fromkeys(chance.sample([*WORLDS], chance.randrange(6)), False)
        for _hint in range(12):
            hint = hint_for(LEFT, own, own)
            checks.hear(SimpleNamespace(box=hint.box, own=own), hint.text)
            if hint.box and own.pop(hint.box, None) is None:
                own[hint.box] = False
        assert {*WORLDS} - {*own} == {"July 16"}
    assert checks.unheard == []


def test_hints_on_worlds_take_the_clues_in_order():
    clues = ["c0 = muddy or c1 = muddy", "not c0 knows", "c0 = muddy"]
    left = kripke.after(kripke.children(2), clues)
    hint = hint_for(left, {}, {})
    assert hint.text.startswith("Clues 1 and 2 together tell you: C1 is muddy.")
