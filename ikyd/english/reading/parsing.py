"""This module parses a lattice of phrases with Lark's Earley parser, and works out the cheapest meanings."""

import re
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, UnexpectedInput
from lark.common import ParserConf
from lark.grammar import NonTerminal, Rule, Symbol
from lark.parsers import xearley
from lark.parsers.earley_forest import SymbolNode, TokenNode

from ikyd.common.giving_way import give_way
from ikyd.english.reading.lattice import Lattice
from ikyd.english.reading.meaning.actions import ACTIONS
from ikyd.english.reading.meaning.senses import Choices, NoSense, Span
from ikyd.english.reading.vocabulary.table import Meanings

# Each part of a text keeps this many meanings, and drops any that cost this much more than its cheapest.
_MOST_MEANINGS = 8
_WIDEST_MARGIN = 5
# A jumble of ands and ors can be read in very many ways, so the work on one text is counted in steps.
# These are the steps that one item of Lark's chart takes, and that one try at a meaning does.
_STEPS_FOR_AN_ITEM = 40
_STEPS_FOR_A_TRY = 200
MOST_STEPS = 700_000


class Tangled(Exception):
    """The text can be read in too many ways to try them all."""


class Budget:
    """A budget holds the steps that are left for one text, however many times it is parsed."""

    def __init__(self) -> None:
        self._steps = MOST_STEPS

    def spend(self, steps: int) -> None:
        give_way()
        self._steps -= steps
        if self._steps < 0:
            raise Tangled


class _Matched(NamedTuple):
    """This stands in for the match of a regular expression, which is what Lark asks for."""

    stop: int

    def end(self) -> int:
        return self.stop

    def group(self, _number: int) -> str:
        return ""


class _OwnSymbol(NonTerminal):
    """Each of these is made once, so that Lark can compare them without calling Python, which is slow."""

    __eq__ = object.__eq__
    __hash__ = NonTerminal.__hash__


def _with_own_symbols(rules: Iterable[Rule]) -> list[Rule]:
    symbols: dict[str, Symbol] = {}

    def own(symbol: Symbol) -> Any:
        return symbol if symbol.is_term else symbols.setdefault(symbol.name, _OwnSymbol(str(symbol.name)))

    return [
        Rule(own(rule.origin), [*map(own, rule.expansion)], rule.order, rule.alias, rule.options)
        for rule in rules
    ]


class _Parser(xearley.Parser):
    """This parser reads a lattice. Lark's own reads characters, so it is given one for each word.

    Lark predicts every rule that could begin at a word, which takes most of its time. This one predicts only
    those whose terminals the rest of the text has.
    """

    lattice: Lattice
    budget: Budget
    _terminals_at: list[int]

    def __init__(self, grammar: Lark) -> None:
        rules = _with_own_symbols(grammar.rules)
        configuration = ParserConf(rules, {}, ["start"])
        super().__init__(grammar.lexer_conf, configuration, lambda: None, tree_class=None)
        self._bits = {terminal.name: 1 << at for at, terminal in enumerate(self.TERMINALS)}
        # For each rule, a bitset for each of its symbols, of the terminals that can begin that symbol.
        self._needs: dict[str, list[tuple[Rule, list[int]]]] = {}
        firsts = {symbol: self._bitset(t.name for t in first) for symbol, first in self.FIRST.items()}
        for rule in rules:
            needs = [firsts[symbol] for symbol in rule.expansion]
            self._needs.setdefault(rule.origin.name, []).append((rule, needs))
        # Lark looks up each terminal's definition, which ours lack.
        self.lexer_conf.terminals_by_name = dict.fromkeys(self._bits)  # type: ignore[assignment]

    def _bitset(self, terminals: Iterable[str]) -> int:
        return sum(self._bits.get(name, 0) for name in terminals)

    def forest(self, lattice: Lattice, budget: Budget) -> SymbolNode:
        """Returns every parse of the lattice. It works on a copy, since many seats may read at once."""
        parser = copy(self)
        parser.lattice = lattice
        parser.term_matcher = parser._match
        parser.predictions = parser  # type: ignore[assignment]
        parser._terminals_at = [self._bitset(found) for found in lattice.found]
        parser.budget = budget
        parser._move_to(0)
        forest: SymbolNode = parser.parse(" " * len(lattice.found), "start")  # type: ignore[no-untyped-call]
        return forest

    def _match(self, terminal: Symbol, _text: str, at: int) -> _Matched | None:
        phrase = self.lattice.found[at].get(terminal.name)
        return _Matched(phrase.end) if phrase else None

    def _move_to(self, at: int) -> None:
        rest = self._terminals_at[at:]
        self._here = rest[0] if rest else 0
        self._later = 0
        for terminals in rest[1:]:
            self._later |= terminals
        self._predicted: set[str] = set()

    def __getitem__(self, symbol: NonTerminal) -> list[Rule]:
        """Returns the rules to predict for a symbol. Lark looks them up here, as its `predictions`."""
        if symbol.name in self._predicted:
            return []
        self._predicted.add(symbol.name)
        return [
            rule
            for rule, needs in self._needs[symbol.name]
            if needs[0] & self._here and all(need & self._later for need in needs[1:])
        ]

    def predict_and_complete(self, at: int, to_scan: Any, columns: Any, *rest: Any) -> None:
        self._move_to(at)
        super().predict_and_complete(at, to_scan, columns, *rest)  # type: ignore[no-untyped-call]
        # To complete an item, Lark searches the column where it began.
        searched = sum(len(columns[item.start]) for item in columns[at] if item.is_complete)
        self.budget.spend(_STEPS_FOR_AN_ITEM * len(columns[at]) + 2 * searched)


