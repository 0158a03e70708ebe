"""Spelling has one answer in every script, and only sensible rule cards are proposed."""

import unicodedata
from functools import cache
from hashlib import sha256
from random import Random

import pandas as pd
import pytest

import ikyd
from ikyd import steps
from ikyd.classroom.store.digests import _rule_texts
from ikyd.common.bitsets import bitset_of
from ikyd.files.decks import read_deck
from ikyd.rules.words.letters import letters
from ikyd.teaching.chips.rule_chips import chip_rows
from ikyd.teaching.lessons.checking import walk
from tests.files.tables.reading import INPUTS

WORDS = {
    "Polish": "wąż mysz łabędź koza kot zebra pies jeż",
    "Turkish": "Irmak İnek ılık iki Işık kedi kapı saat",
    "German": "Fuß Straße Wasser Haus Bär groß Ball Kuss",
    "Vietnamese": "mèo chó cá bò dê ếch gà đèn",
    "Welsh": "cwm llaw ffa bwrdd ci cath afal mochyn",
    "Greek": "σκύλος γάτα άλογο ήλιος αγελάδα σπίτι θάλασσα ΛΥΚΟΣ",
    "Russian": "кот ёж йод ванна мама конь чай ель",
    "Hebrew": "שָׁלוֹם מים כלב מלך ספר ים בית לחם",
    "Arabic": "كِتَاب أسد باب بيت مدرسة قلم ماء كلب",
    "Hindi": "मकान पानी सोना दुकान गाना किताब क्षत्रिय स्त्री",
    "Thai": "แมว ไก่ น้ำ ม้า หมา เด็ก กา นก",
    "Chinese": "猫 熊猫 妈妈 火车 火山 汽车 长颈鹿 山",
    "Japanese": "ねこ いぬ がっこう かさ コーヒー きしゃ 山 かめ",
    "Korean": "고양이 강아지 가방 사과 사자 호랑이 곰 의자",
    "mixed": "👨‍👩‍👧 👩 🇺🇸🇪🇸 R2 bar 7 3cats café!",
}


@cache
def deck_in(language, form="NFC"):
    return ikyd.load_deck(pd.DataFrame({"word": unicodedata.normalize(form, WORDS[language]).split()}))


def fitting(rule):
    return " ".join(card.name for card in rule.deck if rule.fits(card))


def test_the_tables_of_three_teachers():
    polish, hindi, turkish = (
        read_deck(INPUTS / f"{name}.csv") for name in ("accent-last-letter", "vowel-signs", "dotless-i")
    )
    assert fitting(polish.rule("last(name) = z")) == fitting(polish.rule("name ends with z"))
    assert fitting(polish.rule("name contains z")) == "wąż mysz łabędź koza zebra jeż"
    assert not {"last(name) = z", "name contains z"} & {rule.text for rule in polish.rules}
    assert "name ends with ż" in [rule.text for rule in polish.rules]
    assert fitting(hindi.rule("last(name) = न")) == "मकान दुकान"
    assert fitting(turkish.rule("last(name) in (a, e, i, o, u)")) == "kapı sarı kedi elma kırmızı"
    assert fitting(turkish.rule("vowels(name) = 3")) == "kırmızı"


@pytest.mark.parametrize(
    ("language", "typed", "words"),
    [
        ("Polish", "last letter is ż", "wąż jeż"),
        ("Turkish", "starts with ı", "Irmak ılık Işık"),
        ("Turkish", "starts with İ", "İnek iki"),
        ("German", "has a ß in it", "Fuß Straße groß"),
        ("German", "ends with ss", "Fuß groß Kuss"),
        ("Vietnamese", "contains ê", "dê ếch"),
        ("Greek", "last(name) in (ς, ι)", "σκύλος ήλιος σπίτι ΛΥΚΟΣ"),
        ("Greek", "starts with a vowel", "άλογο ήλιος αγελάδα"),
        ("Russian", "starts with е", "ель"),
        ("Hebrew", "contains מ", "שָׁלוֹם מים מלך ים לחם"),
        ("Arabic", "letters(name) = 4", "كِتَاب"),
        ("Hindi", "ends with ना", "सोना गाना"),
        ("Hindi", "first(name) = क", "किताब क्षत्रिय"),
        ("Hindi", "letters(name) = 1", "स्त्री"),
        ("Hindi", "vowels(name) = 0", ""),
        ("Japanese", "starts with か", "かさ かめ"),
        ("Korean", "contains 고", "고양이"),
        ("mixed", "name contains 👩", "👩"),
        ("mixed", "name contains 🇸🇪", ""),
        ("mixed", "length(name) = 1", "👨‍👩‍👧 👩 7"),
        ("mixed", "has “r” as its last letter", "R2 bar"),
    ],
)
def test_answers(language, typed, words):
    assert fitting(deck_in(language).readings(typed)[0]) == words


