"""Arguments of all, some and none get the textbook's verdicts, and those of a search through every world."""

import random
import re
from itertools import combinations, pairwise, product

import pytest

import ikyd
from ikyd.common.errors import IkydError
from ikyd.inference.deduction.logic.opening import argument_of
from ikyd.inference.deduction.logic.term_argument import TermArgument
from ikyd.inference.deduction.logic.truth_table import TruthTable
from ikyd.rules.logic.form import ArgumentForm, WordedSentence
from tests.small_worlds import Plain, random_sentence, where, worlds

FIGURES = {1: ("MP", "SM"), 2: ("PM", "SM"), 3: ("MP", "MS"), 4: ("PM", "MS")}
VALID = {
    1: "Barbara Celarent Darii Ferio",
    2: "Cesare Camestres Festino Baroco",
    3: "Disamis Datisi Bocardo Ferison",
    4: "Camenes Dimaris Fresison",
}
WITH_IMPORT = {
    1: "Barbari Celaront",
    2: "Cesaro Camestros",
    3: "Darapti Felapton",
    4: "Bramantip Camenos Fesapo",
}


def forms_named(names):
    """The vowels of a syllogism's name are its mood."""
    return {("".join(re.findall("[aeio]", name)).upper(), n) for n in names for name in names[n].split()}


def test_the_256_syllogisms_give_the_textbooks_15_and_24():
    valid, with_import, wanting = set(), set(), set()
    for mood, (figure, pairs) in product(map("".join, product("AEIO", repeat=3)), FIGURES.items()):
        *premises, conclusion = (
            str(Plain(shape, *pair)) for shape, pair in zip(mood, [*pairs, "SP"], strict=True)
        )
        claim = ikyd.argument(premises, conclusion)
        assert [term.name for term in claim.terms] == ["S", "P", "M"]
        imported = ikyd.argument(premises, conclusion, existential_import=True)
        for forms, belongs in (
            (valid, claim.is_valid),
            (with_import, imported.is_valid),
            (wanting, claim.needs_import),
        ):
            if belongs:
                forms.add((mood, figure))
    assert (len(valid), len(with_import)) == (15, 24)
    assert valid == forms_named(VALID)
    assert wanting == with_import - valid == forms_named(WITH_IMPORT)


@pytest.mark.parametrize(
    ("premise", "claim", "modern", "traditional"),
    [
        # The square of opposition.
        ("all S are P", "some S are not P", False, False),
        ("no S are P", "some S are P", False, False),
        ("all S are P", "no S are P", None, False),
        ("all S are P", "some S are P", None, True),
        ("no S are P", "some S are not P", None, True),
        ("it is false that some S are P", "some S are not P", None, True),
        ("some S are P", "some S are not P", None, None),
        # Conversion.
        ("no S are P", "no P are S", True, True),
        ("some S are P", "some P are S", True, True),
        ("all S are P", "all P are S", None, None),
        ("all S are P", "some P are S", None, True),
        ("some S are not P", "some P are not S", None, None),
        # Obversion.
        ("all S are P", "no S are non-P", True, True),
        ("no S are P", "all S are non-P", True, True),
        ("some S are P", "some S are not non-P", True, True),
        ("some S are not P", "some S are non-P", True, True),
        # Contraposition.
        ("all S are P", "all non-P are non-S", True, True),
        ("some S are not P", "some non-P are not non-S", True, True),
        ("no S are P", "no non-P are non-S", None, None),
        ("no S are P", "some non-P are not non-S", None, True),
        ("some S are P", "some non-P are non-S", None, None),
        # A world is never empty.
        ("everything is P", "something is P", True, True),
    ],
)
def test_an_immediate_inference(premise, claim, modern, traditional):
    assert ikyd.argument([premise], claim).follows(claim) is modern
    assert ikyd.argument([premise], claim, existential_import=True).follows(claim) is traditional


def as_plain(world):
    kinds = [frozenset(side.term.name for side in thing.kind.sides if side.is_in) for thing in world.things]
    return kinds, {thing.who: kind for thing, kind in zip(world.things, kinds, strict=True) if thing.who}


def check_chain(lines, premises, among):
    """Checks that each step follows from the premise that it cites and from what was said before it."""
    facts, before = set(), set()
    for line in lines[:-1]:
        said = re.search(r"(?:it|Tom) is (not )?([ABC])\.$", line)
        if not said:
            inside, _but, outside = re.sub(r"is (not|neither)", "|", line.removeprefix("A world")).partition(
                "|"
            )
            facts = {
                (term, part is inside)
                for part in (inside, outside)
                for term in re.findall(r"\b[ABC]\b", part)
            }
            continue
        fact = (said[2], not said[1])
        if line.startswith("Suppose"):
            before = set(facts)
        elif line.startswith("That"):
            assert any((term, not is_in) in facts for term, is_in in facts)
            facts = before
        else:
            for things, named in where([premises[int(line.split()[2][:-1]) - 1]], among):
                for thing in [named["Tom"]] if "Tom" in line else things:
                    if all((term in thing) == is_in for term, is_in in facts):
                        assert (fact[0] in thing) == fact[1], lines
        facts.add(fact)


