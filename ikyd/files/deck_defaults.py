"""Gives a bare table what a deck needs: pictures, wording, something to show on each card, and rule cards."""

from collections.abc import Sequence

from msgspec import structs

from ikyd.common.translation import _
from ikyd.files.deck_forms import ColumnForm, DeckForm, RuleForm
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.emoji_lookup import pictures_for
from ikyd.files.tables.reading import ReadResult
from ikyd.files.tables.table import Table
from ikyd.maker.rule_proposals import proposals
from ikyd.rules.cards import Column, Value, column_key
from ikyd.rules.deck import Deck
from ikyd.rules.english.headings import said_of

# More lines than this can't be read on a card.
MOST_FACTS = 8
_NOUNS = {"animal", "plant", "thing", "element", "planet", "country", "city", "food", "shape"}
_ROW_NUMBERS = {"no", "nr", "#", "id", "row", "index"}
_COUNTED = {"legs", "wings", "arms", "eyes", "moons", "sides", "corners", "petals", "wheels", "syllables"}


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


def caption_of(facts: Sequence[Column]) -> str:
    """A card that lists these columns under its name."""
    return "\n".join(["{name}", *(f"{column.noun}: {{{column.name}}}" for column in facts)])


def can_be_listed(column: Column) -> bool:
    return len(column.values) > 1 and not set("{}") & set(column.name)


def _numbers_the_rows(column: Column, deck: Deck) -> bool:
    is_so_titled = column_key(column.name).rstrip(".") in _ROW_NUMBERS
    return is_so_titled and column.kind == "number" and len(column.values) == len(deck)


def furnished(deck: Deck, form: DeckForm, read: ReadResult | None) -> DeckForm:
    """A card that has only a number must list its facts, and the rules keep to those."""
    is_numbered = bool(read and read.is_numbered)
    columns = [column for column in deck.columns if not _numbers_the_rows(column, deck)]
    look = form.look
    if is_numbered and not look.caption:
        look = structs.replace(look, caption=caption_of([*filter(can_be_listed, columns)][:MOST_FACTS]))
    if is_numbered:
        columns = [column for column in columns if f"{{{column.name}}}" in look.caption] or columns
    worded = set(map(column_key, form.columns))
    wording = {
        column.name: ColumnForm(yes=said[0], no=said[1])
        for column in deck.columns
        if column.kind == "yes/no"
        and column_key(column.name) not in worded
        and (said := said_of(column.name))
    }
    wording |= {
        column.name: ColumnForm(one=column.name[:-1].lower())
        for column in deck.columns
        if column.kind == "number" and column_key(column.name) in _COUNTED.difference(worded)
    }
    # With a noun, a reason names its card: "“bat” flies", and not "clue 4 flies".
    titles = [column_key(one.title) for one in (read.accounts if read else ()) if one.role == "name"]
    noun = form.noun or next((title if title in _NOUNS else _("card") for title in titles), "")
    cards = proposals(deck, columns, of_spelling=not is_numbered)
    rules = [RuleForm(rule=card.text, family=card.family, difficulty=card.difficulty) for card in cards]
    return structs.replace(form, noun=noun, look=look, columns=wording | form.columns, rules=rules)
