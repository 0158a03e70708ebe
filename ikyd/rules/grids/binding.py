"""This module looks up a rule's names in a logic grid, where a term is written as CATEGORY(ITEM)."""

import re
from functools import lru_cache
from itertools import product
from typing import Any

from lark import Token, Tree

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, or_list, quoted
from ikyd.rules import syntax as s
from ikyd.rules.binding import Binder, Node, first_token
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import Column, ColumnKind, Value, folded, to_number, written
from ikyd.rules.evaluation import FUNCTIONS
from ikyd.rules.grammar import mistake, parse
from ikyd.rules.grids.grid import Category, GridItem, LogicGrid
from ikyd.rules.grids.slips import LacksACategory, advice_on, meant_by_is


def read_grid_formula(text: str, grid: LogicGrid) -> s.Formula:
    """Returns the meaning of rule text for a grid. A name with spaces or signs in it needs no quotes."""
    if not text.strip():
        example = s.spelled(box_test(grid, 0, grid.size))
        raise IkydError(_("it is empty. Write a test, such as: {example}").format(example=example))
    try:
        return _bound(text, grid)
    except IkydError as error:
        if meant := meant_by_is(text, grid, _bound):
            raise IkydError(
                _("a test needs = or != in place of “is”. Write: {test}").format(test=meant)
            ) from None
        raise IkydError(f"{error} {advice_on(text, grid, str(error))}".strip()) from None


def _bound(text: str, grid: LogicGrid) -> s.Formula:
    tree = parse(
        text, lambda word: bool(grid.find_category(word)), symbols_are_letters=False, phrases=_phrases(grid)
    )
    return _binder(grid).formula(tree)


@lru_cache(maxsize=64)
def _phrases(grid: LogicGrid) -> tuple[str, ...]:
    """Returns the names that would not be read as one word, but for any that are signs of the language."""
    names = [*(category.name for category in grid.categories), *(item.name for item in grid.items)]
    phrases = [
        name
        for name in names
        if re.search(r"\w", name) and not re.fullmatch(r'\w+|\s*".*', name) and to_number(name) is None
    ]
    # A function's brackets can't hold "shirt = red", so a category such as "length" must not be read as one.
    return (*phrases, *(one.name for one in grid.categories if folded(one.name) in FUNCTIONS))


def lookup(grid: LogicGrid, category: Category, item: GridItem) -> s.Lookup:
    """Returns the term for whichever item of a category goes with this item."""
    about = _spelled_item(item)
    if len(grid.items_called(item.name)) > 1:
        about = f"{s.word(grid.categories[item.category].name)} = {about}"
    return s.Lookup(f"{s.word(category.name)}({about})", category=category.place, item=item.id)


def named(item: GridItem) -> s.NamedItem:
    """Returns the term for an item itself."""
    if item.amount is not None and written(item.amount) == item.name:
        return s.NamedItem(item.amount, item.id)
    return s.NamedItem(item.name, item.id)


def box_test(grid: LogicGrid, one: int, other: int) -> s.Compare:
    """Returns the test that the items with these ids go together, as in "pet(Ann) = cat"."""
    return s.Compare(lookup(grid, grid.category_of(other), grid.items[one]), "=", named(grid.items[other]))


def _spelled_item(item: GridItem) -> str:
    return s.spelled(named(item))


