"""What a student does with rules of their own: makes them, tests cards, and announces one."""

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
from ikyd.inference.induction.twins import are_twins, difference
from ikyd.rules.cards import Card, Value
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.scenes.rule_scene import RuleScene

MOST_RULES, MOST_ACTS = 6, 150
# What a student may expect of a test. These, "add", "drop" and "announce" are part of the store's format.
EXPECTATIONS = {"yes": _("Yes"), "no": _("No"), "unsure": _("Not sure")}


class Act(NamedTuple):
    """One thing that the student did, and how things stood just before."""

    kind: str
    before: "Inquiry"
    rule: Rule | None = None
    card: Card | None = None


def refuting(rule: Rule, seen: Hypotheses) -> Clue | None:
    return next((clue for clue in seen.clues if says_of(rule, clue) == (not clue.fits)), None)


@lru_cache(maxsize=32)
def features(deck: Deck) -> list[str]:
    """Its columns, without those that follow from another, as a playing card's color does from its suit."""
    names = [column.name for column in deck.columns]

    def follows(name: str, other: str) -> bool:
        values: dict[Value | None, Value | None] = {}
        is_settled = all(
            values.setdefault(one.cells[other], one.cells[name]) == one.cells[name] for one in deck
        )
        return is_settled and len(values) > len(deck.column(name).values)

    return [name for name in names if not any(follows(name, other) for other in names)]


def changes(card: Card, other: Card, names: list[str]) -> int:
    return sum(card.cells[name] != other.cells[name] for name in names)


def fewest_changes(card: Card, seen: Hypotheses) -> int | None:
    """From any card that has fitted. None if none has."""
    fitted = (clue.cards[0] for clue in seen.clues if clue.fits)
    return min((changes(card, other, features(seen.deck)) for other in fitted), default=None)


@dataclass(frozen=True, eq=False)
class Inquiry:
    scene: RuleScene
    # Those on the student's list now, standing or fallen.
    rules: tuple[Rule, ...] = ()
    acts: tuple[Act, ...] = ()
    is_solved: bool = False

    @remembered
    def own(self) -> Hypotheses:
        return Hypotheses.of(Space(self.scene.deck, self.rules)).told(self.scene.remaining.clues)

    @property
    def tests(self) -> list[Act]:
        return [act for act in self.acts if act.kind in EXPECTATIONS]

    @property
    def statements(self) -> list[Act]:
        return [act for act in self.acts if act.kind in ("add", "announce")]

    @property
    def announcements(self) -> list[Act]:
        return [act for act in self.acts if act.kind == "announce"]

    def rivals(self, rule: Rule) -> list[Rule]:
        """The student's other standing rules that a test could still tell from this one."""
        last = self.scene.remaining.last
        return [other for other in self.own if (apart := difference(rule, other, last)) and apart.is_opposite]

    def after(self, written: str) -> "Inquiry":
        """`written` is an act as the log has it, such as "add:color = pink" or "no:blue cat 2"."""
        (kind, _colon, text), deck = written.partition(":"), self.scene.deck
        if self.is_solved:
            raise IllegalMove(_("You have found it already."))
        if kind in EXPECTATIONS:
            card = deck.card(text)
            return replace(self, scene=self.scene.tested(card), acts=(*self.acts, Act(kind, self, card=card)))
        rule = deck.rule(text)
        done = replace(self, acts=(*self.acts, Act(kind, self, rule)))
        if kind == "add":
            return replace(done, rules=self._with(rule))
        if kind not in ("drop", "announce") or rule not in self.rules:
            raise IllegalMove(_("Tap one of your rules first."))
        if kind == "drop":
            return replace(done, rules=tuple(other for other in self.rules if other != rule))
        scene = self._countered(rule)
        return replace(done, scene=scene, is_solved=refuting(rule, scene.remaining) is None)

    def _with(self, rule: Rule) -> tuple[Rule, ...]:
        last = self.scene.remaining.last
        if not any(rule.answers(before).yes for before in (rule.deck.cards if rule.looks_back else [None])):
            raise IllegalMove(_("No card at all fits that rule. Try another."))
        for other in self.rules:
            if are_twins(rule, other, last) and bool(refuting(rule, self.scene.remaining)) == (
                other not in self.own
            ):
                raise IllegalMove(_("You have a rule that says the same already."))
        if len(self.rules) < MOST_RULES:
            return (*self.rules, rule)
        if not (fallen := [other for other in self.rules if other not in self.own]):
            raise IllegalMove(_("Your list is full. Test a card, or drop a rule."))
        return (*(other for other in self.rules if other != fallen[0]), rule)

    def _countered(self, guess: Rule) -> RuleScene:
        """With a clue that refutes the guess, if any can. It is as like an earlier clue as can be."""
        scene = self.scene
        for _card_on_the_way in range(len(guess.deck)):
            apart = (
                None
                if refuting(guess, scene.remaining)
                else difference(scene.secret, guess, scene.remaining.last)
            )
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
    seen, deck = scene.remaining, guess.deck
    truth, guessed = scene.secret.answers(seen.last), guess.answers(seen.last)
    cards = [deck.cards[place] for place in members(truth.yes & guessed.no | truth.no & guessed.yes)]
    shown = [clue.cards[0] for clue in seen.clues if len(clue.cards) == 1][-12:]
    names = [column.name for column in deck.columns]
    return min(cards, key=lambda card: min((changes(card, other, names) for other in shown), default=0))
