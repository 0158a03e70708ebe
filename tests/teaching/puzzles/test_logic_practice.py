"""Practice in logic is fair: its keys are right, its looks tell nothing, and a code keeps its puzzle."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import product
from random import Random

import pytest
from msgspec import json

from ikyd.common.chance import Dice
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.rules.logic.form import worded_sentence
from ikyd.rules.logic.reading import proposition
from ikyd.teaching.lessons.checking import walk
from ikyd.teaching.puzzles.logic import syllogisms, tables, validity
from ikyd.teaching.puzzles.practice import LOGIC_KINDS, fresh_code, puzzle

LEVELS = [f"{letter}{level}" for letter, (_title, levels) in LOGIC_KINDS.items() for level in levels]
ARGUMENTS = [
    validity._NOT_BOTH,
    *validity._TWO_PREMISES,
    *validity._THREE_PREMISES,
    *validity._DILEMMAS_AND_CLASHES,
    *validity._NESTED,
]
SYLLOGISMS = [*syllogisms._ALL_AND_NO, *syllogisms._SOME]


@cache
def codes(start):
    return [fresh_code(start, Dice(seed)) for seed in range(400)]


def steps_of(code):
    return LOGIC_KINDS[code[0]][1][int(code[1])].steps(Dice(code)("practice"))


def follows(texts):
    """Says whether the last formula follows from the others, by trying every row."""
    formulas = [*map(proposition, texts)]
    letters = sorted({letter for one in formulas for letter in one.letters})
    rows = (dict(zip(letters, values, strict=True)) for values in product((0, 1), repeat=len(letters)))
    values = ([one.rows_of(row, 1) for one in formulas] for row in rows)
    return not any(all(truths[:-1]) and not truths[-1] for truths in values)


def sentences(form):
    return [*form.bare_premises, form.bare_conclusion]


@pytest.mark.parametrize("twins", ARGUMENTS, ids=lambda twins: twins.yes)
def test_just_one_twin_is_valid_and_neither_is_trivial(twins):
    valid, invalid = (form.split(", ") for form in twins)
    assert (follows(valid), follows(invalid)) == (True, False)
    assert not any(follows(valid[:at] + valid[at + 1 :]) for at in range(len(valid) - 1))
    for form in (valid, invalid):
        assert form[-1] not in form[:-1]
        assert min(Counter(letter for one in form for letter in proposition(one).letters).values()) > 1
    assert Counter(re.findall("[∧∨→↔]", twins.yes)) == Counter(re.findall("[∧∨→↔]", twins.no))


def test_just_one_twin_means_the_same():
    for twins in tables._MEANINGS:
        pairs = [form.split(", ") for form in twins]
        assert [follows(pair) and follows(pair[::-1]) for pair in pairs] == [True, False], twins


def test_no_verdict_depends_on_existential_import_and_a_valid_form_needs_every_premise():
    nouns = {"S": "singers", "M": "miners", "P": "poets", "x": "Bea"} | {one: one for one in "ABCDE"}
    for twins in [*SYLLOGISMS, *syllogisms._NAMES_AND_NONS, *syllogisms._SORITES]:
        assert sorted(re.findall("[aeio]", twins.yes)) == sorted(re.findall("[aeio]", twins.no))
        for form in twins:
            texts = [syllogisms._about_nouns(one, nouns) for one in syllogisms._patterns(form)]
            argument = argument_of(syllogisms._argument(texts, Random(0)))
            with_import = replace(argument, existential_import=True)
            assert argument.is_valid == with_import.is_valid == (form == twins.yes), form
            assert with_import.alive
            if argument.is_valid:
                assert len(argument.needed_premises()) == len(texts) - 1, form


@pytest.mark.slow
def test_each_taxonomy_can_make_each_form_believable_and_absurd():
    forms = {form for twins in SYLLOGISMS for form in twins}
    for form, taxonomy in product(forms, syllogisms._TAXONOMIES):
        believable, absurd = (
            syllogisms._real_terms(form, taxonomy, Random(0), is_absurd=is_absurd)
            for is_absurd in (False, True)
        )
        assert believable != absurd


def check_by_playing(code):
    for walked in walk(puzzle(code, None)):
        assert walked.step.judge(walked.before, walked.key).mark == "right"
        if code[0] == "S":
            assert not walked.before.remaining.doubts, code
            assert not walked.before.remaining.needs_import, code


@pytest.mark.parametrize("start", LEVELS)
def test_a_code_gives_a_puzzle_that_can_be_played(start):
    check_by_playing(codes(start)[0])


@pytest.mark.slow
@pytest.mark.parametrize("start", LEVELS)
def test_many_codes_give_puzzles_that_can_be_played(start):
    for code in codes(start)[1:7]:
        check_by_playing(code)


def test_codes_keep_their_puzzles():
    (first, *_others), (shade, *_others) = steps_of("V1KXM"), steps_of("S2KXM")
    assert first.argument.premises[0].text == "The giant is awake or the troll is awake (or both)."
    assert sentences(shade.argument) == [
        "Some engineers are not medics.",
        "All miners are medics.",
        "Some engineers are not miners.",
    ]
    assert [step.formulas for step in steps_of("T3KXM")] == [["(p → q) ↔ ¬r"], ["q ↔ ¬(r ∧ p)"]]
    every = [steps_of(start + ending) for start in LEVELS for ending in ("BBB", "KXM", "ZQD")]
    assert sha256(json.encode(every)).hexdigest()[:16] == "abce481e494c83f7"


def test_a_long_chain_is_about_plain_nouns():
    for ending in ("BBB", "KXM", "ZQD"):
        for step in steps_of(f"S5{ending}"):
            for sentence in sentences(step.argument):
                assert re.fullmatch(r"(All|No|Some) \w+ are (not )?\w+\.", sentence)


def test_the_english_says_what_its_formula_says():
    """The sentence is read back into symbols, by the key."""
    frames = {
        r"if (.*), then (.*)": r"(\1) → (\2)",
        r"(.*) if and only if (.*)": r"(\1) ↔ (\2)",
        r"(.*) only if (.*)": r"(\1) → (\2)",
        r"(.*) if (.*)": r"(\2) → (\1)",
        r"(.*) and (.*) are not both.*": r"¬(\1 ∧ \2)",
    }
    for code in (code for start in ("V1", "V2", "V3", "V4") for code in codes(start)[:5]):
        for form in (step.argument for step in steps_of(code)):
            for sentence in map(worded_sentence, [*form.premises, form.conclusion]):
                text = sentence.text.lower().rstrip(".").replace(" (or both)", "")
                for letter, english in form.key.items():
                    subject, state = english.lower().split(" is ")
                    text = text.replace(f"{subject} is not {state}", f"¬{letter}")
                    text = text.replace(f"{subject} is {state}", letter).replace(subject, letter)
                for frame, symbols in frames.items():
                    text = re.sub(f"^{frame}$", symbols, text)
                assert follows([text, sentence.rule]), sentence
                assert follows([sentence.rule, text]), sentence


@pytest.mark.parametrize(
    ("start", "sizes"),
    [("T1", [(4, 1)] * 3), ("T2", [(4, 3)] * 2), ("T3", [(8, 3)] * 2), ("T4", [(8, 1)] * 2)],
)
def test_tables_have_their_levels_rows_and_columns_and_no_column_comes_twice(start, sizes):
    for code in codes(start)[:4]:
        keys = [walked.key for walked in walk(puzzle(code, None))]
        assert [(len(key[0]), len(key)) for key in keys] == sizes
        assert len({key[-1] for key in keys}) == len(keys)
        for key in keys:
            assert len(set(key)) == len(key)
            assert min(key[-1].count("T"), key[-1].count("F")) >= len(key[-1]) / 4


def looks_and_verdict(step):
    """Returns what a student could see of a question without thinking, and its answer."""
    if step.kind == "same-meaning":
        texts = [step.one, step.other]
        verdict = follows(texts) and follows(texts[::-1])
    else:
        texts = sentences(step.argument)
        verdict = argument_of(step.argument).is_valid
    nots = [len(re.findall(r"¬|\b(?:No|Nobody|not|non)\b", text)) for text in texts]
    looks = {
        "nothing": 0,
        "sentences": len(texts),
        "length": len("".join(texts)) // 12,
        "nots": sum(nots),
        "odd nots": sum(nots) % 2,
        "nots in the conclusion": nots[-1],
        "signs": "".join(sorted(re.findall("[∧∨→↔]|All|Some|Every", "".join(texts)))),
        "the conclusion's first word": texts[-1].split()[0] if " " in texts[-1] else "",
    }
    if texts[0].endswith("."):
        subject = " ".join(texts[-1].split()[1 : 3 if " who " in texts[-1] else 2])
        looks["its subject is a subject"] = any(
            text.split(" ", 1)[1].startswith(subject) for text in texts[:-1]
        )
        looks["its end is an end"] = any(text.endswith(texts[-1].split()[-1]) for text in texts[:-1])
    return looks, verdict


def guessing_rates(start, count):
    """Returns how often each look gives the verdict, to a guesser who learned it from other questions."""
    steps = [step for code in codes(start)[:count] for step in steps_of(code)]
    seen = [looks_and_verdict(step) for step in steps if step.kind == "same-meaning" or step.argument]
    learned, tried = seen[::2], seen[1::2]
    votes = defaultdict(int)
    for looks, verdict in learned:
        for look in looks.items():
            votes[look] += 1 if verdict else -1
    return {
        name: sum((votes[name, looks[name]] > 0) == verdict for looks, verdict in tried) / len(tried)
        for name in seen[0][0]
    }


@pytest.mark.slow
@pytest.mark.parametrize("start", LEVELS[4:])
def test_no_look_gives_the_verdict_away(start):
    rates = guessing_rates(start, 40 if start == "S5" else 80)
    assert 0.4 < rates["nothing"] < 0.6
    assert max(rates.values()) < 0.67, rates
