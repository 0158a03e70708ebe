"""This module drafts a new step of any kind from the puzzle as it stands where the step will go.

A kind's drafter yields its best drafts first. Whoever asks tries each in turn, so a draft need not be sure to
play. A kind with no required settings needs no drafter.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, islice
from random import Random
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.explaining.leads import StepKind
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.inference.induction.advice import ranked
from ikyd.maker.steps.menus import MOST_LISTED, deck_rules, listed_rules, statements
from ikyd.rules.logic.form import ArgumentForm
from ikyd.rules.rule import Rule
from ikyd.teaching.puzzles.grids.setting import set_clues
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.clue_choice import first_clues, possible_clues
from ikyd.teaching.scenes.column_scene import ColumnScene
from ikyd.teaching.scenes.grid_scene import GridScene
from ikyd.teaching.scenes.knowledge_scene import KnowledgeScene
from ikyd.teaching.scenes.logic.argument_scene import ArgumentScene
from ikyd.teaching.scenes.logic.term_scene import TermScene
from ikyd.teaching.scenes.rule_scene import RuleScene
from ikyd.teaching.scenes.scene import AnyScene, Scene
from ikyd.teaching.scenes.suspect_scene import SuspectScene, only_fitting
from ikyd.teaching.scenes.told_scene import Member, ToldScene
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.choose_question import ChooseQuestion
from ikyd.teaching.steps.conjecture import Conjecture
from ikyd.teaching.steps.count import Count
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.follows import Follows
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.logic.counterexample import Counterexample
from ikyd.teaching.steps.logic.fill_table import FillTable
from ikyd.teaching.steps.logic.same_meaning import SameMeaning
from ikyd.teaching.steps.logic.shade import Shade
from ikyd.teaching.steps.logic.symbolize import Symbolize
from ikyd.teaching.steps.logic.valid import Valid
from ikyd.teaching.steps.multiple_choice import MultipleChoice
from ikyd.teaching.steps.place import PlaceInRings
from ikyd.teaching.steps.predict import Predict
from ikyd.teaching.steps.rule_out import RuleOut
from ikyd.teaching.steps.selection import Selection
from ikyd.teaching.steps.solve import Solve
from ikyd.teaching.steps.step import Step
from ikyd.teaching.steps.tell import NewSecret, Tell
from ikyd.teaching.steps.weigh import Weigh

_MOST_CLUES = 40
# The setter of puzzles is quick on a grid with up to this many worlds.
_SMALL_GRID = 20_000
_RAIN = {"p": _("It rains"), "q": _("The street is wet")}


class Spot(NamedTuple):
    """A spot is a place between steps. It has the scene there, and the one in which that puzzle ends."""

    scene: AnyScene
    ending: AnyScene
    # The secrets that the lesson has already, in words.
    secrets: frozenset[str] = frozenset()


def _fresh_cards(spot: Spot) -> list[str]:
    """Returns cards that are no clue in this puzzle. Those that split the rules best come first."""
    scene: RuleScene = spot.scene
    used = {card for clue in spot.ending.remaining.clues for card in clue.cards}
    judged = (card for card in scene.deck if scene.verdict(card) is not None)
    cards = sorted(ranked(scene.remaining, islice(judged, 4 * MOST_LISTED)), key=lambda one: one.card in used)
    return [one.card.name for one in cards]


def _dividing_rules(scene: RuleScene) -> list[Rule]:
    """Returns rules that take some cards and refuse others, and that don't give the secret away."""
    rules = (rule for rule in deck_rules(scene)[:MOST_LISTED] if rule != scene.secret)
    return [rule for rule in rules if rule.answers(None).yes and rule.answers(None).no]


def _crossing_pairs(scene: RuleScene) -> list[tuple[Rule, Rule]]:
    """Returns pairs of rules. Those that have a card in each of their four boxes come first."""

    def empty_boxes(pair: tuple[Rule, Rule]) -> int:
        return [row & column for row in pair[0].answers(None) for column in pair[1].answers(None)].count(0)

    return sorted(combinations(_dividing_rules(scene)[:12], 2), key=empty_boxes)


def _cross_outs(spot: Spot) -> Iterator[Step]:
    clues = sorted(possible_clues(spot.scene), key=lambda one: (not one.refutes, one.refutes.bit_count()))
    return (CrossOut(clue.card.name) for clue in clues)


