"""Clues about who knows what mean what a naive model says, and their reasons are true."""

import re
from itertools import combinations
from random import Random

import pandas as pd
import pytest

import ikyd
from ikyd.inference.deduction.suspects import Suspects
from ikyd.rules.sight import Sight
from tests.inference.deduction import kripke
from tests.inference.deduction.kripke import CHERYLS_CLUES, after, birthdays, children

CUBE = [(f"w{a}{b}{c}", a, b, c) for a in range(3) for b in range(3) for c in range(3)]
DECK = ikyd.load_deck(pd.DataFrame(CUBE, columns=["name", *"abc"]))
START = birthdays([])


def names(left):
    return [card.name for card in left]


def numbers(clues):
    return [clue.number for clue in clues]


def test_cheryls_birthday_comes_from_the_statements_alone():
    left = after(START, CHERYLS_CLUES)
    assert (names(left), left.counts) == (["July 16"], (10, 5, 3, 1))
    assert numbers(left.because("day = 16")) == [1, 2, 3]
    assert numbers(left.because("month != May")) == [1]
    assert left.why_not("July 14").number == 2
    assert left.to_frame().reason["July 14"] == (
        "If it were July 14, Bernard could not have known. To Bernard, August 14 would look the same."
    )
    assert left.after(1).follows("Bernard knows") is None
    assert left.follows("Albert knows that Bernard knows")


@pytest.mark.parametrize("count", range(1, 6))
def test_muddy_children_know_in_the_round_of_their_number(count):
    left = children(count)
    everyone = [column.name for column in left.deck.columns]
    left = left.told(" or ".join(f"{who} = muddy" for who in everyone))
    for this_round in range(1, count + 1):
        knowing = {who: left.rule(f"{who} knows whether {who} = muddy") for who in everyone}
        assert min([*world.cells.values()].count("muddy") for world in left) == this_round
        for world in left:
            muddy = [who for who in everyone if world.cells[who] == "muddy"]
            stepping = [who for who in everyone if knowing[who].fits(world)]
            assert stepping == (muddy if len(muddy) == this_round else [])
        left = left.told(f"count({', '.join(rule.text for rule in knowing.values())}) = 0")
    assert numbers(left.conflict()) == [*range(1, count + 2)]


def puzzles(how_many):
    """Yields suspects with a few clues, and the same puzzle as the naive model holds it."""
    for seed in range(how_many):
        chance = Random(seed)
        sees = {who: chance.sample("abc", chance.choice([0, 1, 1, 2])) for who in ("Ann", "Bo", "Cy")}
        left = Suspects.of(DECK, chance.sample(DECK.cards, chance.randrange(4, 14))).seen_by(sees)
        worlds, clues = [card.cells for card in left], []
        for _clue in range(4):
            formula = kripke.random_formula(chance, [*sees], 3)
            is_true = left.rule(kripke.text_of(formula)).fits(chance.choice([*left] or DECK.cards))
            clues.append((formula, bool(is_true) and chance.random() < 0.9))
            left = left.told(kripke.text_of(formula), clues[-1][1])
        yield left, worlds, clues, sees


PUZZLES = [*puzzles(80)]


def test_the_engine_agrees_with_a_naive_model_and_each_rule_reads_back():
    for left, worlds, clues, sees in PUZZLES:
        for count, clue in enumerate(left.clues, 1):
            assert [card.cells for card in left.after(count)] == kripke.announced(clues[:count], worlds, sees)
            assert left.after(count - 1).rule(clue.rule.text) == clue.rule


def test_the_clues_that_are_named_suffice_alone_and_no_fewer_would():
    sizes = set()
    for left, worlds, clues, sees in PUZZLES:

        def is_enough(places, unwanted, worlds=worlds, clues=clues, sees=sees):
            retold = worlds
            for place in places:
                retold = kripke.announced([clues[place]], retold, sees)
                if any(world not in retold for world in kripke.announced(clues[: place + 1], worlds, sees)):
                    return False
            return not any(world in retold for world in unwanted)

        asked = [] if left.count else [(left.conflict(), worlds)]
        for value in range(3 if left.count else 0):
            if (holds := left.follows(f"a = {value}")) is not None:
                unwanted = [world for world in worlds if (world["a"] == value) != holds]
                asked.append((left.because(f"a = {value}"), unwanted))
        for named, unwanted in asked:
            sizes.add(len(named))
            assert is_enough([clue.number - 1 for clue in named], unwanted)
            assert not named or not any(
                is_enough(some, unwanted) for some in combinations(range(4), len(named) - 1)
            )
    assert sizes >= {0, 1, 2, 3}


