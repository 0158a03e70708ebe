"""This module gives a bare table what a deck needs: pictures, wording, captions and rule cards."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.deck_forms import ColumnForm, DeckForm, RuleForm
from ikyd.files.other_words import without_words, word_count
from ikyd.files.photos import MOST_PHOTOS, TOO_MANY, PhotoForm, photo_at
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.emoji_lookup import pictures_for
from ikyd.files.tables.meaning.bookkeeping import verdict_on
from ikyd.files.tables.reading import ReadResult
from ikyd.files.tables.table import Table
from ikyd.inference.rule_proposals import proposals
from ikyd.rules.cards import MOST_FACTS, Column, Value, column_key, folded
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import stored_language

ALT_TITLES = ("alt", "alt text")


def photos_named_in(read: ReadResult, folder: Path | None) -> dict[str, PhotoForm]:
    """Returns the photos whose files a table names, and replaces each path in the table by a short name.

    If a `folder` is given, the files must be inside it.
    """
    cells = read.table.columns[PICTURE][1] if PICTURE in read.table.columns else []
    files = [*dict.fromkeys(str(cell) for cell in cells if cell and is_picture_file(str(cell)))]
    if len(files) > MOST_PHOTOS:
        raise IkydError(TOO_MANY)
    with ThreadPoolExecutor(4) as pool:
        opened = dict(zip(files, pool.map(partial(_photo_or_fault, folder), files), strict=True))
    if faults := [fault for fault in opened.values() if isinstance(fault, str)]:
        text = _("{n} of its {all} pictures can’t be shown. {fault}")
        read.remarks.doubts.append(text.format(n=len(faults), all=len(files), fault=faults[0]))
    # The path would travel with the lesson, and may hold a person's name.
    names = {file: f"{number} {PureWindowsPath(file).name}" for number, file in enumerate(files, 1)}
    cells[:] = [names.get(str(cell), cell) for cell in cells]
    return {names[file]: photo for file, photo in opened.items() if isinstance(photo, PhotoForm)}


def _photo_or_fault(folder: Path | None, file: str) -> PhotoForm | str:
    """Returns the photo in a file, or a sentence that says why it can't be shown."""
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (pathlib's raises on an unknown user)
    if folder:
        path = folder / file.replace("\\", "/")
    if "://" in file or (folder and not path.resolve().is_relative_to(folder.resolve())):
        return _("{file}: it is not in the table’s own folder.").format(file=file)
    try:
        return photo_at(path)
    except IkydError as error:
        return str(error)


def pictured(read: ReadResult, form: DeckForm) -> Table:
    """Returns the table with an emoji for each card that has no picture, if its name suggests one."""
    table = read.table
    given = table.columns[PICTURE][1] if PICTURE in table.columns else [None] * len(table.names)
    has_pictures_by_value = any(column.pictures for column in form.columns.values())
    if all(given) or has_pictures_by_value or (form.read and not form.read.pictures):
        return table
    pictures: list[Value | None] = [
        picture or emoji for picture, emoji in zip(given, pictures_for(table.names), strict=True)
    ]
    added = sum(map(bool, pictures)) - sum(map(bool, given))
    if not added:
        return table
    text = _("Pictures found by the card’s name: {n} of {all}.")
    read.remarks.notes.append(text.format(n=added, all=len(pictures)))
    return table._replace(columns=table.columns | {PICTURE: ("text", pictures)})


def with_alt_text(table: Table, form: DeckForm) -> tuple[Table, DeckForm]:
    """Moves a column "alt" from the table to the photos, as it describes them and is no fact about a card."""
    title = next((title for title in table.columns if column_key(title) in ALT_TITLES), None)
    if not (title and form.photos and PICTURE in table.columns):
        return table, form
    alt_texts = dict(zip(table.columns[PICTURE][1], table.columns[title][1], strict=True))
    photos = {
        name: structs.replace(photo, alt=str(alt_texts.get(name) or photo.alt)[:300])
        for name, photo in form.photos.items()
    }
    columns = {other: column for other, column in table.columns.items() if other != title}
    return table._replace(columns=columns), structs.replace(form, photos=photos)


def with_meanings(table: Table, form: DeckForm) -> DeckForm:
    """Returns the form with the units and the bookkeeping that the cells show, wherever it doesn't say."""
    titles = {column_key(title): title for title in form.columns}
    columns = dict(form.columns)
    for title, meaning in table.meanings.items():
        if title in table.columns and (meaning.unit or meaning.is_bookkeeping is not None):
            key = titles.get(column_key(title), title)
            given = columns.get(key, ColumnForm())
            bookkeeping = meaning.is_bookkeeping if given.bookkeeping is None else given.bookkeeping
            columns[key] = structs.replace(given, unit=given.unit or meaning.unit, bookkeeping=bookkeeping)
    return structs.replace(form, columns=columns)


def as_in_the_table(column: Column, table: Table) -> Column:
    """Returns a column that knows which of its numbers are rough, and how the table spells its values."""
    meaning = table.meanings.get(column.name)
    if meaning is None:
        return column
    pairs = dict(zip(meaning.literal, table.columns[column.name][1], strict=False))
    spellings = {folded(text): value for text, value in pairs.items() if text and value is not None}
    return replace(column, spellings=spellings, blurs=meaning.blurs)


def caption_of(facts: Sequence[Column]) -> str:
    """Returns a caption that lists these columns under the card's name."""
    return "\n".join(["{name}", *map(fact_line, facts)])


def fact_line(column: Column) -> str:
    """Returns the line of a caption that shows this column, such as "legs: {legs}"."""
    label = re.sub("[{}]", "", column.label)
    if not label.endswith(("?", ":")):
        label += ":"
    return label + " {" + column.name + "}"


def can_be_listed(column: Column) -> bool:
    """Says whether a column tells cards apart, and has a name that can stand in a caption's brackets."""
    return len(column.values) > 1 and "{" not in column.name and "}" not in column.name


def names_heading(read: ReadResult) -> str | None:
    """Returns the heading over the cards' names, if the table has such a column."""
    return next((report.title for report in read.accounts if report.role == "name"), None)


def furnished(deck: Deck, form: DeckForm, read: ReadResult | None) -> DeckForm:
    """Returns the form with all that it lacks. It is stored with the deck, so none of that is translated.

    A card that has only a number must list its facts, and the rules keep to those.
    """
    is_numbered = bool(read and read.is_numbered)
    columns = [column for column in deck.columns if not column.is_bookkeeping]
    look = form.look
    if is_numbered:
        if not look.caption:
            facts = [column for column in columns if can_be_listed(column)]
            look = structs.replace(look, caption=caption_of(facts[:MOST_FACTS]))
        listed = [column for column in columns if "{" + column.name + "}" in look.caption]
        columns = listed or columns
    wording = _with_singulars(deck, form.columns)
    noun = form.noun or _card_noun(read)
    # A literal reading keeps its own rule cards, since work that was done with them is known by them.
    is_literal = bool(form.read and form.read.literal)
    has_words = not is_numbered and (is_literal or not _is_named_by_codes(deck, read))
    cards = proposals(deck, columns, of_spelling=has_words, is_literal=is_literal)
    rules = [RuleForm(rule=card.text, family=card.family, difficulty=card.difficulty) for card in cards]
    return structs.replace(form, noun=noun, look=look, columns=wording, rules=rules)


def _is_named_by_codes(deck: Deck, read: ReadResult | None) -> bool:
    """Says whether the cards' names are dates or catalog numbers, whose spelling makes no sensible rule."""
    names = [card.name for card in deck]
    if read is None or not any(map(str.isdigit, "".join(names[:10]))):
        return False
    verdict = verdict_on(names_heading(read) or "", names, names, is_first=True, is_given=True)
    return bool(verdict.is_bookkeeping)


def _with_singulars(deck: Deck, given: dict[str, ColumnForm]) -> dict[str, ColumnForm]:
    """Returns the wording with a singular, such as "leg", for each column that counts things and has none.

    Other words are only for reading rules, so a column that has nothing else still counts as unworded.
    """
    titles = {column_key(title): title for title in given}
    added = {}
    wording = dict(given)
    for column in deck.number_columns:
        singular = stored_language().counted_noun(column.name)
        if not singular:
            continue
        title = titles.get(column_key(column.name))
        if title is None:
            added[column.name] = ColumnForm(one=singular)
        elif word_count(given[title]) and without_words(given[title]) == ColumnForm():
            wording[title] = structs.replace(given[title], one=singular)
    return added | wording


def _card_noun(read: ReadResult | None) -> str:
    """Returns what one card is called, or "" if the table has no column of names.

    With a noun, a reason names its card: "“bat” flies", and not "clue 4 flies".
    """
    heading = names_heading(read) if read else None
    if heading is None:
        return ""
    nouns = stored_language().card_nouns(heading)
    return nouns[0] if nouns else "card"
