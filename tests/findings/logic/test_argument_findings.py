"""Students answer at random about random arguments, and all that they hear must be true."""

import re
from random import Random

from ikyd import steps
from ikyd.rules.logic.form import ArgumentForm
from ikyd.teaching.scenes.logic.opening import argument_scene
from tests.findings.logic.argument_checks import Argued, checks, holds, row_of

LETTERS = "pqr"
FOREIGN = re.compile(r"(?i)\b(clue|card|secret|suspect|world|flip)")


def formula(chance, depth=2):
    if not depth or chance.random() < 0.25:
        return chance.choice(LETTERS)
    sign = chance.choice("¬∧∨→→↔")
    one, other = (
        part if len(part) == 1 else f"({part})" for part in (formula(chance, depth - 1) for _ in "12")
    )
    return f"¬{one}" if sign == "¬" else f"{one} {sign} {other}"


def name_of(row):
    return " ".join(f"{letter}={'T' if value else 'F'}" for letter, value in row.items())


def hear(step, scene, now):
    outcome = step.judge(step.arrival(scene), now.answer)
    if now.answer is None:
        assert outcome.mark == "shown"
    else:
        assert (outcome.mark == "right") == now.is_right, now
    checks.hear(now, outcome.headline, *outcome.lines)
    said = [outcome.headline, *outcome.lines]
    for at, (row, line, reasons) in enumerate(outcome.figure.shown if outcome.figure else ()):
        now.row = row.values
        checks.hear(now, *outcome.figure.captions[at : at + 1])
        checks.hear(now, line, *(reason for _holds, reason in reasons))
        assert all(
            reason.endswith("true." if is_true else "false.") or "Every" in reason
            for is_true, reason in reasons
        )
        said += outcome.figure.read_aloud(())
    assert not FOREIGN.search(" ".join(said))


def play_once(chance):
    premises = [formula(chance) for _ in range(chance.choice([0, 1, 1, 2, 2, 3]))] * chance.choice(
        [1, 1, 1, 4]
    )
    claim = formula(chance)
    scene = argument_scene(ArgumentForm(premises=premises, formulas=[*LETTERS]))
    argued = Argued(LETTERS, premises, claim)
    refuting = argued.counterexamples

    for answer in (("valid",), ("invalid",), None):
        is_right = answer == (("invalid",) if refuting else ("valid",))
        hear(steps.Valid(claim), scene, Argued(LETTERS, premises, claim, answer=answer, is_right=is_right))

    cases = [tuple(name_of(row).split()) for row in chance.sample(argued.rows([]), 3)]
    for answer in (*cases, ("none",), None):
        is_right = row_of(" ".join(answer)) in refuting if answer in cases else not refuting
        now = Argued(LETTERS, premises, claim, answer=answer, is_right=is_right)
        hear(steps.Counterexample(claim), scene, now)

    now = Argued(LETTERS, premises, claim, chance.choice(["", formula(chance)]))
    answer = chance.choice(["must", "can't", "can't tell"])
    now.answer = (answer,)
    now.is_right = {"must": False not in now.values, "can't": True not in now.values}.get(
        answer, len(now.values) == 2
    )
    hear(steps.Follows(claim, suppose=now.supposed or None), scene, now)

    going = [row for row in argued.left if not holds(claim, row)]
    for crossed in (going, argued.left, [row for row in argued.left if chance.random() < 0.3]):
        answer = tuple(map(name_of, crossed))
        hear(
            steps.RuleOut(claim),
            scene,
            Argued(LETTERS, [*premises, claim], answer=answer, is_right=crossed == going),
        )


def test_all_that_is_said_of_an_argument_is_true_and_in_the_words_of_logic():
    chance = Random(3)
    for _argument in range(120):
        play_once(chance)
    assert checks.unheard == []
