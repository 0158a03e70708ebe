"""The rule language counts true tests, and says whether some things all differ."""

import operator
import pickle
from itertools import combinations, product
from random import Random

import pandas as pd
import pytest

import ikyd
from ikyd.common.bitsets import bitset_of, tally
from ikyd.drawing.symbols import rule_symbols
from ikyd.inference.deduction.deductions import form_of
from ikyd.inference.induction.rule_lookup import TooSlow, check_quick_enough, read_rule
from ikyd.rules import answering
from ikyd.rules import syntax as s
from ikyd.rules.world_form import Worlds
from ikyd.rules.worlds import worlds_deck

ROWS = [*product([0, 2, None], [1, 2, None], ["Red", "blue", None])]
MIXED = ikyd.load_deck(
    pd.DataFrame(
        [(f"c{at}", *row, ["red", "Blue", None, "tan"][at % 4]) for at, row in enumerate(ROWS)],
        columns=["name", "a", "b", "top", "low"],
    )
)
TRIPLES = ikyd.load_deck("triples")
SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def cell(chance, columns):
    """Returns a cell, and each random form below does likewise: as its text, and as plain Python."""
    column = chance.choice(columns)
    looks_back = chance.random() < 0.25

    def plain(card, previous):
        read = previous if looks_back else card
        value = read and read.cells[column]
        return value.lower() if isinstance(value, str) else value

    return f"previous.{column}" if looks_back else column, plain


def number(chance):
    if chance.random() < 0.5:
        return cell(chance, ["a", "b"])
    value = chance.randrange(4)
    return str(value), lambda card, previous: value


def compared(sign, one, other):
    return None if one is None or other is None else SIGNS[sign](one, other)


def differ(values):
    pairs = {compared("!=", *pair) for pair in combinations(values, 2)}
    return min(pairs, key=[False, None, True].index)


def count(chance, depth):
    """Its plain Python returns the total for each way of settling the unknown parts."""
    parts = [formula(chance, depth - 1) for _ in range(chance.randint(1, 4))]

    def totals(*play):
        answers = [plain(*play) for _text, plain in parts]
        return {sum(way) for way in product(*([False, True] if one is None else [one] for one in answers))}

    return f"count({', '.join(text for text, _plain in parts)})", totals


def with_one_count(chance, depth):
    text, totals = count(chance, depth)
    other_text, other = number(chance)
    sign = chance.choice([*SIGNS])
    text, says = chance.choice(
        [
            (f"{text} {sign} {other_text}", lambda n, x: compared(sign, n, x)),
            (f"{other_text} {sign} {text}", lambda n, x: compared(sign, x, n)),
            (f"abs(1 - {text}) {sign} {other_text}", lambda n, x: compared(sign, abs(1 - n), x)),
            (f"{text} in (1, 2)", lambda n, x: n in (1, 2)),
            (f"{text} is prime", lambda n, x: n in (2, 3)),
            (f"6 mod {text} = 0", lambda n, x: 6 % n == 0 if n else None),
            (f"different({text}, 3, {other_text})", lambda n, x: differ([n, 3, x])),
        ]
    )

    def plain(*play):
        answers = {says(total, other(*play)) for total in totals(*play)}
        return answers.pop() if len(answers) == 1 else None

    return text, plain


def with_two_counts(chance, depth):
    (one_text, one), (other_text, other) = count(chance, depth), count(chance, depth)
    sign = chance.choice([*SIGNS])

    def plain(*play):
        ways = [*product(one(*play), other(*play))]
        return compared(sign, -ways[0][0] + 2, ways[0][1]) if len(ways) == 1 else None

    return f"-{one_text} + 2 {sign} {other_text}", plain


def formula(chance, depth):
    if depth:
        text, plain = chance.choice([with_one_count, with_one_count, with_two_counts])(chance, depth)
    elif chance.random() < 0.3:
        are_text = chance.random() < 0.5
        terms = [
            cell(chance, ["top", "low"]) if are_text else number(chance) for _ in range(chance.randint(2, 4))
        ]
        text = f"different({', '.join(text for text, _plain in terms)})"

        def plain(*play):
            return differ([term(*play) for _text, term in terms])
    else:
        (one_text, one), (other_text, other) = cell(chance, ["a", "b"]), number(chance)
        sign = chance.choice([*SIGNS])
        text = f"{one_text} {sign} {other_text}"

        def plain(*play):
            return compared(sign, one(*play), other(*play))

    if chance.random() < 0.2:
        return f"not {text}", lambda *play: {True: False, False: True, None: None}[plain(*play)]
    return text, plain


