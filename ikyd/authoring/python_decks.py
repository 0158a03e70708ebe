"""This module turns the arguments of `ikyd.load_deck` into what a deck file holds, and checks them as one."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping, Set
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Any

from msgspec import structs, to_builtins

from ikyd.common.errors import IkydError, hint, within
from ikyd.common.translation import _, quoted
from ikyd.files import decks
from ikyd.files.deck_forms import ColumnForm, DeckForm
from ikyd.files.photos import photo_at, photo_of
from ikyd.files.schema import converted
from ikyd.files.tables.columns import PICTURE
from ikyd.files.tables.options import ReadOptions
from ikyd.rules.cards import Value, column_key, written
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.rules.syntax import Function, nodes


def given_deck(source: Any, data: Path, options: Mapping[str, Any]) -> Deck:
    """Returns the deck with these settings on top of its own, and warns of any guess that could be wrong."""
    with within("load_deck"):
        name, reading, settings = _sorted_out(options)
    deck = decks.load_deck(source, data, reading, partial(_amended, settings) if settings else None)
    if "photos" in settings:
        with within("load_deck"), within("“photos”"):
            deck = _with_photos_on_cards(deck, settings["photos"])
    deck.name = name or deck.name
    if read := decks.source_of(deck).read:
        for doubt in read.remarks.doubts:
            warnings.warn(f"{deck.name}: {doubt}", stacklevel=3)
    return deck


def _sorted_out(options: Mapping[str, Any]) -> tuple[str, dict[str, Any], dict[str, Any]]:
    """Returns the deck's name, the options for reading its table, and the other settings of a deck file."""
    known = dict.fromkeys(["name", *DeckForm.__struct_fields__, *ReadOptions.__struct_fields__])
    for key in options:
        if key not in known:
            raise IkydError(f"{_('there is no setting {name}.').format(name=quoted(key))} {hint(key, known)}")
    given = {key: value for key, value in options.items() if value is not None}
    name = given.pop("name", "")
    if not isinstance(name, str):
        raise IkydError(
            _("{argument}: give text, not {value}.").format(argument="name", value=quoted(repr(name)))
        )
    kinds, wording = _kinds_and_wording(given.pop("columns", {}))
    read = given.pop("read", {})
    converted({"read": read}, DeckForm)
    reading = {**read, **{key: options[key] for key in options if key in ReadOptions.__struct_fields__}}
    reading.pop("columns", None)
    if kinds or "columns" in read or options.get("columns") == {}:
        reading["columns"] = {**read.get("columns", {}), **kinds}
    settings = {key: value for key, value in given.items() if key in DeckForm.__struct_fields__}
    if wording:
        settings["columns"] = wording
    if "rules" in settings:
        settings["rules"] = _rule_cards(settings["rules"])
    if "photos" in settings:
        settings["photos"] = given_photos(settings["photos"])
    converted(settings, DeckForm)
    return name.strip(), reading, settings


def _kinds_and_wording(columns: object) -> tuple[dict[str, Any], dict[str, Any]]:
    """Splits the argument `columns`, in which each title has a kind, or its wording, or both."""
    if not isinstance(columns, Mapping):
        cause = _("Give {argument} as a dict, such as {example}.")
        raise IkydError(
            cause.format(argument="columns", example="{'id': 'skip', 'cake': {'yes': 'has cake'}}")
        )
    kinds, wording = {}, {}
    for title, given in columns.items():
        if not isinstance(given, Mapping):
            kinds[str(title)] = given
            continue
        if "kind" in given:
            kinds[str(title)] = given["kind"]
        if words := {key: _with_values_spelled(part) for key, part in given.items() if key != "kind"}:
            wording[str(title)] = words
    return kinds, wording


def _with_values_spelled(part: object) -> object:
    """Returns part of a column's wording with its values as a file spells them, such as "11" and "yes"."""
    if isinstance(part, Mapping):
        return {_spelled(key): _with_values_spelled(inner) for key, inner in part.items()}
    if isinstance(part, Iterable) and not isinstance(part, str):
        spelled = [*map(_spelled, part)]
        return sorted(spelled) if isinstance(part, Set) else spelled
    return part


