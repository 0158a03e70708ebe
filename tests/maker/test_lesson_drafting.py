"""A drafted lesson has tempting rivals, and clues that each teach something."""

import pytest

import ikyd
from ikyd.maker import blueprint as making
from ikyd.maker.lesson_drafting import drafted
from ikyd.rules.syntax import cells
from ikyd.teaching.lessons.checking import advice, unfair, walk
from ikyd.teaching.puzzles.rivals import is_of_spelling, tempting
from tests.presses import send
from tests.samples import AT, load_lesson


@pytest.mark.parametrize("name", ["animals", "characters", "shapes"])
def test_every_rule_card_makes_a_lesson_whose_clues_each_teach(animals, name):
    deck = animals if name == "animals" else ikyd.load_deck(name)
    for number, secret in enumerate(deck.rules):
        draft = making.blueprint(secret, [*making.BANDS][number % 3])
        counts = [len(scene.remaining) for scene in draft.scenes()]
        assert 4 <= counts[0] <= making.BANDS[draft.band][1] + 1
        assert len({is_of_spelling(rule) for rule in draft.rules}) == 1
        assert secret.looks_back or (counts[-1] == 1 and counts == sorted(set(counts), reverse=True)), secret
        last = walk(lesson := drafted(draft))[-1]
        assert (last.step.kind, "on show" in str(advice(lesson)), unfair(lesson)) == ("conjecture", False, [])


def test_rivals_tempt_more_than_the_other_rule_cards(animals):
    secret = animals.rule('"Lays eggs"')
    rivals = tempting(secret, 5, is_for_young=False)

    def shared(rules):
        return sum((rule.answers(None).yes & secret.answers(None).yes).bit_count() for rule in rules) / len(
            rules
        )

    assert shared(rivals) > 1.25 * shared([rule for rule in animals.rules if rule not in (secret, *rivals)])


def test_rivals_keep_to_the_facts_on_the_card_and_the_secrets_own_is_added(maker):
    send(
        maker,
        *(f"showing:{AT(title)}:card" for title in ("Habitat", "Legs")),
        "stage:lesson",
        "secret:Fur",
        "save",
    )
    lesson = load_lesson("a-secret-rule-animals")
    assert lesson.deck.card("cat").face.caption.split("\n")[1:] == ["habitat: farm", "legs: 4", "fur: yes"]
    assert {cell.column for rule in lesson.listed_rules for cell in cells(rule.formula)} == {
        "Habitat",
        "Legs",
        "Fur",
    }
