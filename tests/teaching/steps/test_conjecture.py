"""A student tests their own rules, and a hidden list stays hidden."""

import pytest

import ikyd
from ikyd import steps
from ikyd.teaching.lessons.checking import walk
from tests.presses import card_presses, pictured, send
from tests.samples import FOUR_RULES, load_lesson

PINK, BLUE, CAT, ODD = "part:0.0", "part:0.1", "part:1.1", "part:3.0"


@pytest.fixture
def opened(deck):
    def opened(*asked, secret="character = cat", rules=FOUR_RULES, **more):
        asked = asked or [steps.Conjecture(["pink cat 3"])]
        return ikyd.lesson(ikyd.Lesson(ikyd.hypotheses(deck, rules), secret, steps=asked, **more))

    return opened


def own(page):
    return {tile.select_one(".name").text: not tile.s for tile in page.select(".own .tile")}


def test_own_rules_stand_or_fall_with_reasons(opened, deck):
    window = opened()
    assert "clue 1 goes against “Blue”" in send(window, PINK, "add", ODD, "add", BLUE, "add").text
    page = send(window, "job:test", *card_presses(deck, "pink goat 3"), "expect:yes")
    assert "Surprise! It does not fit. That crosses out 2 of your rules." in page.text
    assert own(page) == {"Pink": False, "Odd number": False, "Blue": False}
    assert "Clue 2 is pink, but it does not fit." in page.text
    assert "You know about that card already" in send(window, "expect:no").text


def test_a_wrong_announcement_brings_the_nearest_counterexample_and_play_goes_on(opened):
    page = send(window := opened(), PINK, "add", "pick:color = pink", "announce")
    assert (pictured(page, ".trays"), own(page)) == (["pink cat 3", "pink taco 3"], {"Pink": False})
    assert len(pictured(send(window, "pick:color = pink", "announce"), ".trays")) == 2
    page = send(window, "way:type", "type:only cats", "add", "pick:character = cat", "announce")
    assert "Yes! That is the secret." in page.text
    assert "“Odd number” fit too, until clue 2." in page.select_one(".missed").text
    assert window.answers[["mark", "first_answer"]].to_numpy().tolist() == [["partly", "Pink"]]


def test_afterward_a_rule_that_still_fits_comes_with_the_card_that_would_tell(opened):
    page = send(opened(), CAT, "add", "pick:character = cat", "announce")
    assert "“Pink” fits all your clues too. Testing “pink taco 3” would tell." in page.text


def test_a_counterexample_may_need_the_line_to_be_led_somewhere(opened):
    secret = "if previous.color = blue then number >= 4 else any card"
    window = opened(
        steps.Conjecture(["pink cat 3"], ["type"]), secret=secret, rules=[secret, "color = previous.color"]
    )
    page = send(window, "type:any card", "add", "pick:any card", "announce")
    assert (own(page), len(pictured(page, ".trays"))) == ({"Any card fits": False}, 3)


def test_typed_text_is_shown_as_understood_before_it_counts(opened):
    page = send(window := opened(), "way:type", "type:it isn't blue")
    assert ("I read that as: The card is not blue." in " ".join(page.text.split()), own(page)) == (True, {})
    assert own(page := send(window, "add")) == {"Not blue": True}
    assert page.select_one("[data-input=type]")["value"] == ""


@pytest.mark.parametrize(
    ("presses", "cause"),
    [
        (["add"], "Tap what a card needs"),
        (["announce"], "Tap one of your rules"),
        (["check"], "Make a rule of your own first"),
        (["part:2.1", ODD, "add"], "No card at all fits"),
        ([ODD, "add", "part:2.0", "part:2.2", "part:2.4", "add"], "says the same already"),
        (["way:type", "type:purple", "add"], "I don’t know what “purple” means"),
        (
            [
                "way:type",
                *(one for n in range(3, 7) for one in (f"type:3 or {n}", "add")),
                *(one for text in ("pink", "cat", "odd") for one in (f"type:{text}", "add")),
            ],
            "Your list is full",
        ),
    ],
)
def test_what_is_refused_says_why(opened, presses, cause):
    assert cause in send(opened(), *presses).select_one(".notice").text


def test_nothing_sent_depends_on_our_list_or_the_secret_until_the_end(opened, deck):
    def frames(secret, rules):
        window = opened(
            steps.Tell("Hello"), steps.Conjecture(["pink cat 3"]), secret=secret, rules=rules, title="A"
        )
        presses = [
            "next",
            PINK,
            "add",
            "way:type",
            "type:Crowdz",
            "add",
            "job:test",
            *card_presses(deck, "blue goat 2"),
            "expect:no",
        ]
        return [send(window), *(send(window, press) for press in presses)]

    assert frames("character = cat", FOUR_RULES) == frames("number is odd", ["number is odd", "number >= 3"])


