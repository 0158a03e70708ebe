"""These are the {{blanks}} that a lesson's prose has only where the secret is a rule."""

from collections.abc import Iterable
from functools import partial

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, and_list, quoted
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.blanks import percent
from ikyd.teaching.scenes.scene import MOST_NAMED, Blanks


def rule_blanks(seen: Hypotheses, latest: Hypotheses, secret: Rule, *, is_strict: bool) -> Blanks:
    """Returns blanks whose counts are those of `seen`. Their verdicts are those of `latest`."""
    deck = seen.deck
    return {
        "clues": lambda _none: len(latest.clues),
        "survivors": lambda _none: _names(seen),
        "most specific": lambda _none: _names(seen.most_specific() if seen.alive else ()),
        "most general": lambda _none: _names(seen.most_general() if seen.alive else ()),
        "verdict": partial(_verdict, latest, secret),
        "yes": lambda card: split(seen, deck.card(card)).yes.bit_count(),
        "no": lambda card: split(seen, deck.card(card)).no.bit_count(),
        "size": lambda rule: deck.rule(rule).answers(seen.last).yes.bit_count(),
        "possible": partial(_claimed, seen, is_possible=True, is_strict=is_strict),
        "fallen": partial(_claimed, seen, is_possible=False, is_strict=is_strict),
        "strong": partial(_chance, seen, "strong"),
        "weak": partial(_chance, seen, "weak"),
    }


def _names(rules: Iterable[Rule]) -> str:
    labels = [quoted(rule.label, 120) for rule in rules]
    if len(labels) > MOST_NAMED:
        labels = [*labels[:MOST_NAMED], _("{n} more").format(n=len(labels) - MOST_NAMED)]
    return and_list(labels) or _("no rule")


def _verdict(seen: Hypotheses, secret: Rule, name: str) -> str:
    """Returns the Keeper's verdict on a card, or with no name the verdict of the latest clue."""
    card = seen.deck.card(name) if name else None
    verdicts = [clue.fits for clue in seen.clues if card is None or clue.cards == (card,)]
    fits: bool | None = None
    if verdicts:
        fits = verdicts[-1]
    elif card:
        fits = secret.verdict(card, seen.last)
    if fits is None:
        raise IkydError(_("the Rule Keeper has no verdict to give here."))
    return _("fits") if fits else _("does not fit")


def _claimed(seen: Hypotheses, text: str, *, is_possible: bool, is_strict: bool) -> str:
    """Returns the name of a rule that the prose claims to be possible, or to have fallen.

    A student's own tests may undo the claim, so it is proved only if `is_strict`, on the key's path.
    """
    rule = seen.space.as_listed(seen.deck.rule(text))
    if is_strict and is_possible != (seen.why_not(rule) is None):
        cause = _("{rule} is crossed out by then.") if is_possible else _("{rule} is still possible then.")
        raise IkydError(cause.format(rule=quoted(rule.label)))
    return quoted(rule.label)


def _chance(seen: Hypotheses, sampling: str, text: str) -> str:
    from ikyd.inference.induction.belief import posterior

    return percent(posterior(seen, sampling, 0)[seen.space.place(text)])
