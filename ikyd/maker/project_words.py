"""This module changes a project's other words, and tells what a save would do to them."""

from collections.abc import Callable
from contextlib import suppress

from ikyd.common.errors import IkydError
from ikyd.common.translation import _, and_list, quoted
from ikyd.files.deck_forms import ColumnForm
from ikyd.files.other_words import check_count, without_words, word_count
from ikyd.maker.column_words import ColumnWords, values_now
from ikyd.maker.project import Project
from ikyd.maker.project_decks import BuiltDeck
from ikyd.maker.sheet import SheetColumn
from ikyd.rules.cards import Column, column_key

_MOST_NAMED = 5


def wording_in(project: Project, title: str) -> tuple[str, ColumnForm]:
    """Returns a column's title as the project's notes spell it, and all that they say of the column."""
    for given, form in project.notes.columns.items():
        if column_key(given) == column_key(title):
            return given, form
    return title, ColumnForm()


def words_of(project: Project, built: BuiltDeck, column: Column) -> ColumnWords:
    """Returns the other words of one of the deck's columns, which may have none."""
    title, form = wording_in(project, column.name)
    return built.words.get(title) or ColumnWords(form, column, built.cards, ())


def give_words(project: Project, built: BuiltDeck, column: SheetColumn, key: str, words: list[str]) -> None:
    """Sets the other words for the value with this key, or for the column itself if the key is empty."""
    title, form = wording_in(project, column.title)
    form = words_of(project, built, built.cards.column(column.title)).as_given(form)
    if not key:
        form.also = words
    elif words:
        form.words[key] = words
    else:
        form.words.pop(key, None)
    check_count((project.notes.columns | {title: form}).values())
    _set_wording(project, title, form)
    column.earlier = []


def _set_wording(project: Project, title: str, form: ColumnForm) -> None:
    """Puts a column's form in the notes. An empty one is taken out, as it would change the deck's content."""
    if form == ColumnForm():
        project.notes.columns.pop(title, None)
    else:
        project.notes.columns[title] = form


def remember_values(project: Project, column: SheetColumn, build: Callable[[], BuiltDeck]) -> None:
    """Notes each card's value in a column that is about to be edited, so that other words can follow.

    It calls `build` only for the first edit, since building at every key would be slow.
    """
    form = wording_in(project, column.title)[1]
    if form.words and not column.earlier:
        with suppress(IkydError):  # A table that can't be read must still be open to mending.
            deck = build().cards
            column.earlier = values_now(form, deck.column(column.title), deck)


def _left_out(project: Project, built: BuiltDeck) -> dict[str, list[str]]:
    """Returns the words that the deck can't use, under the title of each column that has any."""
    left_out = {}
    for title, form in project.notes.columns.items():
        if title in built.words:
            words = [word for one in built.words[title].lists for word in one.left_out]
        else:
            words = [*form.also, *(word for others in form.words.values() for word in others)]
        if words:
            left_out[title] = words
    return left_out


def warning_of_lost_words(project: Project, built: BuiltDeck) -> str:
    """Returns a warning that names the words which a save would leave out, or "" if there are none."""
    left_out = _left_out(project, built)
    if not left_out:
        return ""
    words = [*dict.fromkeys(word for of_column in left_out.values() for word in of_column)]
    text = _(
        "These other words don’t suit the cards, and won’t be saved: {words}. Under Columns, see {titles}."
    )
    return text.format(words=_some_of(words), titles=_some_of([*left_out]))


def _some_of(names: list[str]) -> str:
    named = [quoted(name, 40) for name in names[:_MOST_NAMED]]
    if len(names) > _MOST_NAMED:
        named.append(_("{n} more").format(n=len(names) - _MOST_NAMED))
    return and_list(named)


def settle_words(project: Project, built: BuiltDeck) -> str:
    """Leaves the project with just the words that have been saved, and returns any news for the teacher."""
    for title, form in dict(project.notes.columns).items():
        if word_count(form):
            words = built.words.get(title)
            _set_wording(project, title, words.as_kept(form) if words else without_words(form))
    for column in project.sheet.columns if project.sheet else ():
        column.earlier = []
    moves = [move for words in built.words.values() for move in words.moves]
    return " ".join(moves[:_MOST_NAMED])
