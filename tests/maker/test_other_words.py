"""A teacher gives other words for columns and values in the maker, and no edit loses them unannounced."""

import pytest

import ikyd
from ikyd.common.settings import DATA
from ikyd.files import other_words
from ikyd.files.decks import packed
from tests.presses import send, upload
from tests.samples import load_lesson

TABLE = b"""name,home,Legs,flies,weight
bat,cave,2,x,1 kg
cow,farm,4,,700 kg
hen,farm,2,,2 kg
bee,hive,6,x,1 kg
pig,farm,4,,90 kg
eel,sea,0,,2 kg
"""
HOME, LEGS, FLIES, WEIGHT = range(1, 5)


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path))
    return upload(ikyd.make(), "zoo.csv", TABLE)


def boxes(maker, at):
    """Opens a column's other words, and returns its boxes by their labels."""
    if not send(maker, "stage:table").select(
        f'[data-do=other-words][data-value="{at}:"][aria-expanded=true]'
    ):
        send(maker, f"other-words:{at}:")
    return {box.parent.span.text: box for box in send(maker).select(".other-words textarea")}


def give(maker, at, label, text):
    box = boxes(maker, at)[label]
    return send(maker, f"{box['data-input']}:{box['data-prefix']}{text}")


def filled(maker, at):
    return {label: box.text for label, box in boxes(maker, at).items() if box.text}


def retype(maker, at, rows, old, new):
    """Rubs out each cell and types it afresh, a key at a time."""
    keys = [*(old[:n] for n in reversed(range(len(old)))), *(new[: n + 1] for n in range(len(new)))]
    send(maker, "stage:cards", *(f"cell:{at}:{row}:{text}" for row in rows for text in keys))


def saved(maker, title, name="zoo"):
    assert not send(maker, "stage:rules", "save").select(".dialog")
    wording = ikyd.load_deck(name).column(title).wording
    return wording.also, wording.words


def test_they_outlast_a_reload_a_save_a_reopening_and_a_lesson(maker):
    give(maker, HOME, "For the title “home”", "place;habitat")
    give(maker, HOME, "For “farm”", " barn,,<b>yard</b>\nBarn, a: b ")
    give(maker, LEGS, "For “2”", "a pair")
    give(maker, FLIES, "With a no, it also", "walks")
    maker = ikyd.make()
    typed = {"For the title “home”": "place, habitat", "For “farm”": "barn, <b>yard</b>, a: b"}
    assert filled(maker, HOME) == typed
    assert saved(maker, "home") == (("place", "habitat"), {"farm": ("barn", "<b>yard</b>", "a: b")})

    send(maker, "title:Mine", "save", "stage:start", "open:lesson:mine")
    assert filled(maker, HOME) == typed
    give(maker, FLIES, "With a yes, it also", "has wings")
    send(maker, "stage:lesson", "save")
    deck = load_lesson("mine").deck
    assert deck.column("flies").wording.words == {False: ("walks",), True: ("has wings",)}
    assert deck.column("legs").wording.words == {2: ("a pair",)}
    assert str(deck.rule("legs = 2")).endswith("has exactly 2 legs.")


def test_words_that_are_cleared_leave_the_deck_as_it_was(maker):
    saved(maker, "home")
    before = packed(ikyd.load_deck("zoo"))
    for text in ("den", ""):
        give(maker, HOME, "For “cave”", text)
        give(maker, LEGS, "For the title “Legs”", text)
    saved(maker, "home")
    assert packed(ikyd.load_deck("zoo")) == before


def test_they_follow_a_renamed_column_and_value_through_other_edits_and_a_reload(maker):
    give(maker, HOME, "For “farm”", "barn, ranch")
    give(maker, HOME, "For “sea”", "ocean")
    retype(maker, HOME, [1], "farm", "ranch")
    send(
        maker,
        "remove-card:0",
        "add-card",
        "stage:table",
        f"rename-column:{HOME}:Place",
        f"called:{HOME}:spot",
    )
    maker = ikyd.make()
    retype(maker, HOME, [1, 3], "farm", "ranch")
    assert "The other words for “farm” now go with “ranch”." in send(maker, "stage:table").text
    assert saved(maker, "Place") == ((), {"ranch": ("barn", "ranch"), "sea": ("ocean",)})
    assert "now go with “ranch”" in send(maker).select_one(".notices").text
    assert "now go with" not in send(maker, "stage:table").text


def test_a_corrected_card_takes_no_words_along_and_saving_asks_first(maker, tmp_path):
    give(maker, HOME, "For “cave”", "den, grotto")
    retype(maker, HOME, [0], "cave", "farm")
    assert (
        "Some are left out."
        in send(maker, "stage:table", f"other-words:{HOME}:", f"called:{HOME}:place").text
    )
    assert filled(maker, HOME) == {"For “cave”": "den, grotto"}
    assert "No card has the value “cave” any more." in send(maker).text
    assert (
        "won’t be saved: “den” and “grotto”" in send(maker, "stage:rules", "save").select_one(".dialog").text
    )
    assert not (tmp_path / "decks").exists()

    send(maker, "stay", "stage:cards", f"cell:{HOME}:5:cave")
    assert saved(maker, "home") == ((), {"cave": ("den", "grotto")})
    send(maker, "stage:cards", "remove-card:5", "stage:rules", "save", "confirm")
    assert saved(maker, "home") == ((), {})