@pytest.mark.parametrize(("depth", "rules"), [(0, 100), (1, 120), (2, 25)])
def test_every_answer_is_what_brute_force_gives_and_can_be_said(depth, rules):
    chance = Random(depth)
    answers_seen = set()
    for _ in range(rules):
        text, plain = formula(chance, depth)
        rule = MIXED.rule(text)
        assert MIXED.rule(rule.text) == rule
        assert str(rule).count("(") == str(rule).count(")")
        assert rule.question.endswith("?")
        for previous in (None, *chance.sample(MIXED.cards, 2)):
            expected = [plain(card, previous) for card in MIXED]
            assert [rule.fits(card, previous) for card in MIXED] == expected, text
            assert [rule.answers(previous).of(card.index) for card in MIXED] == expected, text
            for card in chance.sample(MIXED.cards, 3):
                ending = {True: "says yes.", False: "says no.", None: "can’t say."}[expected[card.index]]
                assert rule.reason(card, previous).endswith(ending)
            answers_seen.update(expected)
    assert answers_seen == {True, False, None}


def test_a_tally_sorts_the_members_by_how_many_bitsets_have_them():
    chance = Random(0)
    for size in (0, 1, 2, 7, 8, 40):
        bitsets = [chance.getrandbits(50) for _ in range(size)]
        totals = [sum(bitset >> place & 1 for bitset in bitsets) for place in range(50)]
        assert tally(bitsets, 2**50 - 1) == {n: bitset_of(total == n for total in totals) for n in totals}


@pytest.mark.parametrize(
    ("asked", "answer"), [(">= 1", True), ("= 3", False), ("= 2", None), ("in (1, 2)", True), ("> b", False)]
)
def test_an_unknown_part_matters_only_if_it_could_change_the_answer(asked, answer):
    (card,) = (
        card for card in MIXED if (card.cells["a"], card.cells["b"], card.cells["top"]) == (0, 2, None)
    )
    assert MIXED.rule(f"count(a = 0, b = 0, top = red) {asked}").fits(card) is answer


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("COUNT( color=pink,(number>3) )>=1", "count(color = pink, number > 3) >= 1"),
        (
            "count(¬color = pink, any card → no card) = 1",
            "count(not color = pink, if any card then no card) = 1",
        ),
        ("Different(PINK,color,previous.color)", "different(pink, color, previous.color)"),
        ("not different(number + 1, -2, 3)", "not different(number + 1, -2, 3)"),
        ("different(first(name), last(name), P)", "different(first(name), last(name), p)"),
    ],
)
def test_their_tidy_spelling_reads_back(deck, text, tidy):
    assert deck.rule(text).text == tidy
    assert deck.rule(tidy) == deck.rule(text)