@pytest.mark.parametrize("existential_import", [False, True])
def test_it_agrees_with_a_search_through_every_world(existential_import):
    rng = random.Random(29)
    verdicts = set()
    for _ in range(50):
        *premises, conclusion = sentences = [random_sentence(rng) for _ in range(rng.randint(2, 5))]
        claim = ikyd.argument(map(str, premises), str(conclusion), existential_import=existential_import)
        every = worlds(sentences, existential_import)
        left = where(premises, every)
        refuting = [world for world in left if not conclusion.is_true(*world)]
        verdicts.add((claim.is_valid, bool(left)))
        assert claim.is_valid == (not refuting), claim
        assert claim.count == len({thing for things, _named in left for thing in things})
        if refuting:
            smallest = min(len(things) for things, _named in refuting)
            things, named = as_plain(claim.counterexample())
            assert len(things) == smallest
            assert (set(things), named) in [(set(some), who) for some, who in refuting]
            continue
        against = [world for world in every if not conclusion.is_true(*world)]
        for found, among in (
            (claim.needed_premises(), against),
            *([] if left else [(claim.conflict(), every)]),
        ):
            assert not where([premises[clue.number - 1] for clue in found], among)
            assert not found or all(where(fewer, among) for fewer in combinations(premises, len(found) - 1))
        if left:
            check_chain(claim.explain(), premises, every)
    assert verdicts == {(True, True), (True, False), (False, True)}


def test_a_sorites_is_explained_link_by_link_without_its_idle_premise():
    premises = [
        "No one who can juggle is clumsy.",
        "All lighthouse keepers own a ladder.",
        "Some bakers are poets.",
        "Only people who are clumsy drop the teapot.",
        "Everyone who owns a ladder picks apples.",
        "Anyone who does not drop the teapot is invited to tea.",
        "Nobody who cannot juggle picks apples.",
    ]
    claim = ikyd.argument(premises, "Therefore, every lighthouse keeper is invited to tea.")
    assert len(claim.terms) == 9
    assert claim.explain() == [
        "Think of a lighthouse keeper. Any one will do.",
        "By premise 2, this person owns a ladder.",
        "By premise 5, this person picks apples.",
        "By premise 7, this person can juggle.",
        "By premise 1, this person is not clumsy.",
        "By premise 4, this person does not drop the teapot.",
        "By premise 6, this person is invited to tea.",
        "So “every lighthouse keeper is invited to tea” must be true.",
    ]
    assert [clue.number for clue in claim.because("some poets are bakers")] == [3]
    assert [clue.number for clue in claim.because("some lighthouse keepers are clumsy")] == [1, 2, 5, 7]
    assert claim.because("all poets can juggle") is None
    assert claim.panel().regions == ()


def test_a_sorites_about_some_follows_the_thing_that_exists():
    premises = [
        "no geese whistle",
        "some pets are geese",
        "all referees whistle",
        "only referees wear stripes",
    ]
    assert ikyd.argument(premises, "not every pet wears stripes").explain()[:-1] == [
        "By premise 2, there is a pet that is a goose.",
        "By premise 1, it does not whistle.",
        "By premise 3, it is not a referee.",
        "By premise 4, it does not wear stripes.",
    ]


def test_twenty_terms_are_judged_and_one_more_is_refused():
    links = [f"all T{one} are T{other}" for one, other in pairwise(range(21))]
    claim = ikyd.argument(links[:-1], "all T0 are T19")
    assert (claim.is_valid, claim.counts[0], claim.count) == (True, 2**20, 21)
    with pytest.raises(IkydError, match="21 terms"):
        claim.told(links[-1])
    with pytest.raises(IkydError, match="61 premises"):
        ikyd.argument(links[:1] * 61, links[0])


def test_a_counterexample_is_a_small_world_in_words():
    claim = ikyd.argument(["Tom is a cat", "some cats are pets"], "all C are pets", key={"C": "cats"})
    world = claim.counterexample()
    assert world.lines == ["Tom, a cat that is a pet", "a cat that is not a pet"]
    assert [world.why(sentence) for sentence in claim.sentences] == [
        "“Tom is a cat” is true here: Tom is a cat.",
        "“some cats are pets” is true here: there is a cat that is a pet.",
        "“all C are pets” is false here: there is a cat that is not a pet.",
    ]
    assert claim.counterexamples.to_dict("list") == {
        "Tom": ["a cat that is a pet", "a cat that is not a pet"],
        "thing 1": ["a cat that is not a pet", "a cat that is a pet"],
    }
    assert claim.concluding("some pets are cats").counterexamples.empty


