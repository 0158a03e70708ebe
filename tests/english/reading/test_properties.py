"""Random rules are said in several ways and read back, and nothing that is added to a text is ignored."""

import random
import re
import tomllib
from pathlib import Path

import pytest

import ikyd
from ikyd.english.reading.lattice import Lattice
from ikyd.english.reading.meaning.actions import ACTIONS, MODULES
from ikyd.english.reading.parsing import grammar_text
from ikyd.english.reading.vocabulary.lexicon import lexicon_of
from ikyd.english.reading.words import words_of
from ikyd.rules import syntax as s
from ikyd.rules.human_language import language
from ikyd.rules.simple_tests import simple_tests
from ikyd.teaching.chips.rule_chips import chip_rows
from tests.english.reading.common import DECKS, load_deck, meaning, read, rows_of
from tests.english.reading.test_own_decks import ANIMALS
from tests.files.tables.reading import INPUTS

# Each test on the shapes deck, with ways to say it. Those of one row are about one column.
SHAPES = [
    {"color = red": ["red"], "color = blue": ["blue"], "color != green": ["non-green"]},
    {"size = big": ["big", "large"], "size = small": ["small", "little"]},
    {"fill = solid": ["solid", "filled in"], "fill = hollow": ["hollow", "empty"]},
]
# Each way to join two tests, with ways to say it.
JOINS = {
    "{a} and {b}": [
        "{a} and {b}",
        "both {a} and {b}",
        "{a} & {b}",
        "it is {a} and it is {b}",
        "{a} ones that are {b}",
    ],
    "{a} or {b}": ["{a} or {b}", "either {a} or {b}", "{a} ∨ {b}", "it's {a} or it's {b}, or both"],
    "not {a} and not {b}": [
        "neither {a} nor {b}",
        "not {a} and not {b}",
        "¬({a} ∨ {b})",
        "it can't be {a} or {b}",
    ],
    "not ({a} and {b})": ["not both {a} and {b}", "no {a} ones are {b}", "anything except {a} {b} ones"],
    "{a} and not {b}": [
        "{a} but not {b}",
        "{a} ones except {b} ones",
        "{a} ones that aren't {b}",
        "{a} ∧ ~({b})",
    ],
    "if {a} then {b}": [
        "if it is {a} then it is {b}",
        "all {a} ones are {b}",
        "only {b} ones are {a}",
        "it is {a} only if it is {b}",
        "it is {b} if it is {a}",
        "it can only be {a} if it is {b}",
        "{a} -> {b}",
    ],
    "{a} iff {b}": ["{a} if and only if {b}", "{a} <-> {b}", "both {a} and {b}, or neither"],
    "{a} xor {b}": ["{a} or {b} but not both", "{a} xor {b}", "exactly one of {a} and {b}"],
}
HEDGES = ["{}", "I think {}", "maybe {}?", "the rule is {}.", "my guess is that {}", "{}, i guess", "{}!"]


@pytest.mark.parametrize("join", JOINS)
def test_a_rule_said_in_any_of_several_ways_reads_back(join):
    deck = load_deck("shapes")
    chance = random.Random(join)
    for wording in JOINS[join] * 6:
        (a, a_words), (b, b_words) = (chance.choice([*row.items()]) for row in chance.sample(SHAPES, 2))
        text = chance.choice(HEDGES).format(
            wording.format(a=chance.choice(a_words), b=chance.choice(b_words))
        )
        text = chance.choice([str.lower, str.upper, str.capitalize])(text)
        assert read(deck, text) == [meaning(deck.rule(join.format(a=a, b=b)))], text


def random_formula(tests, chance, depth):
    if depth == 0:
        return chance.choice(tests)
    one, other, third = (random_formula(tests, chance, chance.randrange(depth)) for _ in range(3))
    counted = s.Compare(s.HowMany(tuple(chance.sample(tests, 3))), ">=", s.Constant(2))
    joins = [s.And((one, other)), s.Or((one, other)), s.Implies(one, other), s.Iff(one, other), s.Not(one)]
    return chance.choice([*joins, s.If(one, other, third), counted])


