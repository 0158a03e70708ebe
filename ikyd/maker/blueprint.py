"""The lesson maker's engine: rivals that tempt, clues that teach, and steps to put round them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, quoted
from ikyd.inference.advice import Split, ranked
from ikyd.inference.hypotheses import Hypotheses
from ikyd.inference.spaces import Space
from ikyd.inference.twins import can_refute
from ikyd.rules.cards import NAME, Card
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function, cells
from ikyd.teaching.clue_choice import teaching_clues
from ikyd.teaching.scene import Scene

# Each age band's ages, and the number of rivals that suits it.
BANDS = {"7-10": ((7, 10), 5), "11-15": ((11, 15), 7), "16+": ((16, 99), 9)}
MOST_RIVALS = 11
# More lines than this can't be read on a card.
MOST_FACTS = 8
# In a larger deck, clues are sought among this many cards first.
_SOME_CARDS = 300


@dataclass(frozen=True)
class Given:
    """A clue, with the teacher's own prompt if they wrote one."""

    card: Card
    prompt: str = ""


@dataclass(frozen=True)
class Blueprint:
    """A lesson as the maker holds it."""

    secret: Rule
    rules: tuple[Rule, ...]
    clues: tuple[Given, ...]
    band: str
    title: str
    opening: str = ""
    closing_question: str = ""

    @property
    def deck(self) -> Deck:
        return self.secret.deck

    def scenes(self) -> list[Scene]:
        """The scene at the start, and after each clue."""
        start = Scene(self.secret, Hypotheses.of(Space(self.deck, self.rules)))
        return list(accumulate((clue.card for clue in self.clues), Scene.tested, initial=start))


def blueprint(secret: Rule, band: str, rivals: int | None = None) -> Blueprint:
    answers = secret.answers(secret.deck.cards[0] if secret.looks_back else None)
    if not secret.looks_back and not (answers.yes and answers.no):
        cause = _("A secret needs some cards that fit and some that don’t, unlike {rule}.")
        raise IkydError(cause.format(rule=quoted(secret.label)))
    chosen = tempting(secret, BANDS[band][1] if rivals is None else rivals, is_for_young=band == "7-10")
    # In the order of their names, which says nothing of which is the secret.
    rules = tuple(sorted([secret, *chosen], key=lambda rule: (len(rule.label) > 30, rule.label)))
    draft = Blueprint(secret, rules, (), band, _("A secret rule: {deck}").format(deck=secret.deck.name))
    return replace(draft, clues=tuple(map(Given, teaching_clues(draft.scenes()[0]))))


def _overlap(one: Rule, other: Rule) -> float:
    """Of the cards that either takes, the share that both do."""
    before = one.deck.cards[0] if one.looks_back or other.looks_back else None
    a, b = one.answers(before).yes, other.answers(before).yes
    return (a & b).bit_count() / ((a | b).bit_count() or 1)


def tempting(secret: Rule, count: int, *, is_for_young: bool) -> list[Rule]:
    """Rule cards that take many of the secret's cards, so that they last, but that differ from each other."""
    if not 1 <= count <= MOST_RIVALS:
        cause = _("Choose from 1 to {most} rival rules, not {count}.")
        raise IkydError(cause.format(most=MOST_RIVALS, count=count))
    deck = secret.deck
    pool = [
        rule
        for rule in deck.rules
        if (secret.looks_back or not rule.looks_back) and can_refute(secret, rule, None)
    ]
    pool = [rule for rule in pool if is_on_subject(rule, secret)]
    facts = set(deck.unseen(secret))
    if any(card.face.lists_facts for card in deck.cards[:1]):  # The teacher has chosen what cards show.
        pool = [rule for rule in pool if facts.issuperset(deck.unseen(rule))] or pool
    if not pool:
        refusal = _("The deck has no other rule card on this subject that a clue could tell from the secret.")
        raise IkydError(f"{refusal} {_('Add one.')}")
    chosen: list[Rule] = []

    def appeal(rule: Rule) -> float:
        is_harder = (rule.difficulty or 0) > max(secret.difficulty or 0, 2)
        sameness = max((_overlap(rule, one) + (rule.family == one.family) / 4 for one in chosen), default=0)
        # Each fact makes the print on the cards smaller.
        crowding = max(0, len(facts.union(deck.unseen(rule))) - max(len(facts), 4 if is_for_young else 5))
        return _overlap(rule, secret) - sameness / 3 - is_harder * (0.5 if is_for_young else 0.15) - crowding

    while pool and len(chosen) < count:
        chosen.append(max(pool, key=appeal))
        facts.update(deck.unseen(chosen[-1]))
        pool = [
            rule
            for rule in pool
            if can_refute(chosen[-1], rule, None) and len(facts.union(deck.unseen(rule))) <= MOST_FACTS
        ]
    return chosen


def is_of_spelling(rule: Rule) -> bool:
    return any(cell.column == NAME for cell in cells(rule.formula)) and not isinstance(rule.formula, Function)


def is_on_subject(rule: Rule, secret: Rule | None = None) -> bool:
    """Spelling goes with spelling and facts with facts, and nothing goes with an id or a date."""
    asked = {cell.column for cell in cells(secret.formula)} if secret else set()
    read = [rule.deck.column(cell.column) for cell in cells(rule.formula)]
    is_of_facts = bool(secret and asked - {NAME})
    if secret and is_of_spelling(secret):
        return is_of_spelling(rule) or is_of_facts
    return not is_of_spelling(rule) and not any(one.is_bookkeeping and one.name not in asked for one in read)


def undecided_card(scene: Scene, avoid: Sequence[Card]) -> Card | None:
    """A card on which the rules that are left disagree."""
    cards = [card for card in scene.seen.deck.cards[:_SOME_CARDS] if card not in avoid]
    best: Split | None = next(iter(ranked(scene.seen, cards)), None)
    return best.card if best and best.yes and best.no else None


def next_secrets(draft: Blueprint) -> list[Rule]:
    """For the closing puzzle: the easiest rivals first, and of those the least like the first secret."""
    fair = [
        rule
        for rule in draft.rules
        if rule != draft.secret and not rule.looks_back and rule.answers(None).yes and rule.answers(None).no
    ]
    return sorted(fair, key=lambda rule: (rule.difficulty or 0, _overlap(rule, draft.secret)))
