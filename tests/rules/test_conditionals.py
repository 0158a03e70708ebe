"""The conditionals of the rule language mean what they do in logic, and read back from English."""

from itertools import product

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ikyd
from ikyd.english.predicates import denied
from ikyd.english.sentences import question
from tests.samples import booleans

NAMES = "abcde"
DECK = booleans(NAMES)


def truth(text, deck=DECK):
    return [deck.rule(text).fits(card) for card in deck]


def form(template, function):
    return lambda *parts: (
        template.format(*(f"({text})" for text, _plain in parts)),
        lambda cells: function(*(plain(cells) for _text, plain in parts)),
    )


RULES = st.recursive(
    st.sampled_from([(name, lambda cells, name=name: cells[name]) for name in NAMES]),
    lambda inner: st.one_of(
        st.builds(form("if {} then {}", lambda a, b: not a or b), inner, inner),
        st.builds(form("{} iff {}", lambda a, b: a == b), inner, inner),
        st.builds(form("if {} then {} else {}", lambda a, b, c: b if a else c), inner, inner, inner),
        st.builds(form("{} or {}", lambda a, b: a or b), inner, inner),
        st.builds(form("not {}", lambda a: not a), inner),
    ),
    max_leaves=7,
)


@given(RULES)
def test_a_rule_means_what_python_does_and_its_tidy_text_reads_back(written):
    rule, expected = DECK.rule(written[0]), [written[1](card.cells) for card in DECK]
    assert truth(rule.text) == expected == [rule.answers(None).of(card.index) for card in DECK]
    assert DECK.rule(rule.text) == rule
    assert str(rule).endswith(".")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("a or b iff c and d", "(a or b) iff (c and d)"),
        ("if a iff b then c iff d", "if (a iff b) then (c iff d)"),
        ("if a then if b then c else d", "if a then (if b then c else d)"),
        ("if a then if b then c else d else e", "if a then (if b then c else d) else e"),
        ("if a then b else if c then d", "if a then b else (if c then d)"),
        ("if if a then b else c then d else e", "if (if a then b else c) then d else e"),
    ],
)
def test_how_they_bind(text, meant):
    assert DECK.rule(text) == DECK.rule(meant)


@pytest.mark.parametrize(
    ("text", "names"),
    [("iff", "x"), ("not iff", "y"), ("kind = iff", "y"), ("kind in (iff)", "y"), ("iff iff iff", "xy")],
)
def test_iff_is_still_a_name_where_it_was_one(text, names):
    frame = pd.DataFrame({"name": ["x", "y"], "iff": [True, False], "kind": ["plain", "iff"]})
    assert "".join(card.name for card in ikyd.suspects(ikyd.load_deck(frame)).told(text)) == names


def test_unknown_parts():
    rows = [*product([True, False, None], repeat=2)]
    deck = ikyd.load_deck(pd.DataFrame(rows, columns=["p", "q"], dtype="boolean").assign(name=[*"rstuvwxyz"]))
    assert truth("if p then q", deck) == [True, False, None, True, True, True, True, None, None]
    assert truth("p iff q", deck) == [True, False, None, False, True, None, None, None, None]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("if color = pink then number = 1", "If the card is pink, then the number is 1."),
        ("not (if color = pink then number = 1)", "The card is pink and the number is not 1."),
        ("color = pink iff character = cat", "The card is pink if and only if it is a cat."),
        ("not (color = pink iff character = cat)", "The card is pink if and only if it is not a cat."),
    ],
)
def test_their_sentences_read_back(deck, text, sentence):
    assert str(deck.rule(text)) == sentence
    assert [truth(rule, deck) for rule in deck.readings(sentence)] == [truth(text, deck)]


@pytest.mark.parametrize(
    ("name", "text", "asked"),
    [
        ("monsters", "horns", "Does it have horns?"),
        ("monsters", "not horns", "Is it true that it has no horns?"),
        ("monsters", "horns or spots", "Is it true that it has horns or it has spots?"),
        ("characters", "character = cat", "Is it a cat?"),
        ("characters", "number >= 3", "Is the number 3 or more?"),
        ("characters", "name starts with p", "Does the name start with “p”?"),
    ],
)
def test_a_rule_as_a_question(name, text, asked):
    deck = ikyd.load_deck(name)
    assert question(deck.rule(text).formula, deck) == asked


def test_a_verb_is_denied():
    verbs = ["has the", "is a", "goes with", "flies", "plays", "watches", "drinks"]
    assert [denied(verb).removeprefix("does not ") for verb in verbs] == [
        *("have the", "is not a", "go with", "fly", "play", "watch", "drink")
    ]
