"""Wherever a card is shown or printed, it has the facts that the rules in play need, and an honest credit."""

import io
import re

import pandas as pd
import pypdfium2
import pytest
from PIL import Image

import ikyd
from ikyd.classroom.store.digests import outline
from ikyd.drawing.credits import credited
from ikyd.drawing.paper.printing import PrintOptions, pdf_of
from ikyd.drawing.pictures import emoji_image
from ikyd.files.card_facts import facts_for
from ikyd.files.decks import packed, unpacked
from ikyd.teaching.lessons.lesson_facts import lesson_facts
from tests.presses import ShownPage, send
from tests.samples import library, load_lesson

COLUMNS = ["hair", "eggs", "legs", "tail"]
TABLE = "name,hair,eggs,legs,tail\n" + "".join(
    f"zz{chr(97 + n // 8)}{chr(97 + n % 8)},{n & 1},{n >> 1 & 1},{n % 3 * 2},{n >> 2 & 1}\n"
    for n in range(48)
)


@pytest.fixture
def zoo(write):
    return ikyd.load_deck(write("zoo.csv", TABLE))


@pytest.fixture
def lesson(zoo, write):
    def written(head, more=""):
        steps = '[[steps]]\nkind = "tell"\ntext = "Look."\nclues = ["zzab"]\n[[steps]]\nkind = "state-rule"\n'
        return write("a.toml", f'format = 1\ntitle = "T"\ndeck = "zoo"\n{head}\n{steps}{more}')

    return written


def labels(page):
    """Returns the labels of the facts that a screen reader hears, which must be the same on every card."""
    heard = set()
    for card in page.select("img.card"):
        if not card.find_parent(class_="fan"):
            beside = card.find_next_sibling(class_="fact-list")
            facts = beside.text if beside else card.get("aria-description", card["alt"].partition(": ")[2])
            heard.add(tuple(re.findall(r"(\w+):", facts)))
    (alike,) = heard
    return [*alike]


def printed(what, *parts, **options):
    pages = pypdfium2.PdfDocument(pdf_of(what, PrintOptions(parts, **options)))
    return " ".join(pages[0].get_textpage().get_text_range().split())


def test_a_stepper_a_display_and_the_explorer_show_what_their_rules_read(zoo):
    seen = ikyd.hypotheses(zoo, ["legs = 2", lambda card: card.hair]).yes("zzab")
    asked = send(ikyd.stepper(seen, predict=True), "forward")
    assert asked.select_one(".stage .fact-list").text.strip() == "hair: yes; legs: 2;"
    assert labels(ShownPage(seen._repr_html_())) == ["hair", "legs"]
    explorer = ikyd.explore(seen)
    assert labels(send(explorer)) == ["hair", "legs"]
    assert labels(send(explorer, "kind:1")) == COLUMNS
    assert labels(ShownPage(ikyd.suspects(zoo).told("tail")._repr_html_())) == ["tail"]
    assert "hair" not in zoo.cards[0]._repr_html_()


@pytest.mark.parametrize(
    ("head", "more", "needed"),
    [
        ('secret = "hair"\nrules = ["legs = 4", "hair"]', "", ["hair", "legs"]),
        ('secret = "hair"\nrules = ["hair", "not hair"]', "", ["hair"]),
        ('secret = "hair"\nrules = ["hair", "not hair"]\npanel = "off"', "", COLUMNS),
        ('secret = "tail"\nrules = ["hair", "eggs"]\nsecret_is_listed = false', "", COLUMNS),
        ('secret = "hair or eggs"\nrules = ["hair", "eggs"]\nsecret_is_listed = false', "", ["hair", "eggs"]),
        (
            'secret = "hair"\nrules = ["hair", "not hair"]',
            '[[steps]]\nkind = "new-secret"\nsecret = "tail"\nrules = ["tail", "not tail"]\n'
            '[[steps]]\nkind = "place"\ncard = "zzac"\nrings = ["eggs"]',
            ["hair", "eggs", "tail"],
        ),
    ],
)
def test_a_lesson_shows_what_any_step_needs_and_never_points_at_its_secret(lesson, head, more, needed):
    assert labels(send(ikyd.lesson(lesson(head, more)))) == needed


def test_a_lesson_from_python_shows_more_facts_than_a_look_holds_and_prints_them():
    names = [f"f{first}{second}" for first in "abc" for second in "abcdefghij"]
    frame = pd.DataFrame({name: [bool(at + 1 >> n & 1) for n in range(6)] for at, name in enumerate(names)})
    deck = ikyd.load_deck(frame.assign(name=[f"zz{letter}" for letter in "abcdef"]))
    steps = [ikyd.steps.Tell("Look.", cards=["zza"]), ikyd.steps.StateRule()]
    made = ikyd.Lesson(ikyd.hypotheses(deck, names), "faa", steps=steps)
    assert labels(send(ikyd.lesson(made))) == names
    for part in ("worksheet", "cards"):
        assert {*re.findall(r"(f\w\w):", printed(made._lesson, part))} == {*names}


