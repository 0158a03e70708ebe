"""This module looks up a parse tree's names in a deck, and checks that each test makes sense."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lark import Token, Tree

from ikyd.common.errors import IkydError, hint
from ikyd.common.translation import _, quoted
from ikyd.rules import syntax as s
from ikyd.rules.card_set import CardSet
from ikyd.rules.cards import NAME, Column, ColumnKind, Value, column_key, shown, to_number
from ikyd.rules.evaluation import FUNCTIONS, NUMBER_KINDS, SIGNS
from ikyd.rules.grammar import MAX_LENGTH, SYMBOLS, mistake, parse
from ikyd.rules.sight import Sight, Vantage
from ikyd.rules.words.counts import plain
from ikyd.rules.words.letters import letters, lowered

Node = Tree[Any]


def read_formula(
    text: str, deck: CardSet, *, longest: int = MAX_LENGTH, sights: Sequence[Sight] = ()
) -> s.Formula:
    """Returns the meaning of rule text for a deck. A symbol such as → is part of a name if it can be.

    The text may say what the people with these `sights` know. That has no answers until it is judged.
    """
    binder = Binder(deck, sights)

    def is_column(word: str) -> bool:
        return deck.find_column(word) is not None

    if any(symbol in text for symbol in SYMBOLS):
        with suppress(IkydError):
            return binder.formula(parse(text, is_column, symbols_are_letters=True, longest=longest))
    return binder.formula(parse(text, is_column, symbols_are_letters=False, longest=longest))


def first_token(node: Node) -> Token:
    return next(node.scan_values(lambda value: isinstance(value, Token)))  # type: ignore[no-any-return]


def _name_hint(word: str, known: Sequence[str], also: Sequence[str] = ()) -> str:
    """Returns a hint of names that can be typed into a rule just as it shows them."""
    advice = hint(word, known, also)
    needy = (name for name in (*known, *also) if s.word(name) != name and name.casefold() not in s.KEYWORDS)
    if any(quoted(name) in advice for name in needy):
        return f"{advice} {_('Type the quotation marks too.')}"
    return advice


def _kind_name(kind: ColumnKind) -> str:
    return {"text": _("text"), "number": _("a number"), "yes/no": _("yes or no")}[kind]


def _of_one_or_zero(test: s.Compare) -> s.Formula:
    """Simplifies a comparison of a yes/no column with a number, so that "flies > 0" is just "flies"."""
    if not isinstance(test.other, s.Constant):
        return test
    passing = [value for value in (True, False) if SIGNS[test.sign](value, test.other.value)]
    return s.Compare(test.term, "=", s.Constant(passing[0])) if len(passing) == 1 else test


def _on_one_list(test: s.Formula, sign: Token) -> s.Formula:
    """Returns a comparison, but refuses one that sets the places of words against another list."""
    if isinstance(test, s.Compare) and not s.counts_in(test):
        places = [node for node in s.nodes(test) if isinstance(node, s.Place)]
        placed = {place.term for place in places}
        if places and (len({place.words for place in places}) > 1 or not {*s.cells(test)} <= placed):
            cause = _(
                "words are compared by their listed order, so both sides must list the same words alike."
            )
            raise mistake(sign, cause)
    return test


class Binder:
    """A binder turns the nodes of a parse tree into formulas and terms for one deck."""

    def __init__(self, deck: CardSet, sights: Sequence[Sight] = ()) -> None:
        self.deck = deck
        self.sights = sights

    def formula(self, node: Node) -> s.Formula:
        parts: list[Any] = node.children
        match node.data:
            case "choice":
                return s.If(*map(self.formula, parts))
            case "implies":
                return s.Implies(*map(self.formula, parts))
            case "iff":
                return s.Iff(*map(self.formula, parts))
            case "xor":
                return s.just_one(*map(self.formula, parts))
            case "either":
                return s.joined(s.Or, map(self.formula, parts))
            case "both":
                return s.joined(s.And, map(self.formula, parts))
            case "negation":
                return s.Not(self.formula(parts[0]))
            case "knows":
                return s.Knows(self.vantage(parts[0]))
            case "knows_that":
                return s.Knows(self.vantage(parts[0]), "that", self.formula(parts[1]))
            case "knows_whether":
                return s.Knows(self.vantage(parts[0]), "whether", self.formula(parts[1]))
            case "always":
                return s.Always(parts[0].casefold().startswith("any"))
            case "compare":
                return _on_one_list(self.compare(*parts), parts[1])
            case "one_of":
                return self.one_of(*parts)
            case "none_of":
                return s.Not(self.one_of(*parts))
            case "is_kind":
                return self.is_kind(*parts)
            case "is_not_kind":
                return s.Not(self.is_kind(*parts))
            case "spelling":
                return self.spelling(*parts)
            case "call_of_many" if parts[0].casefold() == "different":
                return self.different(parts[0], parts[1:])
        return self.bare_test(node)

    def vantage(self, name: Token) -> Vantage:
        """Returns the vantage of the person who is named before "knows"."""
        if not self.sights:
            cause = _(
                "“knows” is only for a deck’s suspects, with “sees” to say who sees which columns. "
                "A secret rule, a game and a logic grid can’t use it."
            )
            raise mistake(name, cause)
        for sight in self.sights:
            if column_key(sight.who) == column_key(name):
                return Vantage(sight)
        cause = _("“sees” has nobody called {name}.").format(name=quoted(name))
        raise mistake(name, f"{cause} {_name_hint(name, [sight.who for sight in self.sights])}")

    def bare_test(self, node: Node) -> s.Formula:
        """Returns the test that a column makes when it stands alone: "flies" means "flies = yes"."""
        term = self.term(node)
        if isinstance(term, s.HowMany):
            raise mistake(first_token(node), _("a count is a number, so it needs a comparison, such as = 2."))
        # A column of yes, no and sometimes is text.
        yes = self.deck.column(term.column).value("yes") if isinstance(term, s.Cell) else None
        if yes is None:
            cause = _("{term} is not a yes/no column, so it needs a comparison, such as = or !=.")
            raise mistake(first_token(node), cause.format(term=quoted(s.spelled(term))))
        return s.Compare(term, "=", s.Constant(yes))

    def compare(self, left: Node, sign: Token, right: Node) -> s.Formula:
        """Returns a comparison. A lone word on its right is a value if it can be, and otherwise a column."""
        is_an_ordering = sign not in ("=", "!=")
        term = self.term_of("number", left, sign) if is_an_ordering else self.term(left)
        if is_an_ordering and self.kind(term) == "yes/no":
            return _of_one_or_zero(s.Compare(term, str(sign), self.term_of("number", right, sign)))
        if right.data == "name":
            word: Any = right.children[0]
            if isinstance(term, s.Place) and self.deck.find_column(word) is None:
                listed = self.constant(word, [term.term])
                return s.Compare(term, str(sign), replace(term, term=listed))
            value = self.find_value(term, word)
            if value is not None:
                return s.Compare(term, str(sign), s.Constant(value))
            if self.find_column(word) is None:
                raise self.no_such_value(term, word, self.columns_like(term))
        elif self.kind(self.term(right)) == "number":
            term = self.placed(term)
        kind: ColumnKind = "text" if self.kind(term) == "text" else "number"
        return s.Compare(term, str(sign), self.term_of(kind, right, sign))

    def one_of(self, left: Node, value_list: Node) -> s.Formula:
        term = self.term(left)
        values = []
        for item in value_list.children:
            pieces: list[Any] = item.children  # The value, perhaps after a minus sign.
            word = Token("WORD", "".join(pieces), start_pos=pieces[0].start_pos)
            value = self.find_value(term, word)
            if value is None:
                raise self.no_such_value(term, word, [])
            values.append(value)
        return s.OneOf(term, tuple(dict.fromkeys(values)))

    def is_kind(self, left: Node, kind: Token) -> s.Formula:
        term = self.term(left)
        if kind.casefold() in NUMBER_KINDS and self.kind(term) != "text":
            return s.IsKind(term, kind.casefold())
        if self.find_value(term, kind) is not None:
            cause = _(
                "“is” is for kinds of number. Write: {term} = {value}, or for “is not”, {term} != {value}"
            )
            raise mistake(kind, cause.format(term=s.spelled(term), value=kind))
        self.check_kind("number", term, left, "is")  # This raises a better error if the term is text.
        cause = _("{word} is not a kind of number.").format(word=quoted(kind))
        raise mistake(kind, f"{cause} {hint(kind, NUMBER_KINDS)}")

    def spelling(self, left: Node, keyword: Token, text: Token) -> s.Formula:
        how, sought = self.sought(keyword, text)
        return s.Spelling(self.term_of("text", left, how), how, sought)

    def sought(self, keyword: Token, text: Token) -> tuple[str, str]:
        """Returns how a test of spelling looks for some text, and that text."""
        how = "contains" if keyword.type == "CONTAINS" else f"{keyword.type.lower()} with"
        if not text:
            raise mistake(text, _("there is no text to look for."))
        return how, re.sub(r"\s+", " ", lowered(str(text)))

    def different(self, word: Token, items: list[Node]) -> s.Formula:
        """Returns the test that the items differ. A lone word is a column if it can be, or else a value."""
        if len(items) < 2:
            raise mistake(word, _("“different” needs two or more things to compare, with commas between."))
        terms = {place: self.term(item) for place, item in enumerate(items) if not self.is_a_value(item)}
        # With no column among them, the items can only be numbers.
        owners = list(terms.values()) or [s.Constant(0)]
        kind: ColumnKind = "text" if self.kind(owners[0]) == "text" else "number"
        for place, term in terms.items():
            self.check_kind(kind, term, items[place], "different")
        for place, item in enumerate(items):
            if place not in terms:
                terms[place] = self.constant(first_token(item), owners)
        return s.Different(tuple(terms[place] for place in range(len(items))))

    def is_a_value(self, node: Node) -> bool:
        """Says whether the node is a lone number, or a lone word that names no column."""
        if node.data != "name":
            return False
        word = first_token(node)
        if word.type == "NUMBER" or self.find_column(word) is None:
            return True
        return self.deck.find_column(word) is None and self.owner_of(word) is not None

    def constant(self, word: Token, owners: list[s.Term]) -> s.Constant:
        """Returns the value that a word means beside the first of these terms that can have it."""
        for owner in owners:
            value = self.find_value(owner, word)
            if value is not None:
                return s.Constant(value)
        raise self.no_such_value(owners[0], word, self.columns_like(owners[0]))

    def term(self, node: Node) -> s.Term:
        parts: list[Any] = node.children
        match node.data:
            case "name" if parts[0].type == "NUMBER":
                return s.Constant(to_number(parts[0]) or 0)
            case "name":
                return self.cell(parts[0], previous=False)
            case "previous" if parts[0].casefold() == "previous":
                return self.cell(parts[1], previous=True)
            case "previous":
                cause = _("only “previous” can stand before a dot. Did you mean “previous.{column}”?")
                raise mistake(parts[0], cause.format(column=s.word(parts[1])))
            case "negative":
                term = self.term_of("number", parts[1], "-")
                if isinstance(term, s.Constant) and not isinstance(term.value, str):
                    return s.Constant(-term.value)
                return s.Negative(term)
            case "call":
                name = parts[0].casefold()
                return s.Call(name, self.term_of(FUNCTIONS[name].takes, parts[1], name))
            case "call_of_many" if parts[0].casefold() == "count":
                return s.HowMany(tuple(map(self.formula, parts[1:])))
            case "call_of_many" if parts[0].casefold() != "different":
                if headings := self.headings_with_brackets(parts[0]):
                    cause = _("a name with brackets goes in double quotes.")
                    raise mistake(parts[0], f"{cause} {_name_hint(parts[0], headings)}")
                cause = _("there is no function {word}.").format(word=quoted(parts[0]))
                advice = hint(parts[0].casefold(), [*FUNCTIONS, "count", "different"])
                raise mistake(parts[0], f"{cause} {advice}")
            case "sum" | "product":
                return self.arithmetic(parts)
        raise mistake(first_token(node), _("a column or a number is needed here, not a whole test."))

    def arithmetic(self, parts: list[Any]) -> s.Term:
        first = self.term_of("number", parts[0], parts[1])
        rest = tuple(
            (sign.casefold(), self.term_of("number", node, sign))
            for sign, node in zip(parts[1::2], parts[2::2], strict=True)
        )
        if ("mod", s.Constant(0)) in rest:
            raise mistake(parts[1], _("“mod 0” would divide by zero."))
        chain = s.Arithmetic(first, rest)
        if isinstance(first, s.Arithmetic) and first.is_sum == chain.is_sum:
            return s.Arithmetic(first.first, first.rest + rest)
        return chain

    def term_of(self, kind: ColumnKind, node: Node, needed_by: str) -> s.Term:
        """Returns the node's term, which must be of this kind. `needed_by` is the sign or word that asks."""
        term = self.term(node)
        if kind == "number":
            term = self.placed(term)
        self.check_kind(kind, term, node, needed_by)
        return term

    def placed(self, term: s.Term) -> s.Term:
        """Returns a column of words as their places, if it is one of worlds, whose author listed them."""
        if (
            self.deck.worlds
            and isinstance(term, s.Cell)
            and term.column != NAME
            and self.kind(term) == "text"
        ):
            return s.Place(term=term, words=self.deck.column(term.column).values)
        return term

    def check_kind(self, kind: ColumnKind, term: s.Term, node: Node, needed_by: str) -> None:
        """Raises an error that points at the node, unless its term is of this kind."""
        # As a number, yes is 1 and no is 0.
        serves_as_a_number = kind == "number" and self.kind(term) == "yes/no"
        if self.kind(term) != kind and not serves_as_a_number:
            cause = _("{user} needs {kind} here, but {term} is {other}.").format(
                user=quoted(needed_by),
                kind=_kind_name(kind),
                term=quoted(s.spelled(term)),
                other=_kind_name(self.kind(term)),
            )
            raise mistake(first_token(node), cause)

    def kind(self, term: s.Term) -> ColumnKind:
        if isinstance(term, s.Cell):
            return self.deck.column(term.column).kind
        if isinstance(term, s.Place):
            return "number"
        return FUNCTIONS[term.function].gives if isinstance(term, s.Call) else "number"

    def find_column(self, word: str) -> Column | None:
        """Returns the column that a word names. A heading's unit may be left out, if only one column fits."""
        if column := self.deck.find_column(word):
            return column
        measuring = self.deck.columns_measuring(word)
        return measuring[0] if len(measuring) == 1 and not self.deck.needs_units else None

    def owner_of(self, word: str) -> Column | None:
        """Returns the first column of text that has this word as a value."""
        return next((one for one in self.deck.columns if one.kind == "text" and one.value(word)), None)

    def columns_like(self, term: s.Term) -> list[str]:
        """Returns the names of the columns that the term can be compared with."""
        return [one.name for one in self.deck.columns if (one.kind == "text") == (self.kind(term) == "text")]

    def headings_with_brackets(self, word: str) -> list[str]:
        """Returns the headings that look like a call of this word, as "depth (m)" does."""
        names = (column.name for column in self.deck.columns)
        return [
            name for name in names if "(" in name and column_key(name.partition("(")[0]) == column_key(word)
        ]

    def cell(self, word: Token, *, previous: bool) -> s.Cell:
        if column := self.find_column(word):
            return s.Cell(column.name, previous, column.noun)
        if owner := self.owner_of(word):
            cause = _("{word} is a value, not a column. Did you mean “{column} = {value}”?")
            raise mistake(
                word, cause.format(word=quoted(word), column=s.word(owner.name), value=s.word(word))
            )
        cause = _("there is no column {name}.").format(name=quoted(word))
        if measuring := self.deck.columns_measuring(word):
            # A hint that is near to no word lists them all.
            raise mistake(word, f"{cause} {_name_hint('', [column.name for column in measuring])}")
        raise mistake(word, f"{cause} {_name_hint(word, [*(one.name for one in self.deck.columns), NAME])}")

    def find_value(self, term: s.Term, word: Token) -> Value | None:
        """Returns the value that a word means when it is compared with the term, if it means one."""
        if self.kind(term) == "number":
            # Quotes are the only way to name a column such as "2020".
            if word.type == "QUOTED" and self.deck.find_column(word):
                return None
            if isinstance(term, s.Cell) and not self.deck.find_column(word):
                return self.deck.column(term.column).value(word)
            return to_number(word)
        if isinstance(term, s.Cell):
            return self.deck.column(term.column).value(word)
        # The only other terms that give text give one letter.
        letter = plain(word)
        return letter if letters(letter) == [letter] else None

    def no_such_value(self, term: s.Term, word: Token, columns: list[str]) -> IkydError:
        """Returns the error for a word that is no value of the term. It may offer one of the `columns`."""
        if isinstance(term, s.Cell) and self.kind(term) != "number":
            column = self.deck.column(term.column)
            values = [shown(value) for value in column.values]
            text = _("{word} is not a value of {column}.")
            cause = text.format(word=quoted(word), column=quoted(column.name))
            return mistake(word, f"{cause} {_name_hint(word, values, also=columns)}")
        if self.kind(term) == "number":
            cause = _("{word} is not a number.").format(word=quoted(word))
        else:
            cause = _("{word} is not one letter.").format(word=quoted(word))
        return mistake(word, f"{cause} {_name_hint(word, [], also=columns)}".strip())
