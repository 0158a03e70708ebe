"""A teacher corrects the table, the rules and the clues in the maker."""

import ikyd
from tests.presses import send, twice, upload
from tests.samples import AT, load_lesson


def test_corrections_change_how_the_table_is_read(maker):
    assert "26 cards" in send(maker).text
    page = send(
        maker,
        f"role:{AT('Habitat')}:skip",
        f"role:{AT('Legs')}:text",
        f"showing:{AT('Fur')}:card",
        "stage:rules",
    )
    assert "habitat" not in page.text
    send(maker, "save")
    deck = ikyd.load_deck("animals")
    assert deck.column("legs").kind == "text"
    assert deck.card("cat").face.caption == "cat\nfur: yes"


def test_a_refused_table_shows_its_cells_and_the_options_that_settle_it(maker):
    page = send(upload(maker, "a.csv", b"name;km\nVenus;12,104\n"), "stage:rules")
    assert "could mean 12104 or 12.104" in page.text
    assert "Venus" in page.select_one(".raw").text
    assert "12104" in send(maker, "decimal:point").select_one(".rows").text


def test_rules_are_struck_reworded_and_added_with_a_warning_of_twins(maker):
    count = len(send(maker, "stage:rules").select(".rows li"))
    page = send(maker, "strike:0", "reword:1:Mine", "type:legs >= 0", "add", "type:not not fur", "add")
    assert "No card tells “Has fur” from “Has fur”" in page.text
    assert "Every card fits" in page.text
    assert "Did you mean “Legs”" in send(maker, "type:logs = 4", "add").text
    send(maker, "stage:table", "pictures", "stage:rules", "save")
    rules = ikyd.load_deck("animals").rules
    assert (len(rules), rules[-1].title) == (count + 1, "Mine")


def test_clues_are_swapped_reordered_and_dropped_while_the_chart_follows(maker):
    def chart(*requests):
        return [int(bar.text) for bar in send(maker, *requests).select(".chart b")]

    planned = chart("stage:rules", "save", 'secret:"Lays eggs"', "rivals:4")
    assert (planned[0], planned[-1]) == (5, 1)
    assert chart("swap:2:" + send(maker).select_one(".planned img")["alt"])[2] == planned[1]
    assert chart("earlier:3")[:2] == planned[:2]
    while "Cross out" in (steps := [one.text[3:].strip() for one in send(maker).select(".planned b")]):
        send(maker, f"drop:{steps.index('Cross out')}")
    assert chart() == [5]
    assert "Rivals are left" in send(maker).text
    send(maker, "title:Mine", "save")
    assert [step.kind for step in load_lesson("mine").steps[1:3]] == ["predict", "investigate"]


def test_two_requests_from_one_frame_drop_one_clue(maker):
    planned = len(send(maker, "stage:rules", "save", 'secret:"Lays eggs"', "rivals:4").select(".chart b"))
    twice(maker, "drop", "1")
    assert len(send(maker).select(".chart b")) == planned - 1 > 1


def test_the_maker_asks_once_for_words_that_it_cannot_find(maker):
    send(maker, "stage:start")
    upload(maker, "a.csv", b"name,Catsize,Give Birth\nox,y,y\nant,n,n\nrat,n,y\nemu,y,n\n")
    assert [one.text.split(".")[0] for one in send(maker).select("summary.stuck")] == [
        "The card has a yes for Catsize"
    ]
    page = send(maker, "said-yes:1:is bigger than a cat")
    assert not page.select("summary.stuck")
    assert "The card is not bigger than a cat." in send(maker, "stage:rules").text
