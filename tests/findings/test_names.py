"""No finding can be added to the kit without a check of its own."""

import ast
import importlib
import pkgutil
from pathlib import Path

import pytest

import ikyd
import tests.findings
from ikyd.common.feedback import NOTHING, found, together
from tests.findings.checks import Checks


def calls_in_the_source(function):
    for path in Path(ikyd.__file__).parent.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if "ikyd.common.feedback" in text:
            nodes = ast.walk(ast.parse(text))
            yield from (
                one for one in nodes if isinstance(one, ast.Call) and ast.unparse(one.func) == function
            )


def checked_names():
    names = set()
    for module in pkgutil.walk_packages(tests.findings.__path__, "tests.findings."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Checks):
                names |= set(value.by_name)
    return names


def test_each_finding_has_a_check_and_each_check_a_finding():
    assert {ast.literal_eval(call.args[0]) for call in calls_in_the_source("found")} == checked_names()


def test_nothing_makes_feedback_without_a_finding():
    assert [ast.unparse(call) for call in calls_in_the_source("Feedback")] == []


def test_a_false_sentence_fails_and_so_does_one_with_no_finding():
    checks = Checks()
    checks.of("count")(lambda cards, n: len(cards) == n)
    line = together(found("count", "You tested {n} cards.", n=2), NOTHING)
    assert (line, checks.unheard) == ("You tested 2 cards.", ["count"])
    checks.hear(["cat", "goat"], line, NOTHING)
    assert checks.unheard == []
    with pytest.raises(AssertionError, match="is false of"):
        checks.hear(["cat"], line)
    with pytest.raises(AssertionError, match="comes from no finding"):
        checks.hear(["cat", "goat"], f"{line} Well done!")
