"""Every version of a problem set asks the same things, and none makes its author's words untrue."""

import json
import re
from itertools import permutations, product
from random import Random

import pypdfium2
import pytest
from msgspec import structs

import ikyd
from ikyd import IkydError, steps
from ikyd.classroom.store.digests import exact_content, outline
from ikyd.teaching.lessons.checking import advice, walk
from ikyd.teaching.lessons.dealing import as_dealt, new_version
from ikyd.teaching.lessons.loading import lesson_of
from tests.classroom.problem_sets import RAIN, asked, week

AFFIRMING = ikyd.argument(["p → q", "q"], "p")
DENYING = ikyd.argument(["p → q", "¬q"], "¬p")


def versions(lesson, count=12):
    return [new_version(lesson._lesson, Random(seed)) for seed in range(count)]


def forms_of(lesson, place):
    """Returns each way in which the versions put one of the author's steps, with where they put it."""
    places = [(version, version.own_place(place)) for version in versions(lesson)]
    return {asked(version)[at] for version, at in places}, {at for _version, at in places}


def formula(chance, depth=2):
    if not depth or chance.random() < 0.2:
        return chance.choice("pqr")
    one, other = formula(chance, depth - 1), formula(chance, depth - 1)
    shapes = ["¬{0}", "({0} v {1})", "[{0}&{1}]", "({0} -> {1})", r"({0} \iff {1})", "(if {0} then {1})"]
    return chance.choice(shapes).format(one, other)


def test_a_version_has_the_same_verdicts_and_the_same_counterexamples_under_other_letters():
    chance = Random(1)
    claims = [ikyd.argument([formula(chance) for _ in range(3)], formula(chance)) for _ in range(12)]
    assert {claim.is_valid for claim in claims} == {True, False}
    for version in versions(ikyd.problem_set(claims), 4):
        for walked, (place, letters, _order) in zip(
            walk(version), json.loads(version.deal)["problems"], strict=True
        ):
            claim, dealt = claims[place], walked.before.remaining
            expected = claim.counterexamples.rename(columns=letters).to_dict("records")
            rows = dealt.counterexamples.to_dict("records")
            assert (dealt.is_valid, len(rows)) == (claim.is_valid, len(expected))
            assert all(row in rows for row in expected)


def test_syllogisms_keep_their_verdicts_and_a_letter_that_is_also_a_word_is_left_alone():
    shapes = ["all {} are {}", "no {} are {}", "some {} are {}", "some {} are not {}"]
    every = [*product(shapes, shapes, shapes, permutations("MP"), permutations("SM"))]
    claims = [ikyd.argument([a.format(*x), b.format(*y)], c.format(*"SP")) for a, b, c, x, y in every[::9]]
    claims.append(ikyd.argument(["All A are B", "Socrates is an A"], "Socrates is a B"))
    assert {claim.is_valid for claim in claims} == {True, False}
    for version in versions(ikyd.problem_set(claims), 2):
        dealt = [walked.before.remaining for walked in walk(version)]
        assert [one.is_valid for one in dealt] == [claims[at].is_valid for at in version.places]
        assert len({tuple(sorted(term.letter for term in one.terms)) for one in dealt}) > 2


def test_versions_differ_but_have_one_outline_and_come_back_from_their_deal():
    made = week()
    dealt = versions(made)
    assert (
        len({tuple(asked(version)) for version in dealt}) == len({version.places for version in dealt}) == 12
    )
    assert {tuple(sorted(version.places)) for version in dealt} == {
        (0, 1, 2, 4, 5, 6, 7, 8),
        (0, 1, 3, 4, 5, 6, 7, 8),
    }
    for version in dealt:
        assert (outline(version), exact_content(version)) == (
            outline(made._lesson),
            exact_content(made._lesson),
        )
        assert as_dealt(made._lesson, version.deal).steps == version.steps


