"""This module lists the cards, rules and statements to choose from at one point of a puzzle."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations

from ikyd.common.translation import _, ngettext
from ikyd.inference.deduction.grids.grid_rule import grid_rule_of
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.cards import Card
from ikyd.rules.grids.binding import box_test
from ikyd.rules.rule import Rule
from ikyd.rules.simple_tests import simple_tests
from ikyd.teaching.scenes.clue_choice import possible_clues
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import Scene
from ikyd.teaching.scenes.suspect_scene import SuspectScene
from ikyd.teaching.scenes.told_scene import ToldScene

# No menu is longer than this. Whatever it lacks can be typed.
MOST_LISTED = 120


def clue_labels(scene: RuleScene) -> dict[str, str]:
    """Returns what each card would do as the next clue, by the card's name.

    The cards that remove the fewest rules come first, but those that remove none come last. A large deck
    offers one card for each effect.
    """
    remaining = scene.remaining
    cards: Sequence[Card] = remaining.deck.cards
    if len(remaining.deck) > MOST_LISTED:
        cards = [clue.card for clue in possible_clues(scene)]
    labels: dict[str, str] = {}
    removed: dict[str, int] = {}
    for card in cards[:MOST_LISTED]:
        fits = scene.verdict(card)
        if fits is None:
            continue
        n = len(remaining) - len(scene.tested(card).remaining)
        verdict = _("fits") if fits else _("does not fit")
        effect = ngettext("removes {n} rule", "removes {n} rules", n).format(n=n)
        labels[card.name] = f"{card.name}: {verdict}, {effect}"
        removed[card.name] = n
    in_order = sorted(labels, key=lambda name: (removed[name] == 0, removed[name]))
    return {name: labels[name] for name in in_order}


def listed_rules(scene: RuleScene) -> list[Rule]:
    """Returns the first rules of the puzzle's list, whether or not they are left."""
    return [*islice(scene.remaining.space.rules, MOST_LISTED)]


def deck_rules(scene: Scene) -> list[Rule]:
    """Returns rules about one card: the puzzle's own, then the deck's rule cards or else its simple tests."""
    deck = scene.deck
    rules = dict.fromkeys([*scene.listed_rules, *(deck.rules or simple_tests(deck))])
    return [rule for rule in rules if not rule.looks_back]


def statements(scene: ToldScene) -> Iterator[str]:
    """Yields simple statements that make sense in a puzzle of deduction, whether true or false."""
    left = scene.remaining
    if isinstance(left, TruthTable):
        letters = left.letters[:6]
        yield from letters
        yield from (f"¬{letter}" for letter in letters)
        for sign in "∨→∧":
            yield from (f"{one} {sign} {other}" for one, other in permutations(letters, 2))
    elif isinstance(left, TermArgument):
        # These are in the language that arguments are read in, and so are not translated.
        for quantity in ("some", "all", "no"):
            for subject, predicate in permutations(left.terms[:5], 2):
                yield f"{quantity} {subject.many} are {predicate.many}"
    elif isinstance(scene, GridScene):
        grid = scene.remaining.grid
        for box in grid.boxes:
            text = grid_rule_of(grid, box_test(grid, *box)).text
            yield from (text, text.replace(" = ", " != ", 1))
    elif isinstance(scene, SuspectScene):
        for sight in scene.remaining.sights:
            yield from (f"{sight.who} knows", f"not {sight.who} knows")
        rules = dict.fromkeys([*deck_rules(scene), *simple_tests(scene.deck)])
        yield from (rule.text for rule in rules)
