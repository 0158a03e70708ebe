"""An inquiry follows a student who makes rules of their own, tests cards, and announces one rule."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.remembered import remembered
from ikyd.common.translation import _
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.reasons import says_of
from ikyd.inference.induction.spaces import Space
from ikyd.inference.induction.twins import are_twins, can_refute, difference
from ikyd.rules.cards import Card, Value
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.rule_scene import RuleScene

MOST_RULES = 6
MOST_ACTS = 150
# What a student may expect of a test. These, "add", "drop" and "announce" are part of the store's format.
EXPECTATIONS = {"yes": _("Yes"), "no": _("No"), "unsure": _("Not sure")}


class Act(NamedTuple):
    """An act is one thing that the student did, with how things stood just before."""

    kind: str
    before: "Inquiry"
    rule: Rule | None = None
    card: Card | None = None


def refuting(rule: Rule, seen: Hypotheses) -> Clue | None:
    """Returns the first clue that goes against a rule, or None if no clue does."""
    return next((clue for clue in seen.clues if says_of(rule, clue) == (not clue.fits)), None)


@lru_cache(maxsize=32)
def features(deck: Deck) -> list[str]:
    """Returns the names of a deck's columns, without those that follow from another column.

    A playing card's color, for example, follows from its suit.
    """
    names = [column.name for column in deck.columns]

    def follows(name: str, other: str) -> bool:
        values: dict[Value | None, Value | None] = {}
        for card in deck:
            if values.setdefault(card.cells[other], card.cells[name]) != card.cells[name]:
                return False
        return len(values) > len(set(values.values()))

    return [name for name in names if not any(follows(name, other) for other in names)]


def changes(card: Card, other: Card, names: list[str]) -> int:
    """Returns in how many of the named columns two cards differ."""
    return sum(card.cells[name] != other.cells[name] for name in names)


def fewest_changes(card: Card, seen: Hypotheses) -> int | None:
    """Returns in how many features a card differs from the nearest that has fitted, or None if none has."""
    fitted = (clue.cards[0] for clue in seen.clues if clue.fits)
    return min((changes(card, other, features(seen.deck)) for other in fitted), default=None)


@dataclass(frozen=True, eq=False)
class Inquiry:
    """An inquiry is where a student's acts have led. It is immutable, and `after` gives the next one."""

    scene: RuleScene
    # The rules on the student's list now, standing or fallen.
    rules: tuple[Rule, ...] = ()
    acts: tuple[Act, ...] = ()
    is_solved: bool = False

    @remembered
    def own(self) -> Hypotheses:
        """Returns the student's own rules, after all the clues so far."""
        return Hypotheses.of(Space(self.scene.deck, self.rules)).told(self.scene.remaining.clues)

    @property
    def tests(self) -> list[Act]:
        return [act for act in self.acts if act.kind in EXPECTATIONS]

    @property
    def statements(self) -> list[Act]:
        """Returns the acts in which the student added or announced a rule."""
        return [act for act in self.acts if act.kind in ("add", "announce")]

    @property
    def announcements(self) -> list[Act]:
        return [act for act in self.acts if act.kind == "announce"]

    def rivals(self, rule: Rule) -> list[Rule]:
        """Returns the student's other standing rules that a test could still tell from this one."""
        last = self.scene.remaining.last
        return [other for other in self.own if can_refute(rule, other, last)]

    def after(self, written: str) -> "Inquiry":
        """Returns the inquiry after one more act, which is `written` as the log has it.

        Examples are "add:color = pink" and "no:blue cat 2".
        """
        kind, _colon, text = written.partition(":")
        deck = self.scene.deck
        if self.is_solved:
            raise IllegalMove(_("You have found it already."))
        if kind in EXPECTATIONS:
            card = deck.card(text)
            return replace(self, scene=self.scene.tested(card), acts=(*self.acts, Act(kind, self, card=card)))
        rule = deck.rule(text)
        recorded = replace(self, acts=(*self.acts, Act(kind, self, rule)))
        if kind == "add":
            return replace(recorded, rules=self._with(rule))
        if kind not in ("drop", "announce") or rule not in self.rules:
            raise IllegalMove(_("Tap one of your rules first."))
        if kind == "drop":
            return replace(recorded, rules=tuple(other for other in self.rules if other != rule))
        scene = self._countered(rule)
        return replace(recorded, scene=scene, is_solved=refuting(rule, scene.remaining) is None)

    def _with(self, rule: Rule) -> tuple[Rule, ...]:
        """Returns the student's list with a new rule. A full list loses its first fallen rule."""
        seen = self.scene.remaining
        previous_cards = rule.deck.cards if rule.looks_back else [None]
        is_empty = not any(rule.answers(previous).yes for previous in previous_cards)
        if is_empty and not rule.reads_other_letters:
            raise IllegalMove(_("No card at all fits that rule. Try another."))
        for other in self.rules:
            if are_twins(rule, other, seen.last):
                # Twins agree from here on, but an earlier clue may have told them apart.
                is_standing = refuting(rule, seen) is None
                if is_standing == (other in self.own):
                    raise IllegalMove(_("You have a rule that says the same already."))
        if len(self.rules) < MOST_RULES:
            return (*self.rules, rule)
        fallen = [other for other in self.rules if other not in self.own]
        if not fallen:
            raise IllegalMove(_("Your list is full. Test a card, or tap one of your rules to drop it."))
        return (*(other for other in self.rules if other != fallen[0]), rule)

    def _countered(self, guess: Rule) -> RuleScene:
        """Returns the scene with a clue that refutes the guess, if there is none yet and any card can.

        The new clue is as like an earlier one as can be. Where order matters, other cards may lead up to it.
        """
        scene = self.scene
        for _card_on_the_way in range(len(guess.deck)):
            if refuting(guess, scene.remaining):
                break
            apart = difference(scene.secret, guess, scene.remaining.last)
            if apart is None or not apart.is_opposite:
                break
            scene = scene.tested(apart.first or nearest_counterexample(scene, guess))
        return scene


@lru_cache(maxsize=1024)
def inquiry_after(scene: RuleScene, acts: tuple[str, ...]) -> Inquiry:
    """Returns where the acts lead. It remembers, so that each new act is the only one to be worked out."""
    if len(acts) > MOST_ACTS:
        raise IllegalMove(_("That is all that you can do here."))
    return inquiry_after(scene, acts[:-1]).after(acts[-1]) if acts else Inquiry(scene)


def nearest_counterexample(scene: RuleScene, guess: Rule) -> Card:
    """Returns the card most like a recent clue, of those on which the guess and the secret disagree."""
    seen = scene.remaining
    deck = guess.deck
    truth = scene.secret.answers(seen.last)
    guessed = guess.answers(seen.last)
    disputed = (truth.yes & guessed.no) | (truth.no & guessed.yes)
    recent = [clue.cards[0] for clue in seen.clues if len(clue.cards) == 1][-12:]
    names = [column.name for column in deck.columns]

    def distance(card: Card) -> int:
        return min((changes(card, other, names) for other in recent), default=0)

    return min((deck.cards[place] for place in members(disputed)), key=distance)
