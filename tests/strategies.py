"""These strategies draw rules, each as text and as plain Python that owes nothing to the engine."""

import operator
from fractions import Fraction

from hypothesis import strategies as st

import ikyd
from tests.samples import zoo

DECKS = [ikyd.load_deck("characters"), zoo()]
SIGNS = {
    "=": "eq",
    "!=": "ne",
    "<": "lt",
    "<=": "le",
    ">": "gt",
    ">=": "ge",
    "+": "add",
    "-": "sub",
    "*": "mul",
}
KINDS = {
    "odd": lambda n: n % 2 == 1,
    "even": lambda n: n % 2 == 0,
    "prime": lambda n: n % 1 == 0 and n > 1 and all(n % d for d in range(2, int(n**0.5) + 1)),
    "square": lambda n: n >= 0 and round(n**0.5) ** 2 == n,
}


def quote(word):
    return '"' + word.replace('"', '""') + '"'


def lifted(template, function, *parts):
    """Returns a form that is unknown as soon as one of its parts is."""

    def plain(card, previous):
        values = [part[1](card, previous) for part in parts]
        return None if any(value is None for value in values) else function(*values)

    return template.format(*(part[0] for part in parts)), plain


def constant(text, value):
    return text, lambda card, previous: value


def cells(deck, kind):
    def both(name):
        return [
            (quote(name.upper()), lambda card, previous: card.cells[name]),
            (f"previous.{quote(name)}", lambda card, previous: previous and previous.cells[name]),
        ]

    return [(column, cell) for column in deck.columns if column.kind == kind for cell in both(column.name)]


def binary(one, sign, other, template="{} %s {}"):
    return lifted(template % sign, getattr(operator, SIGNS[sign]), one, other)


def simple_tests(deck):
    name = ("name", lambda card, previous: card.name.lower())
    numbers = st.recursive(
        st.sampled_from([cell for _, cell in cells(deck, "number")])
        | st.sampled_from(
            [
                *(constant(n, Fraction(n)) for n in ("0", "1", "3", "-2", "0.1")),
                lifted("length({})", len, name),
            ]
        ),
        lambda inner: st.one_of(
            st.builds(binary, inner, st.sampled_from("+-*"), inner, st.just("({} %s {})")),
            inner.map(lambda one: lifted("abs({})", abs, one)),
            inner.map(lambda one: lifted("(-{})", operator.neg, one)),
            st.builds(
                lambda one, by: lifted(f"({{}} mod {by})", lambda n: n % by, one), inner, st.integers(2, 4)
            ),
        ),
        max_leaves=3,
    )
    fixed = [
        constant("any card", True),
        constant("No Card", False),
        *(cell for _, cell in cells(deck, "yes/no")),
    ]
    fixed += [binary(cell, "=", constant("no", False)) for _, cell in cells(deck, "yes/no")]
    for column, cell in cells(deck, "text"):
        fixed += [binary(cell, sign, constant(quote(v), v)) for v in column.values for sign in ("=", "!=")]
        pair = column.values[1:3]
        fixed.append(lifted(f"{{}} in ({', '.join(map(quote, pair))})", pair.__contains__, cell))
        fixed += [binary(cell, "!=", other) for _, other in cells(deck, "text") if "previous" in other[0]]
    for how, method in (
        ("starts with", str.startswith),
        ("ends with", str.endswith),
        ("contains", str.__contains__),
    ):
        fixed += [
            lifted(f"{{}} {how} {{}}", method, name, constant(quote(t.upper()), t))
            for t in ("m", "e", "oo", "1", "a ")
        ]
    return st.one_of(
        st.sampled_from(fixed),
        st.builds(binary, numbers, st.sampled_from(list(SIGNS)[:6]), numbers),
        st.builds(
            lambda n, kind: lifted(f"{{}} is {kind}", KINDS[kind], n), numbers, st.sampled_from(list(KINDS))
        ),
        numbers.map(lambda n: lifted("{} in (2, -1, 0.2)", (2, -1, Fraction("0.2")).__contains__, n)),
    )


def joined(word, one, other):
    order = [False, None, True]
    pick = min if word == "and" else max
    return f"({one[0]} {word} {other[0]})", lambda *play: pick(
        one[1](*play), other[1](*play), key=order.index
    )


def choice(condition, then, otherwise):
    def plain(*play):
        holds, one, other = (part[1](*play) for part in (condition, then, otherwise))
        if holds or one == other:
            return one
        return None if holds is None else other

    return f"(if {condition[0]} then {then[0]} else {otherwise[0]})", plain


def _rules(deck):
    return st.recursive(
        simple_tests(deck),
        lambda inner: st.one_of(
            inner.map(lambda one: lifted("(not {})", operator.not_, one)),
            st.builds(joined, st.sampled_from(["and", "or"]), inner, inner),
            st.builds(choice, inner, inner, inner),
        ),
        max_leaves=5,
    )


RULES = {deck: _rules(deck) for deck in DECKS}
decks = st.sampled_from(DECKS)
