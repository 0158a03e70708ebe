"""Saving over a file keeps its comments, and a failed save keeps the file."""

import os
import tomllib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import ikyd
from ikyd.files import writing
from ikyd.files.deck_forms import ColumnForm, DeckForm, PackedDeck, RuleForm
from ikyd.files.paths import BUILT_IN
from ikyd.files.schema import as_form, toml_data
from ikyd.files.text import decoded
from ikyd.files.writing import toml_over, toml_text
from ikyd.teaching.lessons.lesson_form import LessonForm

HEAD = """\
# The top.
format = 1
# On the title.
title = "A # in a title"  # Beside the title.
deck = "characters"
secret = "color = pink"
rules = [
  # On pink.
  "color = pink",
  "color = blue",  # Beside blue.
  # After the rules.
]
lab_only = false  # Beside a default.
"""
TELL = '''
# On telling.
[[steps]]  # Beside telling.
kind = "tell"
text = """
# Not a comment.
[[steps]]
"""
'''
CAT = """
# On the cat.
[[steps]]
kind = "predict"
card = "pink cat 3"  # Beside the card.
# prompt = "Put aside, in C:\\
"""
GOAT = """
# On the goat.
[[steps]]
kind = "predict"
# On its card.
card = "blue goat 1"
prompt = "Well?"
"""
NEW = '\n[[steps]]\nkind = "predict"\ncard = "green taco 2"\n'
END = "\n# The end.\n"
LESSON = HEAD + TELL + CAT + GOAT + END
DECK = """\
format = 1
rules = [
  # On fur.
  { rule = "fur", title = "Furry", difficulty = 1 },
  { rule = "not fur", title = "Bare", difficulty = 1 },  # Beside bare.
]
header = ["fur", "legs"]
kinds = ["number", "number"]
cards = [
  ["ant", "0", "6"],  # Beside the ant.
  # On the bat.
  ["bat", "1", "2"],
  ["cat", "1", "4"],
  ["dog", "1", "4"],
]

[columns]

# On the fur.
[columns.fur]
yes = "has fur"

# On the legs.
[columns.legs]
one = "leg"  # Beside one.
"""


def read(content, form):
    return as_form(toml_data(decoded(content)[0]), form, 1)


def saved_over(old, new, form=LessonForm):
    """Returns the text when what `new` holds is saved over `old`. No comment of `new` has a part in it."""
    content = toml_over(old.encode(), read(new.encode(), form), 1)
    assert read(content, form) == read(new.encode(), form)
    return content.decode()


def gone(name):
    return f"\n# This was written on “{name}”, which has been removed or replaced:\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_is_the_same_bytes_if_nothing_changed_and_keeps_its_comments_if_not(encoding, line_end):
    content = LESSON.replace("\n", line_end).encode(encoding)
    assert toml_over(content, read(content, LessonForm), 1) == content
    edited = LESSON.replace("A #", "One #").encode()
    assert toml_over(content, read(edited, LessonForm), 1) == edited


@pytest.mark.parametrize(
    "steps",
    [
        [GOAT, CAT, TELL],
        [NEW, TELL, CAT, GOAT],
        [TELL, NEW, CAT, NEW, GOAT, NEW],
        [TELL, CAT.replace("pink cat 3", "pink cat 4"), GOAT],
        [GOAT.replace("Well?", "And?"), NEW, TELL.replace("Not a", "Not quite a"), CAT],
    ],
)
def test_comments_stay_with_steps_that_are_moved_edited_or_pushed_along(steps):
    new = HEAD + "".join(steps) + END
    assert saved_over(LESSON, new) == new


@pytest.mark.parametrize("in_its_place", ["", NEW])
def test_comments_on_a_removed_step_go_to_the_end_and_say_so(in_its_place):
    new = HEAD + TELL + CAT + in_its_place + END
    once = saved_over(LESSON, new)
    assert once == new + gone("steps 3") + "# On the goat.\n# On its card.\n"
    assert saved_over(once, once.replace("A #", "One #")) == once.replace("A #", "One #")


def test_comments_on_a_removed_key_or_item_go_to_the_end_and_say_so():
    new = LESSON.replace('  "color = blue",  # Beside blue.\n', '  "color = green",\n')
    assert saved_over(LESSON, new) == new + gone("rules 2") + "# Beside blue.\n"
    old = LESSON.replace('"Well?"', '"Well?"  # Why.')
    new = LESSON.replace('prompt = "Well?"\n', "")
    assert saved_over(old, new) == new + gone("steps 3 prompt") + "# Why.\n"