def test_columns_and_values_may_have_their_names():
    table = {"count": [1, 2], "different": [True, False], "kind": ["count", "different"], "not": [3, 4]}
    deck = ikyd.load_deck(pd.DataFrame({"name": ["x", "y"], "mod": [1, 2], **table}))
    for text in (
        "count = 1",
        "different",
        "kind in (count)",
        "kind != different",
        "abs(not mod 2) = 1",
        "count(different, count = 1) > count",
        "different(count, 2) and different",
    ):
        assert [deck.rule(text).fits(card) for card in deck] == [True, False], text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("count() = 1", "A column or a value is missing"),
        ("count(color = pink)", "a count is a number, so it needs a comparison"),
        ("count(pink, cat) = 1", "Did you mean “color = pink”?"),
        ("count(number) = 1", "“number” is not a yes/no column"),
        ("count(color = pink) = color", "needs a number here"),
        ("cuont(color = pink, number = 1) = 1", "Did you mean “count”?"),
        ("diferent(number, 1)", "Did you mean “different”?"),
        ("different(color)", "two or more things"),
        (
            "different(color, number)",
            "at character 18: “different” needs text here, but “number” is a number",
        ),
        ("different(color, pnk)", "Did you mean “pink”?"),
        ("different(number = 1, number)", "not a whole test"),
        ("number = different(number, 1)", "not a whole test"),
    ],
)
def test_mistakes_are_named(deck, text, message):
    with pytest.raises(ikyd.IkydError) as raised:
        deck.rule(text)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("layer", "most"), [("count({}, b = 9, top = previous.top) >= 1", 50), ("different(count({}), 0, 7)", 25)]
)
def test_counts_nest_up_to_the_limit_and_the_work_does_not_double(layer, most):
    layer = layer.replace(" ", "")
    text = "a=0"
    for _ in range(most):
        text = layer.format(text)
    rule = MIXED.rule(text)
    card = MIXED.cards[0]
    assert [rule.answers(None).of(one.index) for one in MIXED] == [rule.fits(one) for one in MIXED]
    assert rule.reason(card, None).endswith("says yes.")
    assert str(rule).count("the a is 0") == 1
    assert s.renamed(s.renamed(rule.formula, "a", "z"), "z", "a") == rule.formula
    with pytest.raises(ikyd.IkydError, match="more than 50 deep"):
        MIXED.rule(layer.format(text))


def test_a_column_is_renamed_inside_them():
    rule = MIXED.rule("count(a = 0, different(b, previous.a)) > a")
    assert s.spelled(s.renamed(rule.formula, "a", "z")) == "count(z = 0, different(b, previous.z)) > z"


def test_a_count_that_has_been_answered_can_be_pickled():
    rule = MIXED.rule("count(a > previous.a, b = 1) = a")
    answers = rule.answers(MIXED.cards[0])
    assert pickle.loads(pickle.dumps(rule)).answers(MIXED.cards[1]) == answers


def test_a_count_on_the_previous_card_is_not_worked_out_card_by_card(monkeypatch):
    asked, answer = [], answering.answer
    monkeypatch.setattr(answering, "answer", lambda *given: asked.append(1) or answer(*given))
    ups = "count(first > previous.first, second > previous.second, third > previous.third)"
    rule = read_rule(f"{ups} > {ups.replace('>', '<')}", TRIPLES)
    check_quick_enough(rule)
    table = [rule.answers(previous) for previous in TRIPLES]
    assert (table[0].yes.bit_count(), table[-1].yes.bit_count()) == (999, 0)
    assert len(asked) == 10  # There are so many ways to have some go up and some go down.


@pytest.mark.parametrize(
    "text",
    [
        " + ".join(f"count(first > previous.{name} + {n})" for n in range(5) for name in ("first", "third"))
        + " > second",
        "count(first * previous.first + second * previous.second + third * previous.third > 50) = 1",
        "different(first, second, third, previous.first, previous.second, previous.third)",
    ],
    ids=["many counts", "a slow part", "pairs"],
)
def test_a_slow_one_is_refused_at_a_screen(text):
    with pytest.raises(TooSlow):
        check_quick_enough(read_rule(text, TRIPLES))


def test_they_are_clues_about_worlds():
    left = ikyd.suspects(worlds_deck(Worlds({name: [1, 2, 3] for name in "xyz"})))
    left = left.told("different(x, y, z)").told("count(x = 1, y = 2, z = 3) = 0")
    assert left.counts == (27, 6, 2)
    assert [form_of(clue) for clue in left.clues] == [2, 2]
    assert left.clues[0].reason(left.deck.cards[1]) == "The x and the y are both 1."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("count(color = pink, character = cat) = 1", ["exactly 1 of", "pink", "cat"]),
        ("1 > count(color = pink, character = cat)", ["fewer than 1 of", "pink", "cat"]),
        ("count(color = pink, character = cat) = 0", ["none of", "pink", "cat"]),
        ("count(number > 2, number is odd) = 2", ["3", "5"]),
        ("different(color, pink)", ["blue", "green"]),
        ("count(color != pink, character = cat) = 1", []),
    ],
)
def test_a_rule_card_has_symbols_where_they_are_clear(deck, text, words):
    assert [symbol.word for symbol in rule_symbols(deck.rule(text))] == words
