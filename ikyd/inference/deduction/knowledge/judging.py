"""A rule about who knows what is judged among the suspects that are left when it is said."""

from collections.abc import Sequence
from dataclasses import is_dataclass, replace
from functools import lru_cache
from typing import Any

from ikyd.common.bitsets import Answers
from ikyd.common.errors import within
from ikyd.common.translation import _, quoted
from ikyd.inference.deduction.statements import Statement
from ikyd.rules import syntax as s
from ikyd.rules.binding import read_formula
from ikyd.rules.deck import Deck
from ikyd.rules.grammar import MAX_LENGTH
from ikyd.rules.rule import GivenRule, Rule
from ikyd.rules.sight import Outlook, Sight

# The search for the fewest clues looks at about this many cards, in all its retellings together.
_EFFORT = 1_000_000
# To set about judging a part of a rule takes as long as to look at this many cards.
_SETTING_OUT = 100


def rule_among(given: GivenRule, deck: Deck, sights: tuple[Sight, ...], among: int) -> Rule:
    """Reads a rule that may say what these people know, while the suspects in a bitset are left."""
    text = given.text if isinstance(given, Rule) and given.is_of_knowledge else given
    if sights and isinstance(text, str) and "knows" in text.casefold() and not text.endswith("()"):
        return _read(text, deck, sights, among)
    return deck.rule(given)


@lru_cache(maxsize=128)
def _read(text: str, deck: Deck, sights: tuple[Sight, ...], among: int) -> Rule:
    with within(_("In the rule {text}").format(text=quoted(text))):
        formula = read_formula(text, deck, sights=sights)
    rule = deck.rule_of(_judged(formula, deck, among))
    return replace(rule, text=text) if len(rule.text) > MAX_LENGTH else rule


def _judged(node: Any, deck: Deck, among: int) -> Any:
    """Returns the same tree, with each "knows" judged among these suspects, from the inside out."""
    if isinstance(node, s.Knows):
        part = _judged(node.part, deck, among)
        claim = Answers(0, 0) if part is None else Rule(part, deck, "").answers(None)
        return s.Knows(Outlook(node.outlook.sight, among, claim), node.how, part)
    if isinstance(node, tuple):
        return tuple(_judged(part, deck, among) for part in node)
    if is_dataclass(node) and not isinstance(node, type | s.Cell | s.Constant):
        return replace(node, **{name: _judged(part, deck, among) for name, part in vars(node).items()})
    return node


def _retold(clue: Statement, among: int) -> int:
    """Returns the suspects that a clue would leave, if it were said while just these were left."""
    rule = clue.rule
    if rule.is_of_knowledge:
        clue = replace(clue, rule=Rule(_judged(rule.formula, rule.deck, among), rule.deck, rule.text))
    return among & ~clue.removes


def fewest_to_retell(some: int, clues: Sequence[Statement], history: Sequence[int]) -> list[Statement]:
    """Returns the fewest clues that remove all the cards of a bitset, when they alone are told, in order.

    Without an earlier clue, one about knowledge may say something else. So a retelling counts only if it
    never removes a suspect that was really still left. `history` has those at the start and after each clue.
    In a very large puzzle it tries only some retellings, and the clues that it returns may not be the fewest.
    """
    size = sum(len([*s.nodes(clue.rule.formula)]) if clue.rule.is_of_knowledge else 1 for clue in clues)
    most_kept = _EFFORT // (size * (len(clues[0].rule.deck) + _SETTING_OUT))
    # The fewest clues that leave each set of suspects.
    ways: dict[int, list[Statement]] = {history[0]: []}
    for clue, before, after in zip(clues, history, history[1:], strict=False):
        for among, told in [*ways.items()]:
            if not among & some:
                continue
            left = after if among == before else _retold(clue, among)
            if not after & ~left and (left not in ways or len(told) + 1 < len(ways[left])):
                ways[left] = [*told, clue]
        shortest = sorted(ways, key=lambda left: len(ways[left]))
        enough = [left for left in shortest if not left & some]
        # What really happened is always kept, so the search can't fail.
        ways = {left: ways[left] for left in (*shortest[:most_kept], *enough[:1], after) if left in ways}
    return min((told for left, told in ways.items() if not left & some), key=len)