def _choices_of_test(spot: Spot) -> Iterator[Step]:
    cards = _fresh_cards(spot)
    for at, best in enumerate(cards[:-1]):
        yield ChooseTest([*sorted({best, cards[(at + len(cards)) // 2], cards[-1]})])


def _placings(spot: Spot) -> Iterator[Step]:
    cards = _fresh_cards(spot)[:3]
    for one, other in _crossing_pairs(spot.scene)[:3]:
        yield from (PlaceInRings(card, [one.text, other.text]) for card in cards)
    yield from map(PlaceInRings, cards)


def _counts(spot: Spot) -> Iterator[Step]:
    for one, other in _crossing_pairs(spot.scene):
        yield Count(one.text, other.text, spot.scene.deck.rule(f"({one.text}) or ({other.text})").text)


def _weighings(spot: Spot) -> Iterator[Step]:
    left = [*islice(spot.scene.remaining, 3)]
    rules = left if len(left) > 1 else [*dict.fromkeys([*left, *listed_rules(spot.scene)])][:2]
    yield Weigh([rule.text for rule in rules])


def _conjectures(spot: Spot) -> Iterator[Step]:
    yield Conjecture([] if spot.scene.clue_count else [*first_clues(spot.scene)])


def _answer_of(spot: Spot) -> Member:
    """Returns a member that the puzzle's later clues leave, so that a new clue won't clash with them."""
    ending = spot.ending
    if isinstance(ending, CardScene | ColumnScene):
        return ending.solution
    if isinstance(ending, GridScene):
        return ending.remaining.example([ending.expected.condition] if ending.expected else [])
    return getattr(ending, "expected", None) or next(iter(ending.remaining))


def _open_statements(scene: ToldScene) -> Iterator[str]:
    """Yields statements that the clues have not settled. Among suspects, the most even come first."""
    left = scene.remaining
    if isinstance(scene, SuspectScene):
        kept = {}
        for text in islice(statements(scene), 2 * MOST_LISTED):
            with suppress(IkydError):
                kept[text] = left.told(text).count
        texts = [text for text, count in kept.items() if 0 < count < left.count]
        yield from sorted(texts, key=lambda text: abs(2 * kept[text] - left.count))
    elif isinstance(scene, ArgumentScene):
        yield from (text for text in statements(scene) if left.count and left.follows(text) is None)
    elif left.count > 1:
        yield from (text for text in statements(scene) if left.follows(text) is None)


def _true_clues(scene: ToldScene, answer: Member) -> Iterator[str]:
    """Yields clues that are true of the answer, and that remove something."""
    for text in _open_statements(scene):
        holds = scene.is_true_in(text, answer)
        if holds:
            yield text
        elif holds is not None and isinstance(scene, SuspectScene):
            yield scene.remaining.rule(f"not ({text})").text


def _rule_outs(spot: Spot) -> Iterator[Step]:
    scene: ToldScene = spot.scene
    if isinstance(scene, ArgumentScene):
        yield from map(RuleOut, _open_statements(scene))
        yield RuleOut("p → q")
        return
    answer = _answer_of(spot)
    yield from map(RuleOut, _true_clues(scene, answer))
    yield from (RuleOut(text) for text in statements(scene) if scene.is_true_in(text, answer))


def _claims(spot: Spot) -> Iterator[Step]:
    scene: ToldScene = spot.scene
    if scene.is_blank:
        yield Follows("q", suppose="p ∧ (p → q)")
    left = scene.remaining
    texts = [*islice(statements(scene), 24)]
    # The best claim takes several clues to settle, and the next best is one that they leave open.
    if left.count:
        yield from (Follows(text) for text in texts if len(left.because(text) or ()) > 1)
    yield from map(Follows, _open_statements(scene))
    yield from map(Follows, texts)


def _choices_of_question(spot: Spot) -> Iterator[Step]:
    texts = [
        *dict.fromkeys([*_open_statements(spot.scene)][:MOST_LISTED] or islice(statements(spot.scene), 3))
    ]
    for at, best in enumerate(texts[:-1]):
        yield ChooseQuestion([*sorted({best, texts[(at + len(texts)) // 2], texts[-1]})])


def _solvings(spot: Spot) -> Iterator[Step]:
    scene: ToldScene = spot.scene
    if type(scene) is GridScene and not spot.ending.clue_count and scene.remaining.count <= _SMALL_GRID:
        yield Solve([*set_clues(scene.remaining.grid, StepKind.SHARED, Random(len(spot.secrets)), 1)])
    answer = _answer_of(spot)
    told: list[str] = []
    while len(told) < _MOST_CLUES and (clue := next(_true_clues(scene, answer), "")):
        told.append(clue)
        scene = scene.told(clue)
    yield Solve([*told])


def _new_puzzles(spot: Spot) -> Iterator[Step]:
    scene = spot.scene
    if isinstance(scene, RuleScene):
        rules = [rule for rule in listed_rules(scene) if rule != scene.secret]
        rules.sort(key=lambda rule: (str(rule) in spot.secrets, not all(rule.answers(None)[:2])))
        yield from (NewSecret(rule.text) for rule in rules)
    elif isinstance(scene, CardScene):
        for card in scene.remaining.after(0):
            if only_fitting(card, scene.deck).label not in spot.secrets:
                yield NewSecret(card.name)
    elif isinstance(scene, ColumnScene):
        start = scene.remaining.after(0)
        for text in islice(statements(scene), 4):
            if not scene.is_true_in(text, scene.real):
                world = start.told(text).example()
                true = (one for one in statements(scene) if " = " in one and scene.is_true_in(one, world))
                yield NewSecret(
                    " and ".join(islice(true, start.grid.size * (len(start.grid.categories) - 1)))
                )
    elif isinstance(scene, GridScene | KnowledgeScene):
        yield NewSecret()
    else:
        yield NewSecret(argument=_an_argument(scene))


def _an_argument(scene: Scene) -> ArgumentForm:
    """Returns an argument of the same sort as the one on the table."""
    if isinstance(scene, TermScene):
        return _a_syllogism()
    return ArgumentForm(["p → q", "¬p"], "¬q", dict(_RAIN))


def _a_syllogism() -> ArgumentForm:
    return ArgumentForm(["all cats are pets", "some pets are swimmers"], "some cats are swimmers")


def _verdicts(kind: type[Valid | Counterexample]) -> Callable[[Spot], Iterator[Step]]:
    def drafts(spot: Spot) -> Iterator[Step]:
        scene = spot.scene
        if isinstance(scene, ArgumentScene) and not scene.shows_the_verdict(scene.remaining):
            yield kind()
            if scene.clue_count:
                yield from (kind(text) for text in islice(statements(scene), 1))
        yield kind(argument=_an_argument(scene))
        if isinstance(scene, ArgumentScene):
            yield kind()

    return drafts


def _letters(scene: Scene) -> tuple[str, str, dict[str, str]]:
    """Returns two letters and their English, which are the argument's if it has any."""
    table = scene.remaining
    if isinstance(table, TruthTable) and len(table.letters) > 1:
        one, other = table.letters[:2]
        return one, other, {letter: table.key[letter] for letter in (one, other) if letter in table.key}
    return "p", "q", dict(_RAIN)


def _tables(spot: Spot) -> Iterator[Step]:
    one, other, key = _letters(spot.scene)
    if not spot.scene.is_blank:
        yield FillTable()
    yield FillTable([f"{one} ∧ ¬{other}"], parts=True, letters=key)


def _same_meanings(spot: Spot) -> Iterator[Step]:
    one, other, key = _letters(spot.scene)
    yield SameMeaning(f"{one} → {other}", f"¬{other} → ¬{one}", letters=key)


def _symbolizings(spot: Spot) -> Iterator[Step]:
    one, other, key = _letters(spot.scene)
    if len(key) < 2:
        one, other, key = "p", "q", dict(_RAIN)
    formula = f"{one} → {other}"
    sentence = TruthTable((one, other), meanings=tuple(key.items())).in_english(formula)
    yield Symbolize(sentence, formula, letters=key)


def _multiple_choices(spot: Spot) -> Iterator[Step]:
    """Asks about the puzzle's way of reasoning, so that the answer stays right if its clues are changed."""
    if isinstance(spot.scene, RuleScene):
        prompt = _("A card fits, but one rule says no. What now?")
        options = [_("Keep that rule"), _("Cross that rule out"), _("Can’t tell yet")]
    elif spot.scene.has_premises:
        prompt = _("What shows that an argument is invalid?")
        options = [_("A false premise"), _("True premises with a false conclusion"), _("A false conclusion")]
    else:
        prompt = _("An answer fits every clue but one. Can it be right?")
        options = [_("Yes"), _("No"), _("Can’t tell yet")]
    yield MultipleChoice(prompt, options, options[1])


def _selections(spot: Spot) -> Iterator[Step]:
    yield Selection({"letter": ["A", "D"], "number": [3, 8]}, "if letter = A then number = 3")


_DRAFTERS: dict[type[Step], Callable[[Spot], Iterator[Step]]] = {
    ChooseQuestion: _choices_of_question,
    ChooseTest: _choices_of_test,
    Conjecture: _conjectures,
    Count: _counts,
    Counterexample: _verdicts(Counterexample),
    CrossOut: _cross_outs,
    Explain: lambda spot: iter([Explain(_("What did you notice?"))]),
    FillTable: _tables,
    Follows: _claims,
    # Its own prompt tells it from the step that the maker adds and takes away as the clues change.
    Investigate: lambda spot: iter([Investigate(prompt=_("Test cards until you know the secret rule."))]),
    MultipleChoice: _multiple_choices,
    NewSecret: _new_puzzles,
    PlaceInRings: _placings,
    Predict: lambda spot: map(Predict, _fresh_cards(spot)),
    RuleOut: _rule_outs,
    SameMeaning: _same_meanings,
    Selection: _selections,
    Shade: lambda spot: iter([Shade(), Shade(argument=_a_syllogism())]),
    Solve: _solvings,
    Symbolize: _symbolizings,
    Tell: lambda spot: iter([Tell(_("Your own words."))]),
    Valid: _verdicts(Valid),
    Weigh: _weighings,
}


def drafts_of(kind: type[Step], spot: Spot) -> Iterator[Step]:
    return _DRAFTERS[kind](spot) if kind in _DRAFTERS else iter([kind()])