@pytest.mark.parametrize("name", DECKS)
def test_our_own_sentences_labels_and_questions_read_back(name):
    deck = load_deck(name)
    chance = random.Random(name)
    tests = [rule.formula for rule in simple_tests(deck, looks_back=name == "characters")]
    formulas = [
        *chance.sample(tests, min(len(tests), 15)),
        *(random_formula(tests, chance, 1) for _ in range(15)),
    ]
    for rule in (*deck.rules, *(deck.rule(s.spelled(formula)) for formula in formulas)):
        for text in {str(rule), rule.label, rule.question, rule.text}:
            assert read(deck, text)[:1] == [meaning(rule)], text
    for _ in range(15):
        rule = deck.rule(s.spelled(random_formula(tests, chance, 2)))
        readings = read(deck, str(rule))
        is_too_long = not readings and language().unread(str(rule), deck).cause == "too long"
        assert is_too_long or meaning(rule) in readings, str(rule)


@pytest.mark.parametrize("name", DECKS)
def test_a_chips_label_can_be_typed(name):
    deck = load_deck(name)
    looks_back = any(rule.looks_back for rule in deck.rules)
    for row in (*chip_rows(deck), *(chip_rows(deck, True) if looks_back else ())):
        for chip in row.options:
            text = chip.word if row.is_obvious else f"{row.label} {chip.word}"
            assert read(deck, text) == [meaning(deck.rule_of(chip.test))], text


def test_what_any_lesson_calls_a_rule_can_be_typed_without_its_list():

    def titled(value):
        if isinstance(value, dict):
            if {"rule", "title"} <= value.keys():
                yield value
            value = [*value.values()]
        if isinstance(value, list):
            for part in value:
                yield from titled(part)

    checked = 0
    for path in sorted((Path(ikyd.__file__).parents[1] / "lessons").glob("*.toml")):
        lesson = tomllib.loads(path.read_text(encoding="utf-8"))
        decks = {lesson.get("deck"), *(step.get("deck") for step in lesson["steps"])} & {*DECKS}
        for entry in titled([lesson.get("rules"), [step.get("rules") for step in lesson["steps"]]]):
            (deck,) = map(load_deck, decks)
            assert read(deck, entry["title"])[:1] == [meaning(deck.rule(entry["rule"]))], (path.name, entry)
            checked += 1
    assert checked > 30


def test_an_unknown_word_or_sign_anywhere_leaves_no_reading():
    chance = random.Random(0)
    strangers = [
        "zorp",
        "banana",
        "cute",
        "sometimes",
        "almost",
        "rarely",
        "xyzzy",
        "§",
        "@",
        "☂",
        "\\",
        "√",
        "≈",
    ]
    for name, typed, meant in (*rows_of("samples.tsv"), *rows_of("exact.tsv")):
        words = typed.split()
        for place in range(len(words) + 1) if meant else ():
            text = " ".join([*words[:place], chance.choice(strangers), *words[place:]])
            assert load_deck(name).readings(text) == [], text


@pytest.mark.parametrize("name", DECKS)
def test_a_jumble_of_known_words_is_read_or_refused_without_a_crash(name):
    deck = load_deck(name)
    chance = random.Random(name)
    texts = [typed.split() for other, typed, _meant in rows_of("exact.tsv") if other == name]
    for _ in range(100):
        one, other = chance.choice(texts), chance.choice(texts)
        text = " ".join(one[: chance.randint(1, len(one))] + other[chance.randrange(len(other)) :])
        rules = deck.readings(text)
        assert len(rules) <= 3
        assert all(deck.rule(rule.text) == rule for rule in rules), text
        assert rules or language().unread(text, deck).cause, text


def test_the_grammar_and_its_words_and_meanings_agree():
    text = re.sub("//.*", "", grammar_text())
    for alias in re.findall(r"-> (\w+)", text):
        owners = [
            module
            for module in MODULES
            if getattr(getattr(module, alias, None), "__module__", "") == module.__name__
        ]
        assert len(owners) == 1, alias
        assert alias in ACTIONS
    terminals = set(Lattice(words_of("1 2 3 4 5"), lexicon_of(load_deck("numbers"))).found[0]) | {"_END"}
    terminals.update(Lattice(words_of("30 cm"), lexicon_of(ikyd.load_deck(INPUTS / "units.csv"))).found[0])
    for lexicon in map(lexicon_of, (*map(load_deck, DECKS), ikyd.load_deck(ANIMALS))):
        for table in (*lexicon.built_in, lexicon.own.table, lexicon.own.names):
            terminals.update(*table._phrases.values())
    assert terminals - {"aside"} == set(re.findall(r"\b_?[A-Z][A-Z_]+\b", text))
