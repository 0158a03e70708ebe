"""The engine agrees with plain Python on seeded random rules and clues."""

from hypothesis import given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.inference.induction.reasons import against, clue_name, why_it_says_of
from tests.strategies import RULES, decks


@settings(max_examples=300)
@given(decks, st.data())
def test_a_rules_text_parses_back_to_the_same_rule(deck, data):
    rule = deck.rule(data.draw(RULES[deck])[0])
    again = deck.rule(rule.text)
    assert (again, again.text, hash(again)) == (rule, rule.text, hash(rule))


@settings(max_examples=200)
@given(decks, st.data())
def test_fits_and_bitsets_agree_with_plain_evaluation(deck, data):
    text, plain = data.draw(RULES[deck])
    rule = deck.rule(text)
    for previous in [None, *data.draw(st.lists(st.sampled_from(deck.cards), min_size=2, max_size=2))]:
        expected = [plain(card, previous) for card in deck]
        assert [rule.fits(card, previous) for card in deck] == expected
        assert [rule.answers(previous).of(card.index) for card in deck] == expected


def runs(deck):
    return st.lists(st.lists(st.sampled_from(deck.cards), min_size=1, max_size=3), max_size=8)


@given(decks, st.data())
def test_any_clues_leave_just_the_rules_that_plain_evaluation_leaves(deck, data):
    rules = data.draw(st.lists(RULES[deck], min_size=1, max_size=6))
    seen, left, last = ikyd.hypotheses(deck, [text for text, _ in rules]), rules, None
    for run in data.draw(runs(deck)):
        if len(run) == 1 and data.draw(st.booleans()):
            left = [rule for rule in left if rule[1](run[0], last) is not False]
            seen, last = seen.yes(run[0]), run[0]
        else:
            left = [rule for rule in left if not all(map(rule[1], run, [last, *run]))]
            seen = seen.failed_run(*run) if len(run) > 1 else seen.no(run[0])
        assert list(seen) == [deck.rule(text) for text, _ in left]
    for rule in seen.space.rules:
        for clue in seen.clues:
            assert clue_name(clue, deck).lower() in against(rule, clue).lower()
            assert "says" in (why := why_it_says_of(rule, clue)) or "can’t say" in why
        assert str(rule).endswith(".")


@given(decks, st.data())
def test_truthful_clues_never_remove_the_secret(deck, data):
    rules = [
        *deck.rules,
        *(deck.rule(text) for text, _ in data.draw(st.lists(RULES[deck], min_size=1, max_size=3))),
    ]
    secret = data.draw(st.sampled_from(rules))
    seen = ikyd.hypotheses(deck, rules)
    for run in data.draw(runs(deck)):
        verdicts = list(map(secret.fits, run, [seen.last, *run]))
        if False in verdicts or (None in verdicts and data.draw(st.booleans())):
            seen = seen.failed_run(*run)
        else:
            for card in run:
                seen = seen.yes(card)
        assert secret in seen
        assert seen.why_not(secret) is None


WORDS = 'not if then else and or in is mod ( ) , = < - * . " previous legs home 3 any card abs odd'


@settings(max_examples=400)
@given(decks, st.text(max_size=30) | st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join))
def test_any_text_is_a_rule_or_a_clear_error(deck, text):
    try:
        rule = deck.rule(text)
    except ikyd.IkydError as error:
        outcome = str(error)
    else:
        outcome = None
        assert deck.rule(rule.text) == rule
    assert outcome is None or outcome.startswith("In the rule")
