"""This module keeps a secret off a worksheet, which shows all the steps at once as no screen does."""

import re
from collections.abc import Sequence

from msgspec import structs

from ikyd.common.translation import _
from ikyd.inference.induction.rule_lookup import rules_meant
from ikyd.inference.induction.twins import mean_the_same
from ikyd.rules.human_language import language
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.blanks import BLANK, as_markdown
from ikyd.teaching.steps.step import Step, Task

# The blanks that say what is left of the list, which is what the questions before them asked.
_TELLING = ("secret", "survivors", "most specific", "most general")
# An argument has more. In a lesson on cards, a verdict is only a clue.
_TELLING_OF_AN_ARGUMENT = (*_TELLING, "verdict", "counterexample", "needed", "clash")
# The fields in which a step may have prose for the student.
_PROSE = ("text", "prompt", "starter")
_WRITING_LINE = "_" * 24


def veiled(step: Step, secrets: Sequence[Rule], *, has_premises: bool = False) -> Step:
    """Returns the step without the blanks that give answers away, and without any words for these secrets.

    A step that only tells gets a line to write on. One that asks can simply speak of "the secret".
    """
    line = as_markdown(_WRITING_LINE)
    instead = _("the secret") if isinstance(step, Task) else line
    telling = _TELLING_OF_AN_ARGUMENT if has_premises else _TELLING

    def veiled_blank(blank: re.Match[str]) -> str:
        if blank[1] not in telling:
            return blank[0]
        return instead if blank[1] == "secret" else line

    def veiled_prose(text: str) -> str:
        # Only the text between blanks is searched, since what is inside a blank is for the engine to read.
        parts = []
        end = 0
        for blank in BLANK.finditer(text):
            parts += [_without(text[end : blank.start()], secrets, instead), veiled_blank(blank)]
            end = blank.end()
        return "".join([*parts, _without(text[end:], secrets, instead)])

    written = {name: getattr(step, name, None) for name in _PROSE}
    return structs.replace(step, **{name: veiled_prose(text) for name, text in written.items() if text})


def _without(text: str, secrets: Sequence[Rule], instead: str) -> str:
    for secret in secrets:
        text = _without_one(text, secret, instead)
    return text


def _without_one(text: str, secret: Rule, instead: str) -> str:
    """Returns the text with `instead` for each name of the secret, and each quotation that may mean it."""

    def veiled_quotation(match: re.Match[str]) -> str:
        if any(mean_the_same(rule, secret) for rule in rules_meant(match[1], secret.deck, [secret]).rules):
            return instead
        return match[0]

    names = "|".join(re.escape(name) for name in (str(secret).rstrip("."), secret.label, secret.text))
    named = re.compile(rf"(?<!\w)[“\"]?(?:{names})[”\"]?(?!\w)", re.IGNORECASE)
    text = language().quotation.sub(veiled_quotation, text)
    return named.sub(lambda _match: instead, text)