def test_english_follows_its_letter_and_no_problem_borrows_the_last_ones_key():
    for version in versions(week()):
        walked = dict(zip(version.places, walk(version), strict=True))
        sentence = walked[5].step
        assert [sentence.letters[letter] for letter in sentence.answer.split(" → ")] == [*RAIN.values()]
        keyed = walked[1].step.argument
        assert keyed.key[keyed.conclusion.removeprefix("¬")] == "It rains"
        assert walked[4].question.key == walked[6].question.key == ()
        assert walked[5].step.why == "It points onward."


@pytest.mark.parametrize(
    "words",
    [
        "Look at premise 2.",
        "Try the second premise.",
        "See the top row.",
        "Premise two is a trap.",
        "It gives TFTT.",
    ],
)
def test_words_that_point_into_a_problem_keep_it_as_written_though_it_may_move(words):
    made = ikyd.problem_set([steps.Valid(argument=AFFIRMING, talk=words), DENYING, DENYING])
    forms, places = forms_of(made, 0)
    assert (forms, places) == ({asked(made._lesson)[0]}, {0, 1, 2})
    assert any("step 1 keeps its letters" in remark for remark in advice(made._lesson))


@pytest.mark.parametrize(
    "problems",
    [
        [steps.Valid(argument=AFFIRMING, prompt="Must P be true?")],
        [steps.Valid(argument=AFFIRMING, talk=r"Think of $\lnot q$.")],
        [ikyd.argument(["p → q", "q"], "p", key={"p": "p is prime", "q": "It is odd"})],
        [steps.Tell("Here, p means that it rains."), AFFIRMING],
    ],
)
def test_a_letter_that_is_named_anywhere_is_kept_and_the_premises_still_change_places(problems):
    dealt = {tuple(version.steps[-1].argument.premises) for version in versions(ikyd.problem_set(problems))}
    assert dealt == {("p → q", "q"), ("q", "p → q")}


def test_letters_that_recall_their_english_and_premises_with_english_of_their_own_stay():
    premises = [{"rule": "R → W", "text": "If it rains, it is wet."}, {"rule": "W", "text": "And so it is."}]
    written = {"premises": premises, "conclusion": "R", "key": {"R": "It rains", "W": "It is wet"}}
    assert len(forms_of(ikyd.problem_set([steps.Valid(argument=written)]), 0)[0]) == 1


def test_words_that_point_at_another_problem_keep_the_order_and_its_neighbors():
    again = steps.Valid(argument=DENYING, prompt="It is like the last one. Is it valid?")
    made = ikyd.problem_set([AFFIRMING, again, AFFIRMING, AFFIRMING])
    assert {version.places for version in versions(made)} == {(0, 1, 2, 3)}
    assert [len(forms_of(made, place)[0]) > 1 for place in range(4)] == [False, False, False, True]


def test_steps_about_one_argument_move_together_and_nothing_crosses_a_step_that_talks():
    talk = steps.Tell("That was a fallacy.")
    made = ikyd.problem_set([DENYING, DENYING, AFFIRMING, talk, DENYING], ask=["fill-table", "valid"])
    rest = (6, 7, 8, 9, 10, 11, 12)
    assert {version.places for version in versions(made, 6)} == {
        (0, 1, 2, 3, 4, 5, *rest),
        (3, 4, 5, 0, 1, 2, *rest),
    }
    assert len(forms_of(made, 8)[0]) == 1


def test_an_argument_that_a_later_step_rests_on_is_no_problem():
    made = ikyd.problem_set([AFFIRMING, steps.SameMeaning("p", "q"), steps.Follows("q")])
    assert new_version(made._lesson, Random(0)) is made._lesson
    assert any("everyone gets the same version" in remark for remark in advice(made._lesson))


def test_a_file_that_draws_without_versions_is_told_so():
    form = structs.replace(week()._lesson.source, versions=False)
    assert any("“draws” needs: versions = true" in remark for remark in advice(lesson_of("", form)))