def test_counterexamples_stop_at_64():
    assert len(ikyd.argument([f"all A are B{n}" for n in range(9)], "all C are D").counterexamples) == 64


def test_it_says_when_only_existential_import_is_wanting():
    claim = ikyd.argument(["all unicorns are horses"], "some horses are unicorns")
    assert (
        claim.explain()[-1]
        == "It is valid only if we assume that there is a unicorn, and no premise says so."
    )
    assert claim.concluding("all horses are unicorns").import_remark == ""


def test_the_panel_has_each_shaded_region_and_each_mark():
    claim = ikyd.argument(["some S are M", "all M are P", "Tom is S"], "some S are P")
    panel = claim.panel()
    assert {one.kind.name: one.clue.number for one in panel.regions if one.clue} == {"TFT": 2, "FFT": 2}
    assert [(mark.who, mark.places) for mark in panel.marks] == [("", [0]), ("Tom", [0, 1, 3])]
    assert [mark.places for mark in claim.after(1).marks] == [[0, 2]]
    assert claim.after(2).just_fallen(1)[0].reason == "By premise 2, everything that is M is P."
    hidden = claim.panel(mode="count")
    assert (hidden.counts, hidden.marks, {one.clue for one in hidden.regions}) == ((8, 8, 6, 6), (), {None})
    frame = claim.to_frame()
    assert list(frame) == ["S", "P", "M", "can exist"]
    assert frame["can exist"].tolist() == (frame.P | ~frame.M).tolist()
    assert frame.S.tolist() == [True] * 4 + [False] * 4


def test_a_premise_that_does_not_hold_is_denied_and_survives_its_form():
    claim = ikyd.argument(["Tom is a cat"], "some cats are not pets").told("All cats are pets.", False)
    assert (
        repr(claim)
        == "<Valid argument: Tom is a cat; This is false: All cats are pets ∴ some cats are not pets>"
    )
    assert claim.form.premises == ["Tom is a cat", "It is false that all cats are pets."]
    assert argument_of(claim.form).is_valid


def test_the_authors_own_wording_survives_the_form():
    premise, conclusion = (
        WordedSentence("all C are P", "Cats purr."),
        WordedSentence("Tom is P", "Tom purrs."),
    )
    form = ArgumentForm([premise, "Tom is C"], conclusion, {"C": "cats"}, existential_import=True)
    claim = argument_of(form)
    assert (claim.is_valid, str(claim.clues[0]), claim.form) == (True, "Cats purr.", form)


def test_premises_that_clash_leave_nothing_and_prove_anything():
    claim = ikyd.argument(["no cats bark", "all dogs bark", "some cats are dogs"], "all cats are fish")
    assert (claim.counts, claim.is_valid) == ((16, 12, 8, 0), True)
    with pytest.raises(IkydError, match="Premises 1, 2 and 3 clash"):
        claim.follows("some dogs bark")
    assumed = ikyd.argument(["there are no ghosts"], "some ghosts sing", existential_import=True)
    assert assumed.clash == "Premise 1 can’t be true if every term has members, as we are assuming."


@pytest.mark.parametrize(
    ("premises", "conclusion", "kind"),
    [
        (["some → no", "some"], "no", TruthTable),
        (["not all", "a or all"], "a", TruthTable),
        (["all a are b"], "no a is non-b", TermArgument),
        (["Tweety flies"], "Tweety flies", TermArgument),
    ],
)
def test_the_two_kinds_are_told_apart(premises, conclusion, kind):
    assert type(ikyd.argument(premises, conclusion)) is kind


@pytest.mark.parametrize(
    ("premises", "conclusion", "error"),
    [
        (["p → q", "all cats are pets"], "q", "“p → q” is a formula of letters, but “all cats are pets” is"),
        (["p → q", "Tom is a cat"], "q", "is a formula of letters, but"),
        (["p q"], "q", "In the formula “p q”"),
        (["some and"], "some", "In the formula “some and”"),
        (["if it rains then it pours"], "it pours", "In the formula"),
        (["all cats"], "some cats are pets", "In the sentence “all cats”"),
        (["most cats purr"], "Tom purrs", "“most” is out of scope"),
    ],
)
def test_an_error_is_that_of_the_kind_that_was_meant(premises, conclusion, error):
    with pytest.raises(IkydError, match=error):
        ikyd.argument(premises, conclusion)


def test_a_search_that_runs_out_of_effort_still_gives_a_counterexample(monkeypatch):
    monkeypatch.setattr("ikyd.inference.deduction.logic.small_worlds._EFFORT", 0)
    claim = ikyd.argument(["no A are B", "some C are A", "Tom is B"], "all C are D", existential_import=True)
    things = claim.counterexample().things
    assert [sentence.is_true_of(things) for sentence in claim.sentences] == [True, True, True, False]