@pytest.mark.parametrize("game", ["line", "rings"])
def test_a_game_and_its_companion_show_what_the_rule_cards_read(write, zoo, game):
    cards = "".join(f'[[rules]]\nrule = "{rule}"\n' for rule in ("hair", "not hair", "eggs", "not eggs"))
    deck = ikyd.load_deck(write("zoo.deck.toml", f"format = 1\n{cards}"))
    rings = {"rings": 1} if game == "rings" else {}
    for secret, needed in {"hair": ["hair", "eggs"], "tail": COLUMNS}.items():
        assert labels(send(ikyd.play(game, deck=deck, seed=1, secret=secret, **rings))) == needed
    companion = ikyd.play(game, deck=deck, keeper="table", **rings)
    assert labels(send(companion, "close", "search:zzab")) == ["hair", "eggs"]


def test_the_authors_look_and_words_are_kept(write, zoo):
    look = '[look]\ncaption = "{name}\\n{legs} legs"\nevident = ["eggs"]\n'
    words = '[columns.hair]\nyes = "is furry"\nno = "is bald"'
    deck = ikyd.load_deck(write("zoo.deck.toml", f"format = 1\n{look}{words}"))
    facts = facts_for(ikyd.hypotheses(deck, ["tail", "hair", "eggs", "legs = 2"]))
    assert facts.face(deck.cards[0]).caption == "zzaa\n0 legs\nis bald\ntail: no"


def test_even_small_printed_cards_have_the_facts_of_the_rule_cards(zoo):
    assert "hair: no eggs: no legs: 0 tail: no" in printed(zoo, "cards", small_cards=True)


def test_built_in_cards_need_nothing_added():
    for name in library().deck_names:
        assert not facts_for(library().deck(name)).columns, name
    for name in library().built_in_lessons:
        assert not lesson_facts(load_lesson(name)).columns, name


def test_photos_get_their_authors_credit_and_not_openmojis(write, tmp_path):
    photo = io.BytesIO()
    Image.new("RGB", (9, 9), "green").save(photo, "JPEG")
    (tmp_path / "leaf.jpg").write_bytes(photo.getvalue())
    table = write("leaves.csv", "name,picture,lobes\noak,leaf.jpg,7\nelm,leaf.jpg,0\n")
    plain = ikyd.load_deck(table)
    write("leaves.deck.toml", 'format = 1\ncredit = "Photos: <Ann> & Bo"')
    deck = unpacked(packed(ikyd.load_deck(table)))
    assert outline(deck) == outline(plain)
    for one, credit in {plain: "", deck: "Photos: <Ann> & Bo"}.items():
        seen = ikyd.hypotheses(one, ["lobes = 7"]).yes("oak")
        for page in (send(ikyd.stepper(seen), "forward"), ShownPage(one.cards[0]._repr_html_())):
            assert page.select_one("p.credit").text == credit
        assert printed(one, "cards").endswith(f"Made with ikyd. {credit}" if credit else "Made with ikyd")
    # A seat adds the nickname's animal around the screen.
    seat = credited(f'<img src="{emoji_image("🦊")}">{deck.cards[0]._repr_html_()}')
    assert (
        ShownPage(seat).select_one("p.credit").text == "Photos: <Ann> & Bo · Icons by OpenMoji, CC BY-SA 4.0"
    )


def test_our_own_drawings_are_not_credited_to_openmoji():
    for name, is_credited in {"shapes": False, "monsters": False, "things": True}.items():
        assert ("Pictures by OpenMoji" in library().deck(name).cards[0]._repr_html_()) == is_credited


def test_a_lessons_credit_is_shown_and_printed_but_is_in_no_outline(lesson):
    head = 'secret = "hair"\nrules = ["hair", "eggs"]'
    without = outline(load_lesson(lesson(head)))
    path = lesson(f'{head}\ncredit = "By *Ann*"')
    assert outline(load_lesson(path)) == without
    assert send(ikyd.lesson(path)).select_one("p.credit").text == "By *Ann*"
    assert "Made with ikyd. By *Ann*" in printed(load_lesson(path), "worksheet")


def test_a_fact_has_its_unit_once(write):
    deck = ikyd.load_deck(write("a.csv", "name,mass,height (cm)\nzza,2 kg,30\nzzb,5 kg,40\n"))
    facts = facts_for(ikyd.hypotheses(deck, ["mass = 2", '"height (cm)" = 30']))
    assert facts.face(deck.cards[0]).caption == "zza\nmass: 2 kg\nheight (cm): 30"