def test_a_claim_about_knowledge_rests_on_all_that_was_heard_and_a_supposition_is_not_heard():
    left = after(START, CHERYLS_CLUES[:1])
    assert numbers(left.because("not Albert knows")) == [1]
    assert left.told("month = July").follows("Bernard knows") is True
    assert left.supposing("month = July").follows("Bernard knows") is None
    assert numbers(left.supposing('name = "July 16"').because("Bernard knows")) == [1, 2]


def test_each_reason_is_true_and_names_a_real_look_alike():
    heard = set()
    for left, worlds, clues, sees in PUZZLES:
        for count, (formula, _holds) in enumerate(clues):
            while formula[0] == "not":
                formula = formula[1]
            if formula[0] not in ("knows", "that", "whether"):
                continue
            before = kripke.announced(clues[:count], worlds, sees)
            for world in before:
                reason = left.clues[count].reason(DECK.card(world["name"]))
                how, who, *claim = formula
                is_true = kripke.truth(formula, world, before, sees)
                opening = f"If it were {world['name']}, {who} {'would' if is_true else 'could not'} have "
                assert reason.startswith(opening)
                alike = {one["name"]: one for one in kripke.alike(who, world, before, sees)}
                why = re.search(
                    r"( at once)|\. (In fact|Nothing else|That is true|That is false)|\. To \w+, (w\d+)",
                    reason,
                )
                said = why[why.lastindex]
                answers = {
                    name: kripke.truth(*claim, one, before, sees) for name, one in alike.items() if claim
                }
                if said in alike:
                    assert said != world["name"]
                    assert not claim or answers[said] != answers[world["name"]]
                    said = "witness"
                else:
                    assert {
                        " at once": len(kripke.alike(who, world, worlds, sees)) == 1,
                        "In fact": how == "that" and not answers.get(world["name"]),
                        "Nothing else": len(alike) == 1,
                        "That is true": {*answers.values()} == {True},
                        "That is false": {*answers.values()} == {False},
                    }[said]
                heard.add(said)
    assert len(heard) == 6


@pytest.mark.parametrize(
    ("rule", "sentence", "card", "reason"),
    [
        (
            "not bernard KNOWS",
            "Bernard doesn’t know which it is.",
            "May 19",
            "If it were May 19, Bernard would have known at once.",
        ),
        (
            CHERYLS_CLUES[0],
            "Albert doesn’t know which it is, but knows that Bernard doesn’t know which it is.",
            "May 15",
            "If it were May 15, Albert could not have been sure that Bernard doesn’t know which it is. "
            "To Albert, May 19 would look the same. In that case, Bernard would have known at once.",
        ),
        (
            '"Albert" knows that day > 15 or day = 14',
            "Albert knows that the day is more than 15, or the day is 14.",
            "July 16",
            "The day is 16, not 14. If it were July 16, Albert could not have been sure that the day is more "
            "than 15. To Albert, July 14 would look the same. In that case, the day (14) is 15 or less.",
        ),
        (
            "¬Bernard knows that (month = May ∨ month = June)",
            "Bernard can’t be sure that (the month is May or the month is June).",
            "June 18",
            "If it were June 18, Bernard would have known that (the month is May or the month is June). "
            "Nothing else that was left would look the same.",
        ),
    ],
)
def test_clues_and_reasons_are_in_plain_words(rule, sentence, card, reason):
    (clue,) = START.told(rule).clues
    assert (str(clue), clue.reason(START.deck.card(card))) == (sentence, reason)


@pytest.mark.parametrize(
    ("column", "values", "verb", "fact", "hidden", "seen"),
    [
        ("{}", ["muddy", "clean"], "", "Ann is muddy", "whether Ann is muddy", "Bo"),
        ("{}", [True, False], "", "Ann is true", "whether Ann is true", "Bo"),
        ("{}", ["knight", "knave"], "", "Ann is a knight", "whether Ann is a knight", "Bo"),
        ("{}", ["red", "blue", "tan"], "wears", "Ann wears red", "what Ann wears", "Bo"),
        ("{}", [1, 2], "", "Ann’s number is 1", "Ann’s number", "Bo’s number"),
        ("{}_hat", ["red", "blue"], "", "Ann’s hat is red", "Ann’s hat", "Bo’s hat"),
    ],
)
def test_a_column_with_someones_name_is_that_person(column, values, verb, fact, hidden, seen):
    ann, bo = column.format("ann"), column.format("bo")
    deck = ikyd.combinations({ann: values, bo: values}, verb=verb)
    left = ikyd.suspects(deck, sees={"Ann": [bo], "Bo": [ann]})
    assert [card.name for card in left] == [card.name for card in deck]
    told = left.told(deck.rule(f"{ann} = {values[0]}")).told("not Ann knows")
    assert [*map(str, told.clues)] == [f"{fact}.", f"Ann doesn’t know {hidden}."]
    assert left.panel().viewpoints[0].sees == seen
    assert left.told("Ann knows").clues[0].reason(deck.cards[-1]) == (
        f"In this world, Ann could not have known. To Ann, a world where {fact} would look the same."
    )