class _GridBinder(Binder):
    """This binds the terms of a grid. The joins between tests are bound as they are for a deck."""

    def __init__(self, grid: LogicGrid) -> None:
        # A grid has no cards, and each of its categories is a column.
        columns = [
            Column(one.name, "text", tuple(item.name for item in one.items)) for one in grid.categories
        ]
        super().__init__(CardSet("grid", columns, (), None, ""))
        self.grid = grid

    def bare_test(self, node: Node) -> s.Formula:
        term = self.term(node)
        cause = _("{term} needs a comparison, such as = or !=.")
        raise mistake(first_token(node), cause.format(term=quoted(s.spelled(term))))

    def compare(self, left: Node, sign: Token, right: Node) -> s.Formula:
        if self._is_a_word(left) and not self._is_a_word(right):
            left, right = right, left
            sign = sign.update(value=s.MIRRORED[sign])
        if self._is_a_word(left) and to_number(self._word(left)) is None:
            self._refuse_two_items(self._word(left), sign, self._word(right))
        term = self._beside_a_value(left) if self._is_a_word(right) else self.term(left)
        is_an_ordering = sign not in ("=", "!=")
        if is_an_ordering:
            self.check_kind("number", term, left, sign)
        if isinstance(term, s.Call) and self.kind(term) == "text":
            return self._compare_letters(term, sign, right)
        if isinstance(term, s.Lookup) and self._is_a_word(right):
            word = self._word(right)
            category = self._category(term)
            number = to_number(word)
            if is_an_ordering and category.is_measured and number is not None and not category.find(word):
                return s.Compare(term, str(sign), s.Constant(number))
            if not category.find(word) and number is None and len(items := self.grid.items_called(word)) == 1:
                cause = _("{word} is not an item of {category}. Did you mean {term}?")
                meant = lookup(self.grid, category, items[0]).column
                raise mistake(
                    word, cause.format(word=quoted(word), category=quoted(category.name), term=meant)
                )
            return s.Compare(term, str(sign), named(self._item_of(category, word)))
        other = self.term(right)
        if isinstance(term, s.Lookup) and isinstance(other, s.Lookup) and not is_an_ordering:
            self._check_alike(term, other, sign)
            return s.Compare(term, str(sign), other)
        if not is_an_ordering and "text" in (self.kind(term), self.kind(other)):
            cause = _("{one} and {other} are different kinds of thing, so they can’t be compared.")
            raise mistake(sign, cause.format(one=quoted(s.spelled(term)), other=quoted(s.spelled(other))))
        self.check_kind("number", other, right, sign)
        test = s.Compare(term, str(sign), other)
        self._check_one_scale(test, sign)
        return test

    def _beside_a_value(self, node: Node) -> s.Term:
        """Returns a term that is compared with a plain value.

        Nobody asks whether the red hat is blue, so "hat(red) = blue" is about the red shirt. Anywhere else,
        "hat(red)" might be meant as the red hat.
        """
        shared = self._shared_items(node)
        if len(shared) == 2:
            own, other = shared
            return lookup(self.grid, self.grid.categories[own.category], other)
        return self.term(node)

    def _shared_items(self, node: Node) -> list[GridItem]:
        """Returns the red hat and then the other red items, if the node is like "hat(red)" and has both."""
        parts: list[Any] = node.children
        if node.data not in ("call", "call_of_many") or len(parts) != 2 or not self._is_a_word(parts[1]):
            return []
        category, word = self.grid.find_category(parts[0]), self._word(parts[1])
        called = self.grid.items_called(word)
        own = [item for item in called if category and item.category == category.place]
        others = [item for item in called if item not in own]
        return [*own, *others] if own and others else []

    def _refuse_if_unclear(self, node: Node, outer: Category | None = None) -> None:
        """Raises an IkydError if the node is like "hat(red)". It may be in an `outer` category's brackets."""
        shared = self._shared_items(node)
        if not shared:
            return
        own, *others = shared
        category = self.grid.categories[own.category]
        heads = next(one for one in self.grid.categories if one is not category)
        ways = [lookup(self.grid, outer or heads, own)]
        ways += [lookup(self.grid, outer or category, item) for item in others]
        cause = _("{word} is in more than one category. Say which you mean: {ways}.")
        words = or_list([way.column for way in ways])
        raise mistake(first_token(node), cause.format(word=quoted(own.name), ways=words))

    def _refuse_two_items(self, word: Token, sign: Token, other_word: Token) -> None:
        """Raises an IkydError that says how to write "Ann = cat", if that is what the words are."""
        pairs = product(self.grid.items_called(word), self.grid.items_called(other_word))
        tests = [
            box_test(self.grid, one.id, other.id) for one, other in pairs if one.category != other.category
        ]
        if tests and sign in ("=", "!="):
            ways = [s.spelled(s.Compare(test.term, str(sign), test.other)) for test in tests]
            cause = _("a test needs the name of a category. Write: {test}")
            # An "or" between them would read as part of one rule.
            meant = ways[0] if len(ways) == 1 else or_list([quoted(way, len(way)) for way in ways])
            refusal = LacksACategory(str(mistake(word, cause.format(test=meant))))
            refusal.meant = meant
            raise refusal

    def _compare_letters(self, term: s.Call, sign: Token, right: Node) -> s.Formula:
        if self._is_a_word(right):
            return s.Compare(term, str(sign), self.constant(self._word(right), [term]))
        return s.Compare(term, str(sign), self.term_of("text", right, sign))

    def one_of(self, left: Node, value_list: Node) -> s.Formula:
        term = self._beside_a_value(left)
        if not isinstance(term, s.Lookup):
            test = super().one_of(left, value_list)
            self._check_one_scale(s.Compare(term, "=", term), first_token(left))
            return test
        items = [self._item_of(self._category(term), self._word(node)) for node in value_list.children]
        return s.OneOf(term, tuple(dict.fromkeys(named(item).value for item in items)))

    def spelling(self, left: Node, keyword: Token, text: Token) -> s.Formula:
        return s.Spelling(self._lookup(left), *self.sought(keyword, text))

    def different(self, word: Token, items: list[Node]) -> s.Formula:
        """Returns the test that the terms differ. Lone items differ if no two of them go together."""
        if len(items) < 2:
            raise mistake(word, _("“different” needs two or more things to compare, with commas between."))
        terms = {at: self._lookup(node) for at, node in enumerate(items) if not self._is_an_item(node)}
        if not terms:
            heads = self.grid.categories[0]
            return s.Different(tuple(lookup(self.grid, heads, self._item(node, None)) for node in items))
        first = next(iter(terms.values()))
        for term in terms.values():
            self._check_alike(first, term, word)
        category = self._category(first)
        return s.Different(
            tuple(
                terms.get(at) or named(self._item_of(category, self._word(node)))
                for at, node in enumerate(items)
            )
        )

    def term(self, node: Node) -> s.Term:
        parts: list[Any] = node.children
        if node.data in ("call", "call_of_many"):
            category = self.grid.find_category(parts[0])
            name = parts[0].casefold()
            # A category may be called "count" or "abs", and then its brackets tell which is meant.
            if (
                category
                and len(parts) == 2
                and (name not in ("count", "abs") or self._could_be_an_item(parts[1]))
            ):
                self._refuse_if_unclear(node)
                return lookup(self.grid, category, self._item(parts[1], category))
            if name == "abs" and len(parts) == 2:
                return super().term(Tree("call", parts))
            if node.data == "call":
                return s.Call(name, self._lookup(parts[1]))
            if category and name != "count":
                raise self._not_one_item(parts[0])
            if name != "count":
                raise self._no_such_term(parts[0])
        if node.data == "previous" or (node.data == "name" and parts[0].type != "NUMBER"):
            raise self._no_such_term(parts[0])
        return super().term(node)

    def kind(self, term: s.Term) -> ColumnKind:
        if isinstance(term, s.Lookup):
            return "number" if self._category(term).is_ordered else "text"
        return super().kind(term)

    def check_kind(self, kind: ColumnKind, term: s.Term, node: Node, needed_by: str) -> None:
        if kind == "number" and isinstance(term, s.Lookup) and self.kind(term) == "text":
            cause = _("{user} needs an order, but {category} has none. To give it one, list it in “ordered”.")
            name = self._category(term).name
            raise mistake(first_token(node), cause.format(user=quoted(needed_by), category=quoted(name)))
        super().check_kind(kind, term, node, needed_by)

    def find_value(self, term: s.Term, word: Token) -> Value | None:
        if isinstance(term, s.Lookup):
            item = self._category(term).find(word)
            return named(item).value if item else None
        return super().find_value(term, word)

    def _category(self, term: s.Lookup) -> Category:
        return self.grid.categories[term.category]

    def _lookup(self, node: Node) -> s.Lookup:
        term = self.term(node)
        if not isinstance(term, s.Lookup):
            raise mistake(
                first_token(node), _("a term such as {example} is needed here.").format(example=self._example)
            )
        return term

    @property
    def _example(self) -> str:
        return lookup(self.grid, self.grid.categories[1], self.grid.items[0]).column

    @staticmethod
    def _is_a_word(node: Node) -> bool:
        """Says whether the node is a lone word or number, which may have a minus sign."""
        if node.data == "negative":
            node = node.children[1]
        return node.data == "name"

    def _is_an_item(self, node: Node) -> bool:
        return self._is_a_word(node) or node.data == "compare"

    def _could_be_an_item(self, node: Node) -> bool:
        """Says whether the node is like "red", "shirt = red" or "shirt(Ann)"."""
        parts: list[Any] = node.children
        if node.data == "compare":
            return self._is_a_word(parts[0]) and self._is_a_word(parts[2])
        if node.data in ("call", "call_of_many"):
            return self.grid.find_category(parts[0]) is not None
        return self._is_a_word(node)

    @staticmethod
    def _word(node: Node) -> Token:
        parts: list[Any] = node.children
        tokens = parts if node.data == "name" else [*node.scan_values(lambda value: isinstance(value, Token))]
        return Token("WORD", "".join(tokens), start_pos=tokens[0].start_pos)

    def _item(self, node: Node, asked: Category | None) -> GridItem:
        """Returns the item in a term's brackets. A shared one is told apart as in "age(shirt = red)"."""
        parts: list[Any] = node.children
        if node.data in ("call", "call_of_many"):
            self._refuse_if_unclear(node, asked)
            # Whatever goes with an item is in that item's row.
            return self.grid.items[self._lookup(node).item]
        if (
            node.data == "compare"
            and parts[1] == "="
            and self._is_a_word(parts[0])
            and self._is_a_word(parts[2])
        ):
            category = self.grid.find_category(self._word(parts[0]))
            if category is None:
                raise self._no_such_category(self._word(parts[0]))
            return self._item_of(category, self._word(parts[2]))
        if not self._is_a_word(node):
            raise self._not_one_item(first_token(node))
        word = self._word(node)
        items = self.grid.items_called(word)
        if not items:
            cause = _("there is no item {word}.").format(word=quoted(word))
            raise mistake(word, f"{cause} {hint(word, [item.name for item in self.grid.items])}")
        if len(items) > 1:
            ways = [
                f"{s.word(self.grid.categories[item.category].name)} = {_spelled_item(item)}"
                for item in items
            ]
            cause = _("{word} is in more than one category. In the brackets, write {ways}.")
            raise mistake(word, cause.format(word=quoted(word), ways=or_list([*map(quoted, ways)])))
        return items[0]

    def _item_of(self, category: Category, word: Token) -> GridItem:
        item = category.find(word)
        if item is None:
            cause = _("{word} is not an item of {category}.").format(
                word=quoted(word), category=quoted(category.name)
            )
            raise mistake(word, f"{cause} {hint(word, [one.name for one in category.items])}")
        return item

    def _check_alike(self, term: s.Lookup, other: s.Lookup, sign: Token) -> None:
        """Raises an IkydError if the two terms could never be equal, as a pet and a day can't."""
        one, two = self._category(term), self._category(other)
        if one is two:
            return
        names = {folded(item.name) for item in one.items}
        if not (one.is_measured and two.is_measured) and names.isdisjoint(
            folded(item.name) for item in two.items
        ):
            cause = _("{one} and {other} share no item, so they can’t be compared.")
            raise mistake(sign, cause.format(one=quoted(one.name), other=quoted(two.name)))

    def _check_one_scale(self, test: s.Compare, sign: Token) -> None:
        """Raises an IkydError if the test sets places in one list of words against some other category."""
        terms = [node for side in s.terms_of(test) for node in _outside_counts(side)]
        categories = [*dict.fromkeys(self._category(term) for term in terms)]
        if len(categories) < 2:
            return
        lists = {tuple(folded(item.name) for item in category.items) for category in categories}
        if len(lists) > 1 and not all(category.is_measured for category in categories):
            cause = _("{one} and {other} are on different scales. To compare them, give each its “amounts”.")
            raise mistake(
                sign, cause.format(one=quoted(categories[0].name), other=quoted(categories[-1].name))
            )

    def _not_one_item(self, word: Token) -> IkydError:
        return mistake(
            word, _("one item goes in the brackets, as in {example}.").format(example=self._example)
        )

    def _no_such_category(self, word: Token) -> IkydError:
        cause = _("there is no category {word}.").format(word=quoted(word))
        return mistake(word, f"{cause} {hint(word, [category.name for category in self.grid.categories])}")

    def _no_such_term(self, word: Token) -> IkydError:
        if not (self.grid.items_called(word) or self.grid.find_category(word)):
            return self._no_such_category(word)
        cause = _(
            "{word} can’t stand alone. Write a category and then one item in brackets, as in {example}."
        )
        return mistake(word, cause.format(word=quoted(word), example=self._example))


@lru_cache(maxsize=64)
def _binder(grid: LogicGrid) -> _GridBinder:
    return _GridBinder(grid)


def _outside_counts(term: s.Term) -> list[s.Lookup]:
    """Returns the lookups whose numbers a term works with."""
    match term:
        case s.Lookup():
            return [term]
        case s.Arithmetic(first, rest):
            return [
                one
                for part in (first, *(operand for _sign, operand in rest))
                for one in _outside_counts(part)
            ]
        case s.Negative(inner) | s.Call("abs", inner):
            return _outside_counts(inner)
    return []
