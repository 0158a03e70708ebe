"""In induction the secret is a rule, and the scene plays the Rule Keeper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from ikyd.common.errors import IkydError, IllegalMove, within
from ikyd.common.feedback import NOTHING, found, together
from ikyd.common.translation import _, ngettext, quoted
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import RulePanel, rule_panel
from ikyd.inference.induction.spaces import Space
from ikyd.inference.induction.twin_groups import twin_groups
from ikyd.inference.panel import Note
from ikyd.rules.cards import Card
from ikyd.rules.rule import GivenRule, Rule
from ikyd.teaching.scenes.rule_blanks import rule_blanks
from ikyd.teaching.scenes.scene import Blanks, Scene, SecretScene, Solved


@dataclass(frozen=True)
class RuleScene(SecretScene):
    """This is the scene of a puzzle in induction, where what remains is the rules that fit every clue."""

    remaining: Hypotheses
    # Whether an earlier step has shown the secret. If so, no step may say that nobody can tell.
    is_revealed: bool = False

    @classmethod
    def opening(cls, space: Space, written: GivenRule, *, is_listed: bool) -> Self:
        """Returns a puzzle with no clue yet, if the secret is on or off the list as its author says."""
        with within("“secret”"):
            secret = space.deck.rule(written)
            place = space.find(secret)
            if place is None and is_listed:
                cause = _(
                    "{text} is not among the lesson's rules. Add it to them, or if you mean that, "
                    "write: {line}"
                )
                raise IkydError(cause.format(text=quoted(secret.as_given), line="secret_is_listed = false"))
            if place is not None and not is_listed:
                cause = _("{text} is among the lesson's rules, so remove the line: {line}")
                raise IkydError(cause.format(text=quoted(secret.as_given), line="secret_is_listed = false"))
        return cls(secret if place is None else space.rules[place], Hypotheses.of(space))

    @property
    def previous_card(self) -> Card | None:
        return self.remaining.last

    def verdict(self, card: Card) -> bool | None:
        """Returns what the Keeper would say of a card played next, or None if the deck can't say."""
        return self.secret.verdict(card, self.remaining.last)

    def earlier_verdict(self, card: Card) -> bool | None:
        """Returns what the Keeper has said of this very play, or None if it is not among the clues."""
        seen = self.remaining
        order_matters = seen.space.looks_back or self.secret.looks_back
        for clue in seen.clues:
            if clue.cards == (card,) and (clue.previous == seen.last or not order_matters):
                return clue.fits
        return None

    def revealed(self) -> Self:
        return replace(self, is_revealed=True)

    def lagging_panel(self, among: int | None) -> RulePanel:
        return rule_panel(self.remaining, is_lagging=True)

    def tested(self, card: Card) -> Self:
        """Returns the scene after the Keeper has judged a card."""
        fits = self.verdict(card)
        if fits is None:
            cause = _("The Rule Keeper can’t say whether {card} fits: the deck doesn’t know enough about it.")
            raise IllegalMove(cause.format(card=quoted(card.name)))
        return self.leaving(self.remaining.yes(card) if fits else self.remaining.no(card))

    def ran(self, cards: tuple[Card, ...]) -> Self:
        """Returns the scene after a run: a yes for each card, or else one clue that some card failed."""
        scene = self
        for card in cards:
            scene = scene.tested(card)
            if not scene.remaining.clues[-1].fits:
                return self.leaving(self.remaining.failed_run(*cards))
        return scene

    def with_secret(self, secret: GivenRule, *, is_listed: bool) -> Self:
        scene = self.opening(self.remaining.space, secret, is_listed=is_listed)
        return replace(scene, own_spaces=self.own_spaces)

    @classmethod
    def refusal(cls, step: str) -> str:
        cause = _("{step} is about a secret rule, but this puzzle’s secret is a card.")
        return cause.format(step=quoted(step))

    def introduction(self, last: Scene) -> tuple[str, str]:
        reminder = ""
        if isinstance(last, SecretScene):
            reminder = _("The last secret was “{rule}”.").format(rule=last.secret.label)
        return _("There is a **new secret rule**."), reminder

    def blanks(self, latest: Self, *, is_strict: bool) -> Blanks:
        about_rules = rule_blanks(self.remaining, latest.remaining, latest.secret, is_strict=is_strict)
        return super().blanks(latest, is_strict=is_strict) | about_rules

    def solved(self) -> Solved:
        seen = self.remaining
        rules = seen.space.rules
        text = ngettext("{n} clue.", "{n} clues.", self.clue_count)
        clues = found("solved-clues", text, n=self.clue_count)
        text = ngettext("{n} of {total} rules was left.", "{n} of {total} rules were left.", len(seen))
        left = found("solved-rules-left", text, n=len(seen), total=len(rules))
        twins = unlisted = NOTHING
        if len(seen) > 1 and len(twin_groups(seen)) == 1:
            twins = found("solved-twins", _("They are twins: no new clue can tell them apart."))
        if self.secret not in rules:
            unlisted = found("solved-unlisted", _("The secret was not on the list!"))
        return Solved(self.secret, together(clues, left, twins, unlisted))

    def secret_notes(self) -> dict[int, Note]:
        note = Note("secret", found("note-secret", _("The secret")))
        return {place: note for place, rule in enumerate(self.remaining.space.rules) if rule == self.secret}

    @property
    def secret_in_words(self) -> str:
        return str(self.secret)

    @property
    def standing(self) -> str:
        counts = self.remaining.counts
        return _("{left} of {total} rules left").format(left=counts[-1], total=counts[0])

    @property
    def listed_rules(self) -> Sequence[Rule]:
        space = self.remaining.space
        return () if space.is_generated else space.rules

    def secret_flaw(self, written: GivenRule) -> str:
        if self.remaining.space.is_generated:
            return ""
        rule = self.deck.rule(written)
        if rule == self.secret:
            return ""
        text = _(
            "The secret {rule} is shown as its twin on the list, {twin}. To keep yours, put it on the list."
        )
        return text.format(rule=quoted(rule.label), twin=quoted(self.secret.label))

    def rules_to_letter(self, most: int) -> Sequence[Rule]:
        return tuple(self.remaining) if self.remaining.count <= most else ()
