"""Whatever a student says of a claim about the muddy children, the case that they are shown is a true one."""

import re
from itertools import product
from types import SimpleNamespace

from ikyd.teaching.scenes.knowledge_scene import KnowledgeScene
from ikyd.teaching.steps.follows import OPTIONS, Follows
from tests.findings.checks import Checks
from tests.inference.deduction import kripke

NAMES = ["c0", "c1", "c2"]
SEES = {name: [other for other in NAMES if other != name] for name in NAMES}
START = kripke.children(3)
WORLDS = [card.cells for card in START.deck]
MUDDY = [("is", name, "muddy") for name in NAMES]
KNOWS = [("knows", name) for name in NAMES]


def any_of(first, second, third):
    return ("or", first, ("or", second, third))


CLUES = [any_of(*MUDDY), ("not", any_of(*KNOWS)), ("not", any_of(*KNOWS))]
TOLD = [kripke.text_of(CLUES[0]), *["count(c0 knows, c1 knows, c2 knows) = 0"] * 2]

checks = Checks()


def left_by(count):
    return kripke.announced([(clue, True) for clue in CLUES[:count]], WORLDS, SEES)


def names_who_knows(reason, world, left):
    said = re.match(r"In this world, (.*?) (would|could not) have known", reason)
    people = re.findall(r"c\d", said[1])
    return all(kripke.truth(("knows", who), world, left, SEES) == (said[2] == "would") for who in people)


@checks.of("knowledge-near-miss")
def _(now, n, reason):
    holds = kripke.truth(now.claim, now.world, [], SEES)
    alike = [world for world in WORLDS if kripke.truth(now.claim, world, [], SEES) == holds]
    fell_last = now.world in left_by(n - 1) and not any(world in left_by(n) for world in alike)
    is_explained = n == 1 or names_who_knows(reason, now.world, left_by(n - 1))
    return fell_last and is_explained and now.line.startswith(f"It would be {str(holds).lower()}")


@checks.of("knowledge-possible", "knowledge-instance")
def _(now, reason):
    return now.world in left_by(now.count) and names_who_knows(reason, now.world, left_by(now.count))


def test_each_case_that_is_shown_is_as_its_line_says():
    claims = [any_of(*MUDDY), ("and", *MUDDY[:2]), ("not", MUDDY[2]), KNOWS[0], ("not", KNOWS[1])]
    for count, claim, answer in product((1, 2, 3), claims, OPTIONS):
        scene = KnowledgeScene(kripke.after(START, TOLD[:count]))
        for card, line in Follows(kripke.text_of(claim)).judge(scene, (answer,)).figure.shown:
            if line.findings[0].name in checks.by_name:
                checks.hear(SimpleNamespace(count=count, claim=claim, world=card.cells, line=line), line)
    assert checks.unheard == []
