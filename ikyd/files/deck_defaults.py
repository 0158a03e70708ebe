"""Gives a bare table what a deck needs: pictures, wording, something to show on each card, and rule cards."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PureWindowsPath

from msgspec import structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.files.deck_forms import ColumnForm, DeckForm, RuleForm
from ikyd.files.photos import MOST_PHOTOS, TOO_MANY, PhotoForm, photo_at
from ikyd.files.tables.cells import is_picture_file
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.emoji_lookup import pictures_for
from ikyd.files.tables.reading import ReadResult
from ikyd.files.tables.table import Table
from ikyd.inference.rule_proposals import proposals
from ikyd.rules.cards import MOST_FACTS, Column, Value, column_key
from ikyd.rules.deck import Deck
from ikyd.rules.human_language import stored_language

ALT_TITLES = ("alt", "alt text")


def photos_named_in(read: ReadResult, folder: Path | None) -> dict[str, PhotoForm]:
    """Opens a table's picture files, and leaves only their names in it. They must be in any `folder`."""
    cells = read.table.columns[PICTURE][1] if PICTURE in read.table.columns else []
    files = [*dict.fromkeys(str(cell) for cell in cells if cell and is_picture_file(str(cell)))]
    if len(files) > MOST_PHOTOS:
        raise IkydError(TOO_MANY)

    def opened(file: str) -> PhotoForm | str:
        path = Path(os.path.expanduser(file))  # noqa: PTH111 (pathlib's raises on an unknown user)
        path = folder / file.replace("\\", "/") if folder else path
        if "://" in file or (folder and not path.resolve().is_relative_to(folder.resolve())):
            return _("{file}: it is not in the table’s own folder.").format(file=file)
        try:
            return photo_at(path)
        except IkydError as error:
            return str(error)

    with ThreadPoolExecutor(4) as pool:
        found = dict(zip(files, pool.map(opened, files), strict=True))
    if faults := [one for one in found.values() if isinstance(one, str)]:
        text = _("{n} of its {all} pictures can’t be shown. {fault}")
        read.remarks.doubts.append(text.format(n=len(faults), all=len(files), fault=faults[0]))
    # The path would travel with the lesson, and may hold a person's name.
    names = {file: f"{at} {PureWindowsPath(file).name}" for at, file in enumerate(files, 1)}
    cells[:] = [names.get(str(cell), cell) for cell in cells]
    return {names[file]: one for file, one in found.items() if isinstance(one, PhotoForm)}


def pictured(read: ReadResult, form: DeckForm) -> Table:
    """Cards that have no picture get one by their name, if there is one."""
    table = read.table
    given = table.columns[PICTURE][1] if PICTURE in table.columns else [None] * len(table.names)
    has_others = any(column.pictures for column in form.columns.values())
    if all(given) or has_others or (form.read and not form.read.pictures):
        return table
    found: list[Value | None] = [
        own or other for own, other in zip(given, pictures_for(table.names), strict=True)
    ]
    if count := sum(map(bool, found)) - sum(map(bool, given)):
        text = _("Pictures found by the card’s name: {n} of {all}.")
        read.remarks.notes.append(text.format(n=count, all=len(found)))
    return Table(table.names, table.columns | {PICTURE: ("text", found)}) if count else table


def with_alt_text(table: Table, form: DeckForm) -> tuple[Table, DeckForm]:
    """Beside photos, a column "alt" describes them, and is no fact about a card."""
    title = next((title for title in table.columns if column_key(title) in ALT_TITLES), None)
    if not (title and form.photos and PICTURE in table.columns):
        return table, form
    said = dict(zip(table.columns[PICTURE][1], table.columns[title][1], strict=True))
    photos = {
        name: structs.replace(one, alt=str(said.get(name) or one.alt)[:300])
        for name, one in form.photos.items()
    }
    columns = {other: column for other, column in table.columns.items() if other != title}
    return Table(table.names, columns), structs.replace(form, photos=photos)


def caption_of(facts: Sequence[Column]) -> str:
    """A card that lists these columns under its name."""
    return "\n".join(["{name}", *map(fact_line, facts)])


def fact_line(column: Column) -> str:
    label = re.sub("[{}]", "", column.label)
    return f"{label}{'' if label.endswith(('?', ':')) else ':'} {{{column.name}}}"


def can_be_listed(column: Column) -> bool:
    return len(column.values) > 1 and not set("{}") & set(column.name)


def names_heading(read: ReadResult) -> str | None:
    """Returns the heading over the cards' names, if the table has such a column."""
    return next((one.title for one in read.accounts if one.role == "name"), None)


def furnished(deck: Deck, form: DeckForm, read: ReadResult | None) -> DeckForm:
    """Returns the form with all that it lacks. It is stored with the deck, so none of that is translated.

    A card that has only a number must list its facts, and the rules keep to those.
    """
    is_numbered = bool(read and read.is_numbered)
    columns = [column for column in deck.columns if not column.is_bookkeeping]
    look = form.look
    if is_numbered and not look.caption:
        look = structs.replace(look, caption=caption_of([*filter(can_be_listed, columns)][:MOST_FACTS]))
    if is_numbered:
        columns = [column for column in columns if f"{{{column.name}}}" in look.caption] or columns
    worded = set(map(column_key, form.columns))
    wording = {
        column.name: ColumnForm(one=one)
        for column in deck.number_columns
        if column_key(column.name) not in worded and (one := stored_language().counted_noun(column.name))
    }
    # With a noun, a reason names its card: "“bat” flies", and not "clue 4 flies".
    noun, heading = form.noun, names_heading(read) if read else None
    if not noun and heading is not None:
        nouns = stored_language().card_nouns(heading)
        noun = nouns[0] if nouns else "card"
    cards = proposals(deck, columns, of_spelling=not is_numbered)
    rules = [RuleForm(rule=card.text, family=card.family, difficulty=card.difficulty) for card in cards]
    return structs.replace(form, noun=noun, look=look, columns=wording | form.columns, rules=rules)