@pytest.mark.parametrize("panel", ["count", "off"])
def test_a_hidden_list_is_never_sent(opened, panel):
    asked = [
        steps.Tell("Look", clues=["pink cat 3"]),
        steps.Predict("blue cat 2"),
        steps.Investigate(),
        steps.StateRule(),
    ]
    window = opened(*asked, rules=[*FOUR_RULES, "number in (3, 6)"], panel=panel)
    presses = [
        "next",
        "pick:yes",
        "check",
        "look:4",
        "next",
        "check",
        "next",
        "way:pick",
        "way:type",
        "type:3 or 7x",
        "check",
    ]
    sent = " ".join(str(send(window, press)) for press in presses)
    assert [word for word in ("3 or 6", "(3, 6)", "Odd number", "tile") if word in sent] == []
    assert ("of these 5 rules" in sent) == (panel == "count")


def test_crossing_out_needs_the_list_and_chips_need_a_secret_that_they_can_build(opened):
    with pytest.raises(ikyd.IkydError, match=r'step 1: .*panel = "list"'):
        opened(steps.CrossOut("pink cat 3"), panel="off")
    assert send(opened(steps.CrossOut("pink cat 3", panel="list"), panel="off")).select(".tile")
    with pytest.raises(ikyd.IkydError, match="can’t be built from chips"):
        opened(steps.Conjecture(ways=["build"], columns=["color"]))


@pytest.mark.parametrize(
    ("name", "acts", "mark", "words"),
    [
        (
            "cross-it-out",
            ["add:character = taco", "add:character = goat"],
            "partly",
            "Clue 1 went against “Tacos”",
        ),
        ("a-no-is-a-clue", ["add:color = blue"], "partly", "Clue 1 went against “Blue”"),
        ("can-we-tell-yet", ["add:number is odd", "yes:pink cat 1"], "partly", "Too soon!"),
        ("change-one-thing", ["no:big solid red circle"], "partly", "you changed 4 things"),
        ("change-one-thing", ["no:big hollow blue triangle"], "right", "changed one thing"),
        ("the-2-4-6-trap", ["yes:8-5-2"], "partly", "before you had put a rule"),
        ("the-2-4-6-trap", ["add:first > second", "yes:8-5-2"], "partly", "only cards that your rules took"),
        (
            "the-best-question",
            ["add:face", "add:color = red", "yes:king of hearts"],
            "partly",
            "all agreed about “king",
        ),
        ("and-or-not", ["yes:2 of clubs"], "partly", "a card that is both red and even"),
        ("order-matters", ["yes:pink cat 3"], "right", "a card from the run"),
        ("size-principle", ["add:number is even", "yes:2"], "partly", "a smaller rule"),
    ],
)
def test_an_exit_puzzle_is_marked_on_its_lessons_skill_though_the_secret_is_found(name, acts, mark, words):
    last = [one for one in walk(load_lesson(name)) if one.step.kind == "conjecture"][-1]
    found = [f"{kind}:{last.before.secret.text}" for kind in ("add", "announce")]
    outcome = last.step.judge(last.before, (*acts, *found))
    assert (outcome.mark, outcome.headline, words in outcome.lines[0]) == (
        mark,
        "Yes! That is the secret.",
        True,
    )


def test_changing_several_things_earns_no_praise_for_stopping():
    one = next(one for one in walk(load_lesson("change-one-thing")) if one.step.kind == "investigate")
    outcome = one.step.judge(one.before, ("big hollow red circle", "small hollow blue star"))
    assert (outcome.mark, "things at once" in outcome.lines[0]) == ("wrong", True)


def test_the_trap_is_met_before_it_is_named():
    text = send(ikyd.lesson("the-2-4-6-trap")).text.lower()
    assert [word for word in ("going up", "higher", "expect", "broad") if word in text] == []


def test_a_child_who_tells_the_teacher_can_go_on(opened):
    send(window := opened(steps.Explain("Why?")), "told", "next")
    assert (window.step, window.answers.first_answer.tolist()) == (1, ["(Said aloud.)"])


def test_the_buttons_follow_what_was_last_touched_and_outlast_their_own_press(opened):
    def buttons(*presses):
        return [one.text for one in send(window, *presses).select(".actions [data-do]")][1:]

    window = opened()
    assert buttons(PINK, "add", BLUE, "add", "pick:color = blue") == ["Drop it", "Announce it!"]
    assert "This rule is out. Clue 1 is pink, not blue" in send(window).select_one(".keeper-says").text
    assert buttons("discard", "discard") == ["Drop it", "Announce it!"]
    assert own(send(window)) == {"Pink": True}
    assert buttons("pick:color = pink", CAT) == ["Add my rule"]
    assert send(window).select(".own [aria-pressed=true]") == []


def test_the_news_of_one_card_is_not_left_beside_the_next(opened, deck):
    def reply(*presses):
        return send(window, *presses).select_one(".keeper-says").text.strip()

    window = opened()
    assert reply("job:test", *card_presses(deck, "blue cat 2"), "expect:yes").startswith("It fits.")
    assert reply("search:blue goat 2") == "Will “blue goat 2” fit?"