@pytest.mark.parametrize(
    ("language", "text", "word", "fact"),
    [
        ("Polish", "name ends with z", "jeż", "ends with “ż”, which counts as “z”, so"),
        ("German", "name contains ss", "Fuß", "contains “ß”, which counts as “ss”, so"),
        ("Hindi", "last(name) = न", "पानी", "ends with “नी”, so"),
        ("Greek", "name ends with σ", "ήλιος", "ends with “ς”, so"),
        ("Turkish", "vowels(name) = 2", "kapı", "has 2 vowels (a, ı), so"),
        ("mixed", "last(name) = r", "R2", "has “r” as its last letter, so"),
    ],
)
def test_reasons(language, text, word, fact):
    deck = deck_in(language)
    assert deck.rule(text).reason(deck.card(word), None).startswith(f"“{word}” {fact}")


@pytest.mark.parametrize("language", WORDS)
def test_one_sentence_has_one_answer_however_it_is_typed_or_worked_out(language):
    deck, apart = deck_in(language), deck_in(language, "NFD")
    used = sorted({*letters(WORDS[language]), *letters(WORDS[language].upper()), "s", "z"})
    by_sentence = {}

    def yeses(text):
        rule = deck.rule(text)
        answers = rule.answers(None)
        says = [rule.fits(card) for card in deck]
        assert answers == (bitset_of(says), bitset_of(one is False for one in says)), text
        assert apart.rule(unicodedata.normalize("NFD", text)).answers(None) == answers, text
        assert deck.rule(rule.text) == rule
        assert by_sentence.setdefault(str(rule), answers) == answers, text
        assert all(rule.reason(card, None) for card in deck)
        return answers.yes

    for letter in Random(language).sample(used, 6):
        anywhere = yeses(f'name contains "{letter}"')
        for how, place in (("starts", "first"), ("ends", "last")):
            assert not yeses(f'name {how} with "{letter}"') & ~anywhere
            at_the_place = yeses(f'{place}(name) = "{letter}"')
            assert yeses(f'{place}(name) in ("{letter}")') == at_the_place
            spelled = deck.rule(f'{place}(name) = "{letter}"').text.partition(" = ")[2]
            assert not at_the_place & ~yeses(f"name contains {spelled}")
            yeses(f"name {how} with {spelled}")
    for count in ("length", "letters", "vowels", "vowel_pairs", "doubles", "repeats"):
        yeses(f"{count}(name) >= 2")
    yeses("last(name) in (a, e, i, o, u)")
    assert [rule.text for rule in apart.rules] == [rule.text for rule in deck.rules]


@pytest.mark.parametrize(
    ("language", "unfit"),
    [
        ("Polish", ["vowel", "contains “a”"]),
        ("Turkish", ["“i”", "“ı”", "repeated"]),
        ("Welsh", ["vowel", "letters", "double", "“l”", "“c”"]),
        ("Russian", ["vowel"]),
        ("Arabic", ["vowel", "double", "“ا”"]),
        ("Hindi", ["vowel", "letter"]),
        ("Thai", ["vowel", "letter", "with"]),
        ("Chinese", ["vowel", "letter"]),
        ("Japanese", ["vowel", "letter", "ー"]),
        ("Korean", ["vowel", "letter"]),
    ],
)
def test_proposals_suit_the_script(language, unfit):
    rules = deck_in(language).rules
    assert len(rules) >= 5
    assert not [str(rule) for rule in rules if any(words in str(rule) for words in unfit)]


def test_chips_offer_the_decks_own_letters():
    def rows(language):
        found = chip_rows(deck_in(language), False, ("name",))
        return {row.label: "".join(option.word for option in row.options) for row in found}

    assert rows("Polish")["Starts with"].endswith("XYZŁ")
    assert rows("Russian")["Starts with"] == "ВЕЙКМЧЁ"
    assert [[*rows(language)] for language in ("Chinese", "Thai")] == [
        ["Length", "Starts with"],
        ["Contains"],
    ]


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("Polish", "0467441a860a"),
        ("Hindi", "a2a0a5e5f126"),
        ("German", "38cf5e13ff76"),
        ("Greek", "87bc5ed6d968"),
    ],
)
def test_a_literal_reading_has_the_rule_cards_of_a_release(name, digest):
    frame = pd.DataFrame({"word": WORDS[name].split()})
    texts = "|".join(_rule_texts(ikyd.load_deck(frame, literal=True)))
    assert sha256(texts.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(("language", "secret"), [("Polish", "name contains z"), ("Hindi", "last(name) = र")])
def test_a_lesson_that_was_proved_on_other_answers_still_plays(language, secret):
    start = ikyd.hypotheses(deck_in(language), [secret, "letters(name) = 3"])
    lesson = ikyd.Lesson(start, secret, steps=[steps.Conjecture(ways=["build"], columns=["name"])])
    assert "type" in walk(lesson._lesson)[0].question.options