def test_a_rule_is_judged_afresh_each_time_that_it_is_told():
    rule = START.rule("Bernard knows")
    assert names(START.told(rule)) == ["May 19", "June 18"]
    later = after(START, CHERYLS_CLUES[:1]).told(rule)
    assert names(later) == ["July 16", "August 15", "August 17"]
    assert later.clues[1].reason(START.deck.card("May 19")) == "May 19 was already out."


def test_the_new_words_are_still_names_wherever_a_name_can_stand():
    deck = ikyd.combinations({"knows": [True, False], "that": ["whether", "knows"]})
    left = ikyd.suspects(deck, sees={"knows": ["knows"], "Mr Nobody": []})
    assert deck.rule("not knows and that = knows").text == "not knows and that = knows"
    assert left.told("knows knows that knows").count == 2
    assert left.told("knows knows whether that = whether").count == 0
    assert left.told("knows").told("that = knows").follows("mr_nobody knows")


def test_an_unknown_cell_settles_nothing_and_can_not_be_seen():
    table = pd.DataFrame({"name": [*"pqrst"], "row": [1, 1, 2, 2, 3], "legs": [2, None, 4, None, 2]})
    deck = ikyd.load_deck(table)
    left = ikyd.suspects(deck, sees={"Ann": ["row"]})
    assert [*map(left.rule("Ann knows that legs = 2").fits, "pqrst")] == [None, None, False, False, True]
    assert [*map(left.rule("Ann knows whether legs = 2").fits, "pqrst")] == [None] * 4 + [True]
    assert names(left.told("Ann knows that legs = 2")) == [*"pqt"]
    with pytest.raises(ikyd.IkydError, match="Ann sees “legs”, but the deck doesn’t have that for “q”"):
        ikyd.suspects(deck, sees={"Ann": ["legs"]})


GRID = ikyd.grid({"person": ["Ann", "Bo"], "pet": ["cat", "dog"]})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: START.told("Albrt knows"), "nobody called “Albrt”. Did you mean “Albert”"),
        (lambda: START.told("Albert knows day = 14"), "Put “that” or “whether” after “knows”"),
        (lambda: START.told("Albert knows that " * 60 + "day = 14"), "nested more than 50 deep"),
        (lambda: START.told("Albert knows that previous.day = 14"), "looks at the previous card"),
        (lambda: ikyd.suspects(START.deck).told("Albert knows"), "with “sees” to say who sees"),
        (lambda: ikyd.hypotheses(START.deck, [START.rule("Albert knows")]), "A secret rule, a game"),
        (lambda: ikyd.new_game("line", secret="Albert knows"), "know what “Albert” means"),
        (lambda: ikyd.suspects(GRID).told("Ann knows"), "a logic grid can’t use it"),
        (lambda: ikyd.suspects(GRID, sees={"Ann": []}), "A logic grid can’t have “sees”"),
        (lambda: ikyd.suspects(START.deck, sees={"Ann": ["mnth"]}), "no column “mnth”. Did you mean “month”"),
        (lambda: ikyd.suspects(START.deck, sees={"Ann": [], "ANN": []}), "a name of their own"),
        (lambda: ikyd.suspects(START.deck, sees={"Ann": None}), "a list of the columns that Ann sees"),
        (lambda: ikyd.suspects(START.deck, sees=["Ann"]), "give each person’s columns"),
        (START.explain, "can’t have “sees”"),
    ],
)
def test_a_mistake_gets_a_clear_error(call, message):
    with pytest.raises(ikyd.IkydError, match=message):
        call()


def test_the_search_for_the_fewest_clues_is_bounded_and_still_true(monkeypatch):
    monkeypatch.setattr("ikyd.inference.deduction.knowledge.judging._EFFORT", 0)
    left = after(START, ["day > 1", *CHERYLS_CLUES])
    monkeypatch.setattr(Sight, "like_any", lambda *_arguments: pytest.fail("It retold a clue."))
    assert numbers(left.because("day = 16")) == [2, 3, 4]


def test_the_panel_sorts_the_suspects_by_what_each_person_sees():
    table = START.panel().table
    assert [group.look for group in table.across.groups] == [*map(str, range(14, 20))]
    assert {look: [card.cells["day"] for card in boxes if card] for look, boxes in table.rows} == kripke.DATES
    panel = children(3).told("c0 = muddy or c1 = muddy or c2 = muddy").panel()
    assert panel.table is None
    assert [len(group.cards) for group in panel.viewpoints[0].groups] == [2, 2, 2, 1]
    hidden = after(START, CHERYLS_CLUES).panel(mode="count")
    assert sum(len(group.cards) for group in hidden.viewpoints[0].groups) == 10