def grammar_text() -> str:
    return files(__package__).joinpath("rules.lark").read_text(encoding="utf-8")


@cache
def rule_parser() -> _Parser:
    text = grammar_text()
    # The lattice finds the terminals, so Lark needs only their names.
    terminals = dict.fromkeys(re.findall(r"\b_?[A-Z][A-Z_]+\b", re.sub("//.*", "", text)))
    return _Parser(Lark(f"{text}\n%declare {' '.join(terminals)}", parser=None, lexer="basic"))


def parsed(lattice: Lattice, budget: Budget) -> Meanings:
    """Returns what the lattice's text can mean, which is nothing if it is not grammatical."""
    try:
        forest = rule_parser().forest(lattice, budget)
    except UnexpectedInput:
        return {}
    return _Interpreter(lattice, budget).meanings(forest)


class _Interpreter:
    """An interpreter works up a parse forest. Parses share their parts, so each part is worked out once."""

    def __init__(self, lattice: Lattice, budget: Budget) -> None:
        self._lattice = lattice
        self._known: dict[int, Meanings] = {}
        self._budget = budget

    def meanings(self, node: SymbolNode | TokenNode | None) -> Meanings:
        """Returns a node's meanings. Those of an unfinished rule are tuples, of its parts' meanings."""
        if node is None:
            return {(): 0}
        if isinstance(node, TokenNode):
            return self._lattice.found[node.token.start_pos or 0][node.token.type].meanings
        if id(node) not in self._known:
            meanings: Meanings = {}
            for packed in node:
                for meaning, cost in self._of_one_parse(node, packed):
                    meanings[meaning] = min(cost, meanings.get(meaning, cost))
            self._known[id(node)] = meanings if node.is_intermediate else _cheapest(meanings)
        return self._known[id(node)]

    def _of_one_parse(self, node: SymbolNode, packed: Any) -> Iterable[tuple[Hashable, float]]:
        # Lark keeps a rule's last symbol on the right, and all that came before it on the left.
        earlier = self.meanings(packed.left)
        if not earlier:
            return
        place = node.s[1] if node.is_intermediate else len(packed.rule.expansion)
        is_silent = packed.rule.expansion[place - 1].name.startswith("_")
        last = self._cost_alone(packed.right) if is_silent else self.meanings(packed.right)
        for parts, earlier_cost in earlier.items():
            assert isinstance(parts, tuple)
            for part, cost in last.items():
                all_parts = parts if is_silent else (*parts, part)
                if node.is_intermediate:
                    yield all_parts, earlier_cost + cost
                    continue
                for meaning, extra in self._applied(packed.rule, node, all_parts).items():
                    yield meaning, earlier_cost + cost + extra

    def _cost_alone(self, node: SymbolNode | TokenNode) -> Meanings:
        """Returns the cost of a part that has no meaning of its own, as the one meaning None."""
        if isinstance(node, TokenNode):
            return {None: min(self.meanings(node).values())}
        costs = [sum(self._cost_alone(part)[None] for part in packed.children) for packed in node]
        return {None: min(costs)}

    def _applied(self, rule: Rule, node: SymbolNode, parts: Sequence[Hashable]) -> Meanings:
        """Returns what a rule makes of its parts. One that has no alias just hands on its one part."""
        if not rule.alias:
            return {parts[0]: 0}
        self._budget.spend(_STEPS_FOR_A_TRY)
        span = Span(self._lattice.facts, self._lattice.hint(node.start))
        try:
            meaning = ACTIONS[rule.alias](span, *parts)
        except NoSense:
            return {}
        return meaning if isinstance(meaning, Choices) else {meaning: 0}


def _cheapest(meanings: Meanings) -> Meanings:
    if len(meanings) < 2:
        return meanings
    ranked = sorted(meanings.items(), key=lambda entry: entry[1])[:_MOST_MEANINGS]
    return {meaning: cost for meaning, cost in ranked if cost <= ranked[0][1] + _WIDEST_MARGIN}
