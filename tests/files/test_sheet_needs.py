"""A deck file or a lesson that a release wrote still opens, though its table is now found otherwise."""

import warnings

import pytest

import ikyd
from ikyd.classroom.store.digests import outline
from ikyd.files.decks import read_deck
from tests.files.tables.reading import INPUTS
from tests.samples import load_lesson

PADDED = b'"#separator:tab",,\n"#tags column:3",,\nsol,sun,sky\nmar,sea,wet\nluna,moon,sky\n'
# Each has a rule card and a card as a release read its table, and the outline that the release gave the deck.
RELEASED = [
    ("sideways-numbers.csv", "lion >= 10", "legs", "cb5eb15de35f3264"),
    ("side-sums.xlsx", '"column 5" = oak', "26", "f9017c3b4642cbd4"),
    ("header-as-card.csv", '"column 2" = eat', "verbo", "ce3c3ed159082230"),
    ("anki.csv", '"column 3" = sky', "sol", "36bc98a64a3e1572"),
]


def copied(write, name):
    return write(name, PADDED if name == "anki.csv" else (INPUTS / name).read_bytes())


@pytest.mark.parametrize(("name", "rule", "card", "digest"), RELEASED)
def test_a_deck_file_keeps_its_rule_cards_and_its_outline(write, name, rule, card, digest):
    table = copied(write, name)
    write(f"{table.stem}.deck.toml", f"format = 1\nrules = [{{ rule = '{rule}' }}]\n")
    with warnings.catch_warnings(record=True, action="always") as raised:
        deck = ikyd.load_deck(table)
    assert 'cells = "all"' in str(raised[-1].message)
    assert (deck.card(card).name, outline(deck)) == (card, digest)


@pytest.mark.parametrize(
    ("name", "rule", "card"),
    [("sideways-numbers.csv", "lion >= 10", "weight"), ("header-as-card.csv", "name contains o", "verbo")],
)
def test_a_lesson_keeps_its_cards_and_the_games_get_the_true_ones(write, name, rule, card):
    table = copied(write, name)
    write(f"{table.stem}.deck.toml", "format = 1\n")
    text = (
        f'format = 1\ntitle = "Old"\ndeck = "{table.stem}"\nsecret = "{rule}"\n'
        f'rules = ["{rule}", "name contains l"]\n'
        f'[[steps]]\nkind = "tell"\ntext = "Look."\ncards = ["{card}"]\n'
    )
    assert load_lesson(write("old.toml", text)).deck.card(card).name == card
    assert card not in [one.name for one in read_deck(table)]


def test_a_program_that_names_a_column_beside_the_table_still_runs(write):
    table = write("a.csv", "name,legs,,Key,\nbee,6,,B,big\nox,4,,S,small\nant,6,,,\nhen,2,,,\n")
    with pytest.warns(UserWarning, match="whole sheet"):
        assert ikyd.load_deck(table, columns={"Key": "skip"}).find_column("column 4")


def test_a_mistake_is_told_of_the_true_table_and_a_chosen_range_is_kept_to(write):
    table = copied(write, "sideways-numbers.csv")
    write("sideways-numbers.deck.toml", 'format = 1\nrules = [{ rule = "wieght > 3" }]\n')
    with pytest.raises(ikyd.IkydError, match="Did you mean “weight”"):
        read_deck(table)
    write("sideways-numbers.deck.toml", 'format = 1\nrules = [{ rule = "lion > 3" }]\n[read]\ncells = "A:F"')
    with pytest.raises(ikyd.IkydError, match="lion"):
        read_deck(table)
