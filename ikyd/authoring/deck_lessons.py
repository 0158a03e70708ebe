"""This module plans the list of a lesson that starts from a deck, as the maker plans it."""

from numbers import Integral
from typing import Any

from ikyd.authoring.rule_writer import RuleLessonWriter
from ikyd.common.errors import IkydError, within
from ikyd.common.translation import _, quoted
from ikyd.files.decks import source_of
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.maker.blueprint import band_for, blueprint
from ikyd.maker.plain_rules import best_secrets
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule


def with_the_secret(start: Hypotheses, given: Any) -> Hypotheses:
    """Returns a table's proposed rule cards with the author's secret in place of its twin among them.

    Any other list is returned as it is, and so is that of a table that is read literally.
    """
    deck, space = start.deck, start.space
    reading = source_of(deck).form.read
    if (
        not isinstance(given, str | Rule)
        or start.clues
        or not is_proposed(start)
        or (reading and reading.literal)
    ):
        return start
    with within(quoted("secret")):
        secret = deck.rule(given)
    place = space.find(secret)
    if place is None or space.rules[place] == secret:
        return start
    return Hypotheses.of(Space(deck, [secret if at == place else rule for at, rule in enumerate(deck.rules)]))


def is_proposed(start: Hypotheses) -> bool:
    """Says whether the rules are just those that were proposed for a table, each with the same weight."""
    space = start.space
    if space.is_generated or not source_of(start.deck).has_proposed_rules:
        return False
    is_whole = [*space.rules] == [*start.deck.rules]
    return is_whole and len({space.weight(1 << place) for place in range(len(space.rules))}) == 1


def planned_writer(deck: Deck, settings: dict[str, Any], rivals: object) -> RuleLessonWriter:
    """Returns a writer whose list is the secret and its rivals. It puts the secret into the settings."""
    if not deck.rules:
        raise IkydError(
            _("A lesson needs rule cards, but the deck {name} has none.").format(name=quoted(deck.name))
        )
    if isinstance(rivals, bool) or not isinstance(rivals, Integral | None):
        raise IkydError(_("“rivals” must be a whole number, not {value}.").format(value=quoted(repr(rivals))))
    match settings.get("ages"):
        case [Integral() as youngest, _oldest]:
            band = band_for(int(youngest))
        case _:  # Any mistake in the ages is reported when the lesson is checked.
            band = "7-10"
    given = settings.get("secret")
    with within(quoted("secret")):
        secret = best_secrets(deck)[0] if given is None else deck.rule(given)
    draft = blueprint(secret, band, None if rivals is None else int(rivals))
    settings["secret"] = secret
    return RuleLessonWriter(Hypotheses.of(Space(deck, draft.rules)), is_planned=True)
