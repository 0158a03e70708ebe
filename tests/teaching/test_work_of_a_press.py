"""A press takes a bounded amount of work, and a log that holds a slow rule still opens."""

import pytest

import ikyd
from ikyd.common.activity import Activity
from ikyd.inference.induction.spaces import Space
from ikyd.maker.blueprint import blueprint
from ikyd.rules.answering import Answering
from ikyd.teaching.conjecture.inquiry import Inquiry
from ikyd.teaching.conjecture.pooling import pooled
from ikyd.teaching.lessons.viewing import lesson_view
from ikyd.teaching.scenes.moves import Answer, Do
from tests.presses import send
from tests.rules.slow_rules import HEAVY_RULE, SUM_RULE
from tests.samples import lesson_text, load_lesson

STATING = {"deck": "triples", "rules": ["first = 2", "first = 3"], "secret": "first = 2"}


def calls(monkeypatch, owner, name):
    """Returns a list to which each call of the method adds its object."""
    made, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda self, *given: made.append(self) or method(self, *given))
    return made


def test_a_conjecture_takes_the_sum_and_refuses_a_slow_rule_without_losing_it():
    window = ikyd.lesson("the-2-4-6-trap")
    assert len(send(window, "way:type", f"type:{SUM_RULE}", "add").select(".own .tile")) == 1
    page = send(window, f"type:{HEAVY_RULE}", "add")
    assert "takes too long to check on every pair" in page.select_one(".notice").text
    assert (len(page.select(".own .tile")), page.select_one("input")["value"]) == (1, HEAVY_RULE)


def test_a_stated_rule_is_refused_at_the_screen_but_not_in_a_log(write):
    path = write("a.toml", lesson_text({"kind": "state-rule"}, **STATING))
    page = send(ikyd.lesson(path), "way:type", f"type:{HEAVY_RULE}", "check")
    assert "takes too long" in page.select_one(".notice").text
    assert Activity.replay(load_lesson(path), [Answer((HEAVY_RULE,))]).state.here.outcome.mark == "partly"


def test_a_keeper_and_a_questioner_are_refused_a_slow_rule():
    keeper = ikyd.play("line", deck="triples", keeper="person", players=["reasoner"])
    page = send(keeper, "uncover", "tab:write", f"type:{HEAVY_RULE}", "choose")
    assert "takes too long" in page.select_one(".notice").text
    primes = " or ".join(f"first * 100 + second * 10 + third + {10**23 + n} is prime" for n in range(20))
    page = send(ikyd.play("who", deck="triples"), "way:type", f"type:{primes}", "ask")
    assert "takes too long" in page.select_one(".notice").text


def test_a_log_with_slow_rules_is_replayed_and_shown_from_a_few_previous_cards(monkeypatch):
    lesson, rows = load_lesson("the-2-4-6-trap"), calls(monkeypatch, Answering, "after")
    texts = [HEAVY_RULE.replace("50", number) for number in ("11", "21")]
    log = [*(Do("add", text) for text in texts), Do("yes", "1-2-9"), Do("announce", texts[0])]
    state = Activity.replay(lesson, log).state
    done = lesson_view(lesson, state).inquiry
    assert [rule.text for rule in done.rules] == texts
    assert pooled([done.rules], lesson.puzzle.remaining).panel.total == 2
    assert lesson.apply(state, Answer(state.answers[0])).here.outcome.headline == "Here is the secret rule."
    assert 0 < sum(row._formula in [rule.formula for rule in done.rules] for row in rows) < 30


def test_each_act_of_a_conjecture_is_worked_out_once(monkeypatch):
    lesson, acts = load_lesson("the-2-4-6-trap"), calls(monkeypatch, Inquiry, "after")
    log = [Do("unsure", card.name) for card in lesson.deck.cards[:151]]
    activity = Activity.replay(lesson, log[:150])
    assert len(acts) == 150
    with pytest.raises(ikyd.IkydError, match="all that you can do here"):
        activity.play(log[150])


def test_the_maker_finds_clues_for_a_rule_on_the_previous_card_without_trying_every_pair(monkeypatch):
    tables, votes = calls(monkeypatch, Space, "all_votes"), calls(monkeypatch, Space, "_vote")
    draft = blueprint(ikyd.load_deck("triples").rule(SUM_RULE), "11-15")
    assert [*draft.scenes()[-1].remaining] == [draft.secret]
    assert (len(tables) < 20, len(votes) < 1000) == (True, True)
