"""This module plans a lesson around a secret, with rivals that tempt and clues that teach."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from ikyd.common.translation import _
from ikyd.inference.induction.advice import Split, ranked
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.spaces import Space
from ikyd.maker.plain_rules import are_opposites, drawback, is_arbitrary
from ikyd.rules.cards import Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.teaching.puzzles.rivals import among_rivals, overlap
from ikyd.teaching.scenes.clue_choice import teaching_clues
from ikyd.teaching.scenes.rule_scene import RuleScene

# Each age band's ages, and the number of rivals that suits it.
BANDS = {"7-10": ((7, 10), 5), "11-15": ((11, 15), 7), "16+": ((16, 99), 9)}
# In a larger deck, an undecided card is sought among only this many.
_SOME_CARDS = 300


@dataclass(frozen=True)
class Given:
    """This is a card that is given as a clue, with the teacher's own prompt if they wrote one."""

    card: Card
    prompt: str = ""


@dataclass(frozen=True)
class Blueprint:
    """A blueprint is the plan of a lesson, from which its steps are drafted."""

    secret: Rule
    rules: tuple[Rule, ...]
    clues: tuple[Given, ...]
    band: str
    title: str
    opening: str = ""
    closing_question: str = ""
    # Steps on an author's own list are drafted anew at each run, and its students' work is known by them.
    is_authors_list: bool = False

    @property
    def deck(self) -> Deck:
        return self.secret.deck

    def scenes(self) -> list[RuleScene]:
        """Returns the scene at the start, and after each clue."""
        start = RuleScene(self.secret, Hypotheses.of(Space(self.deck, self.rules)))
        return list(accumulate((clue.card for clue in self.clues), RuleScene.tested, initial=start))


def band_for(youngest: int) -> str:
    """Returns the age band of a student of this age."""
    return next((band for band, ((_from, to), _rivals) in BANDS.items() if youngest <= to), [*BANDS][-1])


def blueprint(secret: Rule, band: str, rivals: int | None = None) -> Blueprint:
    """Returns a plan with rivals and clues for the secret. Without `rivals`, the band says how many."""
    if rivals is None:
        _ages, rivals = BANDS[band]
    rules = among_rivals(secret, rivals, is_for_young=band == "7-10", drawback=drawback)
    draft = Blueprint(secret, rules, (), band, _("A secret rule: {deck}").format(deck=secret.deck.name))
    return replace(draft, clues=tuple(map(Given, teaching_clues(draft.scenes()[0]))))


def undecided_card(scene: RuleScene, avoid: Sequence[Card]) -> Card | None:
    """Returns a card on which the rules that are left disagree, if it finds one that is not in `avoid`."""
    cards = [card for card in scene.deck.cards[:_SOME_CARDS] if card not in avoid]
    best: Split | None = next(iter(ranked(scene.remaining, cards)), None)
    return best.card if best and best.yes and best.no else None


def next_secrets(draft: Blueprint) -> list[Rule]:
    """Returns the rivals that could be the closing puzzle's secret.

    The easiest come first, and among equally easy ones, those that are least like the first secret.
    """
    fair = [
        rule
        for rule in draft.rules
        if rule != draft.secret and not rule.looks_back and rule.answers(None).yes and rule.answers(None).no
    ]
    fair.sort(key=lambda rule: (rule.difficulty or 0, overlap(rule, draft.secret)))
    if not draft.is_authors_list:
        # The first secret's opposite would only be the same puzzle again.
        fair.sort(key=lambda rule: (is_arbitrary(rule), are_opposites(rule, draft.secret)))
    return fair