def test_words_are_not_guessed_to_follow_a_value_that_was_split(maker):
    give(maker, HOME, "For “farm”", "barn")
    send(maker, "stage:cards", f"cell:{HOME}:1:field", f"cell:{HOME}:2:coop", f"cell:{HOME}:4:field")
    assert filled(maker, HOME) == {"For “farm”": "barn"}
    give(maker, HOME, "For “coop”", "barn")
    give(maker, HOME, "For “farm”", "")
    assert saved(maker, "home") == ((), {"coop": ("barn",)})


@pytest.mark.parametrize(
    ("at", "role", "label", "other_role", "other_label"),
    [
        (FLIES, "ticks", "With a yes, it also", "text", "For “x”"),
        (WEIGHT, "number", "For “700”", "text", "For “700 kg”"),
        (LEGS, "number", "For “4”", "text", "For “4”"),
    ],
)
def test_they_follow_a_change_of_kind_there_and_back(maker, at, role, label, other_role, other_label):
    give(maker, at, label, "one")
    send(maker, f"role:{at}:{other_role}")
    assert filled(maker, at) == {other_label: "one"}
    give(maker, at, other_label, "one, two")
    send(maker, f"role:{at}:{role}")
    assert filled(maker, at) == {label: "one, two"}
    assert "left out" not in send(maker).select_one(".wording:has(.other-words)").text.lower()


@pytest.mark.parametrize("role", ["skip", "name", "number", "yes/no"])
def test_a_kind_that_has_no_use_for_them_only_sets_them_aside(maker, role):
    give(maker, HOME, "For “cave”", "den")
    assert "Its other words are left out" in send(maker, f"role:{HOME}:{role}").text
    assert "“den”" in send(maker, "stage:rules", "save").select_one(".dialog").text
    send(maker, "stay", "stage:table", "role:0:name", f"role:{HOME}:text")
    assert saved(maker, "home") == ((), {"cave": ("den",)})


def test_a_word_that_cannot_be_used_stays_in_its_box_and_the_rest_are_saved(maker):
    page = give(maker, HOME, "For “cave”", f"den, Sea, nest, {'x' * 61}")
    assert [one.text for one in page.select(".other-words .notice")] == [
        "Left out: “Sea” is already another value of this column.",
        f"Left out: “{'x' * 39}…” is longer than 60 letters.",
    ]
    send(maker, "stage:cards", f"cell:{HOME}:3:nest")
    assert filled(maker, HOME)["For “cave”"].startswith("den, Sea, nest, x")
    assert "“Sea”, “nest” and" in send(maker, "stage:rules", "save").select_one(".dialog").text
    send(maker, "confirm")
    assert ikyd.load_deck("zoo").column("home").wording.words == {"cave": ("den",)}


def test_too_much_is_refused_and_changes_nothing(maker, monkeypatch):
    monkeypatch.setattr(other_words, "MOST_IN_A_DECK", 2)
    give(maker, HOME, "For “cave”", "den")
    assert "A list may have 1,800 letters" in give(maker, HOME, "For “cave”", "a, " * 700).text
    assert "A deck may have 2 other words" in give(maker, HOME, "For “cave”", "a, b, c").text
    assert "That is no longer there" in send(maker, f"value-words:{HOME}:cave:a").text
    assert saved(maker, "home") == ((), {"cave": ("den",)})


def test_many_values_come_in_pages_and_a_fault_is_opened_at(maker):
    table = "name,town\n" + "".join(f"card {n},town {chr(ord('y') - n % 25)}\n" for n in range(50))
    send(maker, "stage:start")
    upload(maker, "towns.csv", table.encode())
    assert [*boxes(maker, 1)][1:] == [f"For “town {letter}”" for letter in "abcdefghij"]
    send(maker, "words-page:99")
    page = give(maker, 1, "For “town y”", "York, town a")
    assert [one.text for one in page.select("[data-input=words-page] option")] == [
        "“town a” to “town j”",
        "“town k” to “town t”",
        "“town u” to “town y”: check this",
    ]
    assert filled(ikyd.make(), 1) == {"For “town y”": "York, town a"}


@pytest.mark.parametrize(
    "lines",
    [
        '[columns]\nHOME = { also = ["place"], words = { Cave = ["den"] } }  # Mine\n',
        '[columns.HOME]\nalso = ["place"]  # Mine\n[columns.HOME.words]\nCave = ["den"]\n',
    ],
    ids=["inline", "sub-table"],
)
def test_a_file_written_by_hand_is_copied_and_changed(maker, write, lines):
    write("decks/own.csv", TABLE)
    path = write("decks/own.deck.toml", f"format = 1\n{lines}")
    for press, name in (("copy", "own-copy"), ("open", "own")):
        send(maker, "stage:start", f"{press}:deck:own")
        assert filled(maker, HOME) == {"For the title “home”": "place", "For “cave”": "den"}
        give(maker, HOME, "For “sea”", "ocean")
        assert saved(maker, "home", name) == (("place",), {"cave": ("den",), "sea": ("ocean",)})
    assert "  # Mine\n" in path.read_text("utf-8")


def test_a_copy_of_a_built_in_deck_keeps_the_words_that_it_came_with(maker):
    before = packed(ikyd.load_deck("playing-cards")).columns
    send(maker, "stage:start", "copy:deck:playing-cards")
    give(maker, 1, "For “club”", "trefoil")
    saved(maker, "suit", "playing-cards-copy")
    after = packed(ikyd.load_deck("playing-cards-copy")).columns
    assert after["suit"].words == before["suit"].words | {"club": ["trefoil"]}
    after["suit"].words = before["suit"].words
    assert after == before