def test_a_step_that_was_added_after_another_table_keeps_its_comment():
    photos = "\n# On the photos.\n[photos]\n"
    old = HEAD + TELL + photos + GOAT
    assert saved_over(old, HEAD + GOAT + TELL) == HEAD + GOAT + TELL + photos


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"fur", title', '"fur = 1", title'),
        ('"Bare"', '"Bald"'),
        ("rules = [\n", 'rules = [\n  { rule = "legs = 2", difficulty = 1 },\n'),
        ("cards = [\n", 'cards = [\n  ["ape", "1", "2"],\n'),
        ('"bat"', '"bird"'),
        ('"0", "6"', '"0", "8"'),
        ("columns.legs", "columns.feet"),
        ("[columns]\n", '[columns]\n\n[columns.name]\nnoun = "name"\n'),
    ],
)
def test_comments_stay_with_rule_cards_cards_and_columns(old, new):
    assert saved_over(DECK, DECK.replace(old, new), PackedDeck) == DECK.replace(old, new)


def test_comments_follow_what_is_laid_out_in_another_way():
    old = (
        '# Top.\n\n# On the noun.\nnoun = """a \\\n  b"""\nformat = 1\nlook.color = "c" # Dotted.\n'
        '# On a.\n[[rules]]\nrule = "a" # Why a.\n[[rules]]\nrule = "b"\n'
    )
    assert saved_over(old, old.replace('"c"', '"d"'), DeckForm) == (
        '# Top.\n\nformat = 1\n# On the noun.\nnoun = "a b"\n'
        'rules = [\n  # On a.\n  # Why a.\n  { rule = "a" },\n  { rule = "b" },\n]\n'
        '\n[look]\ncolor = "d"  # Dotted.\n'
    )


def test_a_broken_file_is_replaced():
    assert saved_over("# Mine.\ntitle = ", LESSON) == toml_text(read(LESSON.encode(), LessonForm), 1)


@pytest.mark.parametrize("path", sorted((BUILT_IN / "lessons").glob("*.toml")), ids=lambda path: path.stem)
def test_a_built_in_lesson_can_have_a_comment_on_every_step(path):
    first, *steps = path.read_text("utf-8").split("[[steps]]\n")
    old = first + "".join(f"# Step {n}.\n[[steps]]\n{step}" for n, step in enumerate(steps))
    form = read(old.encode(), LessonForm)
    form.steps.reverse()
    text = toml_over(old.encode(), form, 1).decode()
    assert read(text.encode(), LessonForm) == form
    above = [part.splitlines()[-1] for part in text.split("[[steps]]\n")[:-1]]
    assert above == [f"# Step {n}." for n in reversed(range(len(steps)))]


AWKWARD = (
    st.text(st.sampled_from("\"'\\\n\r\t #[]=an\0\x1b\x7f\x85\xa0\u2028\ufeff\u0301\u0307é🐈")) | st.text()
)


@given(AWKWARD, AWKWARD)
@example("\t\u0307", '\n"""\\\n')
@example("a" * 2000, "\r\n")
@settings(max_examples=150)
def test_every_string_comes_back_as_it_was(one, other):
    form = PackedDeck(
        noun=one,
        columns={one: ColumnForm(yes=other, groups={other: [one]})},
        rules=[RuleForm(rule=one, title=other)],
        header=[one],
        kinds=[],
        cards=[[one, other]],
    )
    text = toml_text(form, 1)
    assert tomllib.loads(text)["header"] == [one]
    assert read(text.encode(), PackedDeck) == form
    form.name = "changed"
    again = toml_over(f"# Mine.\n{text}".encode(), form, 1)
    assert again.decode() == f"# Mine.\n{toml_text(form, 1)}"


def test_a_failed_save_leaves_the_old_file_and_no_scraps(tmp_path, monkeypatch):
    def full(_file):
        raise OSError(28, "No space left on device")

    writing.save(path := tmp_path / "a.toml", b"old", replace=False)
    with pytest.raises(writing.AlreadyThere):
        writing.save(path, b"new", replace=False)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ikyd.IkydError, match="No space left"):
        writing.save(path, b"new", replace=True)
    assert [(one.name, one.read_bytes()) for one in tmp_path.iterdir()] == [("a.toml", b"old")]