def test_a_stored_deal_asks_the_same_for_ever_and_words_added_since_are_left_out_if_they_could_be_untrue():
    deal = '{"problems":[[1,{},[]],[0,{"p":"c","q":"b"},[1,0]]]}'
    first = ikyd.problem_set([AFFIRMING, DENYING])._lesson
    later = ikyd.problem_set([steps.Valid(argument=AFFIRMING, prompt="Must p be true?"), DENYING])._lesson
    assert outline(first) == outline(later) == "fbf5d32e7d32a9b0"
    assert outline(lesson_of("", structs.replace(first.source, versions=False))) != outline(first)
    for lesson in (first, later):
        one, other = as_dealt(lesson, deal).steps
        assert (one.argument.premises, other.argument.premises) == (["p → q", "¬q"], ["b", "c → b"])
        assert (other.argument.conclusion, other.prompt) == ("c", "")


@pytest.mark.parametrize(
    "problems",
    [
        "[[0]]",
        "[[0],[0]]",
        "[[0],[1],[1]]",
        '[[0,{"p":"q"}],[1]]',
        '[[0,{"p":"b","q":"B"}],[1]]',
        "[[0,{},[0,0]],[1]]",
        "7",
    ],
)
def test_a_deal_that_would_ask_less_or_something_else_is_refused(problems):
    with pytest.raises(IkydError, match="no such version"):
        as_dealt(ikyd.problem_set([AFFIRMING, DENYING])._lesson, f'{{"problems":{problems}}}')


@pytest.mark.parametrize(
    ("problems", "ask", "message"),
    [
        ([], "valid", "Give a list of one problem or more"),
        (AFFIRMING, "valid", "Give a list of one problem or more"),
        ([AFFIRMING, "p → q"], "valid", "problem 2: .* is not from ikyd.argument"),
        ([[AFFIRMING, [DENYING]]], "valid", "problem 1: .* is not from ikyd.argument"),
        ([{"take": 3, "from": [AFFIRMING, DENYING]}], "valid", "can’t take 3 of only 2"),
        ([{"of": [AFFIRMING]}], "valid", "write a draw as"),
        ([[AFFIRMING, steps.Tell("Hello.")]], "valid", "step 2 .* does not begin a problem"),
        ([[AFFIRMING, ikyd.truth_table("¬p")]], ["shade", "valid"], "has other steps or points"),
        ([AFFIRMING], "vaild", "ask"),
        ([AFFIRMING], ["valid", "counterexample"], "gives the other away"),
    ],
)
def test_a_mistake_in_a_set_is_named(problems, ask, message):
    with pytest.raises(IkydError, match=message):
        ikyd.problem_set(problems, ask=ask)


def test_each_printed_version_has_its_own_key_and_ten_problems_take_one_sheet(tmp_path):
    claims = [ikyd.argument(["p → q", "q"], "p") if n % 3 else DENYING for n in range(12)]
    made = ikyd.problem_set([{"take": 10, "from": claims}], title="Ten")
    made.print(tmp_path / "ten.pdf", ["worksheet", "key"], versions=3)
    pages = [
        " ".join(page.get_textpage().get_text_range().split())
        for page in pypdfium2.PdfDocument(tmp_path / "ten.pdf")
    ]
    sheets = [page for page in pages if "Answer key" not in page]
    assert len(sheets) <= 2 * 3
    assert sum(page.count("Is this argument valid?") for page in sheets) == 30
    assert not any("Cover the page" in page or "your step" in page for page in sheets)
    for letter in "ABC":
        sheet = " ".join(page for page in sheets if f"Version {letter}" in page)
        key = " ".join(page for page in pages if f"Answer key · Version {letter}" in page)
        verdicts = re.findall(r"your step (\d+)\) (Valid|Invalid)", key)
        assert [verdict == "Valid" for _n, verdict in verdicts] == [
            bool(no) for no in re.findall("Conclusion: (¬?)", sheet)
        ]
        assert [verdict == "Valid" for _n, verdict in verdicts] == [
            claims[int(n) - 1].is_valid for n, _verdict in verdicts
        ]
