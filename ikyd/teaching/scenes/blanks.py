"""Fills the {{blanks}} in a lesson's prose from the engine, so that the prose can't disagree with the
clues."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, listed, quoted
from ikyd.inference.deduction.suspects import Suspects
from ikyd.inference.induction.advice import split
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.scene import Scene

BLANK = re.compile(r"\{\{\s*([a-z ]+?)\s*(?::\s*([^{}]*?)\s*)?\}\}")
_MOST_NAMED = 8


class _Facts:
    """The counts are those of `scene`. The verdicts are those of `latest`, which may have a clue more."""

    def __init__(self, scene: Scene, latest: Scene, *, is_strict: bool) -> None:
        self.seen, self.latest, self._is_strict = scene.seen, latest, is_strict

    def rule(self, text: str) -> Rule:
        return self.seen.space.as_listed(self.seen.deck.rule(text))

    def verdict(self, name: str) -> str:
        card = self.seen.deck.card(name) if name else None
        given = [clue.fits for clue in self.latest.seen.clues if card is None or clue.cards == (card,)]
        fits = given[-1] if given else self.latest.verdict(card) if card else None
        if fits is None:
            raise IkydError(_("the Rule Keeper has no verdict to give here."))
        return _("fits") if fits else _("does not fit")

    def votes(self, name: str, *, yes: bool) -> int:
        votes = split(self.seen, self.seen.deck.card(name))
        return (votes.yes if yes else votes.no).bit_count()

    def says(self, question: str) -> str:
        text, _at, name = question.rpartition("@")
        fits = self.rule(text).fits(name.strip(), self.seen.last)
        return _("can’t say") if fits is None else _("says yes") if fits else _("says no")

    def claimed(self, text: str, *, is_possible: bool) -> str:
        """A student's own tests may have made it untrue, so it is proved only on the key's path."""
        rule = self.rule(text)
        if self._is_strict and (self.seen.why_not(rule) is None) != is_possible:
            cause = (
                _("{rule} is crossed out by then.") if is_possible else _("{rule} is still possible then.")
            )
            raise IkydError(cause.format(rule=quoted(rule.label)))
        return quoted(rule.label)

    def chance(self, text: str, sampling: str) -> str:
        from ikyd.inference.induction.belief import posterior

        return percent(posterior(self.seen, sampling, 0)[self.seen.space.place(text)])


def percent(share: float) -> str:
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return _("under 1%") if share < 0.5 else _("over 99%")
    return f"{share:.0%}"


def as_markdown(text: str) -> str:
    return re.sub(r"([\\*_`])", r"\\\1", text)


def _names(rules: Iterable[Rule]) -> str:
    labels = [quoted(rule.label, 120) for rule in rules]
    more = [_("{n} more").format(n=len(labels) - _MOST_NAMED)] if labels[_MOST_NAMED:] else []
    return listed([*labels[:_MOST_NAMED], *more], _("and")) or _("no rule")


BLANKS: dict[str, Callable[[_Facts, str], object]] = {
    "total": lambda facts, _none: len(facts.seen.space.rules),
    "left": lambda facts, _none: len(facts.seen),
    "gone": lambda facts, _none: len(facts.seen.space.rules) - len(facts.seen),
    "clues": lambda facts, _none: len(facts.latest.seen.clues),
    "cards": lambda facts, _none: len(facts.seen.deck),
    "survivors": lambda facts, _none: _names(facts.seen),
    "most specific": lambda facts, _none: _names(facts.seen.most_specific() if facts.seen.alive else ()),
    "most general": lambda facts, _none: _names(facts.seen.most_general() if facts.seen.alive else ()),
    "secret": lambda facts, _none: quoted(facts.latest.secret.label),
    "verdict": _Facts.verdict,
    "yes": lambda facts, card: facts.votes(card, yes=True),
    "no": lambda facts, card: facts.votes(card, yes=False),
    "says": _Facts.says,
    "size": lambda facts, rule: facts.rule(rule).answers(facts.seen.last).yes.bit_count(),
    "possible": lambda facts, rule: facts.claimed(rule, is_possible=True),
    "fallen": lambda facts, rule: facts.claimed(rule, is_possible=False),
    "strong": lambda facts, rule: facts.chance(rule, "strong"),
    "weak": lambda facts, rule: facts.chance(rule, "weak"),
}


# What they mean where the secret is a card.
_OF_SUSPECTS: dict[str, Callable[[Suspects, str], object]] = {
    "total": lambda left, _none: left.start.bit_count(),
    "left": lambda left, _none: len(left),
    "gone": lambda left, _none: left.start.bit_count() - len(left),
    "clues": lambda left, _none: len(left.clues),
    "survivors": lambda left, _none: listed(
        [card.name for card in islice(left, _MOST_NAMED)] + ["…"] * (len(left) > _MOST_NAMED), _("and")
    ),
    "size": lambda left, rule: len(left.told(rule)),
}


def filled(text: str, scene: Scene, latest: Scene | None = None, *, is_strict: bool = False) -> str:
    """A blank with an unknown name is left as it was typed."""
    facts = _Facts(scene, latest or scene, is_strict=is_strict)

    def fill(blank: re.Match[str]) -> str:
        if blank[1] not in BLANKS:
            return blank[0]
        try:
            with within(blank[0]):
                if scene.left is not None and blank[1] in _OF_SUSPECTS:
                    value = _OF_SUSPECTS[blank[1]](scene.left, blank[2] or "")
                else:
                    value = BLANKS[blank[1]](facts, blank[2] or "")
        except IkydError:
            if is_strict:
                raise
            value = "?"
        return f"{value:,}" if isinstance(value, int) else as_markdown(str(value))

    return BLANK.sub(fill, text) if "{{" in text else text