def _spelled(value: object) -> str:
    return written(value) if isinstance(value, bool) else str(value)


def _rule_cards(given: object) -> list[object]:
    """Returns a file's rule cards, from a list of texts, rules and dicts, or a dict from title to rule."""
    if isinstance(given, Mapping):
        given = [{"rule": rule, "title": title} for title, rule in given.items()]
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise IkydError(_("Give the rules as a list, such as ['color = pink', 'number is odd']."))
    cards: list[object] = []
    for number, entry in enumerate(given, 1):
        card = dict(entry) if isinstance(entry, Mapping) else {"rule": entry}
        rule = card.get("rule")
        parts = nodes(rule.formula) if isinstance(rule, Rule) else ()
        if callable(rule) or any(isinstance(node, Function) for node in parts):
            cause = _(
                "rule {number}: a deck’s rule card can’t be a Python function. Write it in the rule "
                "language, or give it to ikyd.hypotheses."
            )
            raise IkydError(cause.format(number=number))
        if isinstance(rule, Rule):
            card = rule.card_keys | card | {"rule": rule.text}
        if isinstance(mark := card.get("difficulty"), Integral) and not isinstance(mark, bool):
            card["difficulty"] = int(mark)
        cards.append(card)
    return cards


def given_photos(given: object) -> dict[str, Any]:
    """Returns photos as a file holds them. Each is a path, a file's bytes, or a dict that may have "alt"."""
    if not isinstance(given, Mapping):
        cause = _("Give {argument} as a dict, such as {example}.")
        raise IkydError(cause.format(argument="photos", example="{'oak': 'oak.jpg'}"))
    photos = {}
    for name, photo in given.items():
        keys = dict(photo) if isinstance(photo, Mapping) else {"path": photo}
        with within("“photos”"), within(quoted(str(name))):
            file = keys.pop("path", None)
            if isinstance(file, bytes):
                keys["jpeg"] = photo_of(file).jpeg
            elif isinstance(file, str | os.PathLike):
                keys["jpeg"] = photo_at(Path(file).expanduser()).jpeg
            elif "jpeg" not in keys:
                example = "{'path': 'oak.jpg', 'alt': 'A leaf'}"
                raise IkydError(
                    _("give a picture’s path, or a dict such as {example}.").format(example=example)
                )
        photos[str(name)] = keys
    return photos


def _amended(settings: Mapping[str, Any], form: DeckForm) -> DeckForm:
    """Returns the form with the settings on top. A table of settings keeps each key that is not given."""
    titles = {column_key(title): title for title in form.columns}
    columns = dict(form.columns)
    for title, wording in settings.get("columns", {}).items():
        own_title = titles.get(column_key(title), title)
        kept = to_builtins(columns.get(own_title, ColumnForm()))
        if "yes" in wording:  # Its own "no" is the opposite of other words.
            kept.pop("no", None)
        columns[own_title] = converted(kept | wording, ColumnForm)
    look = {**to_builtins(form.look), **settings.get("look", {})}
    given = converted({**settings, "look": look}, DeckForm)
    changes = {key: getattr(given, key) for key in settings}
    return structs.replace(form, **changes | {"columns": columns, "photos": form.photos | given.photos})


def _with_photos_on_cards(deck: Deck, names: Iterable[str]) -> Deck:
    """Returns the deck with each photo that its column of pictures doesn't name on the card of that name."""
    source = decks.source_of(deck)
    table = source.table
    title = next((title for title in table.columns if column_key(title) == PICTURE), PICTURE)
    blank: list[Value | None] = [None] * len(deck)
    cells = [*table.columns.get(title, ("text", blank))[1]]
    named = set(cells)
    for name in names:
        if name in named:
            continue
        # A file's name in that column has had a number put before it.
        places = [at for at, cell in enumerate(cells) if re.sub(r"^\d+ ", "", str(cell)) == name]
        for place in places or [deck.card(name).index]:
            cells[place] = name
    table = table._replace(columns=table.columns | {title: ("text", cells)})
    pictured = decks.deck_of(deck.name, table, source.form, source.read)
    pictured.source = source._replace(table=table)
    return pictured
