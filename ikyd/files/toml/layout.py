"""This module lays settings out as readable TOML, with a line for each card and a table for each step."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import (
    AoT,
    Array,
    Comment,
    InlineTable,
    Item,
    KeyType,
    SingleKey,
    String,
    StringType,
    Table,
    Trivia,
    Whitespace,
)

from ikyd.files.toml.comments import Comments, FileComments

_LONGEST_LINE = 100
# These are the lists of cards, which have a line for each item however short they are.
_ROWS = {("rules",), ("cards",), ("deck", "rules"), ("deck", "cards")}
# These tables are long, so they come last.
_LAST = ("deck", "photos")
_PHOTO = re.compile(r"[\w+/=]{1001,}", re.ASCII)
_COMMA, _SPACE, _NEW_ROW = Whitespace(","), Whitespace(" "), Whitespace("\n  ")


def laid_out(settings: dict[str, Any], comments: FileComments | None = None) -> str:
    """Returns the text of a file with these settings. A setting that is None is left out."""
    on_settings, end = comments or (Comments(), [])
    body = _body(settings, (), on_settings).as_string()
    text = _text(on_settings.above) + body
    if end:
        text += _text(["", *end])
    return text


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _body(settings: dict[str, Any], path: tuple[str, ...], comments: Comments) -> Container:
    """Returns what is under a table's header: its plain settings first, and then the tables within it."""
    # tomlkit adds no blank lines of its own to a container that it takes for parsed.
    body = Container(parsed=True)
    tables = [key for key, value in settings.items() if isinstance(value, dict) or (*path, key) == ("steps",)]
    for key, value in settings.items():
        if key not in tables and value is not None:
            body.append(_key(key), _setting(value, (*path, key), comments.parts.get(key, Comments())))
    for line in comments.closing:
        body.append(None, Comment(Trivia(comment=line)))
    for key in sorted(tables, key=lambda key: key in _LAST):
        value = settings[key]
        on_value = comments.parts.get(key, Comments())
        if isinstance(value, list):
            body.append(_key(key), _steps(value, on_value))
        elif value or key in comments.parts:
            body.append(_key(key), _table(value, (*path, key), on_value))
    return body


def _table(settings: dict[str, Any], path: tuple[str, ...], comments: Comments) -> Table:
    trivia = _trivia(["", *comments.above], comments.beside)
    return Table(
        _body(settings, path, comments), trivia, is_aot_element=path == ("steps",), is_super_table=False
    )


def _steps(steps: list[dict[str, Any]], comments: Comments) -> AoT:
    tables = [_table(step, ("steps",), comments.parts.get(n, Comments())) for n, step in enumerate(steps)]
    # The list itself has comments only if it was written in brackets, and here it has no line of its own.
    if on_list := [*comments.above, *comments.beside, *comments.closing]:
        tables[0].trivia.indent = _text(["", *on_list]) + tables[0].trivia.indent
    return AoT(tables, parsed=True)


def _trivia(above: list[str], beside: list[str]) -> Trivia:
    """Returns comments in the form in which tomlkit keeps whatever surrounds an item."""
    return Trivia(indent=_text(above), comment_ws="  " if beside else "", comment=" ".join(beside))


def _setting(value: Any, path: tuple[str, ...], comments: Comments) -> Item:
    """Returns a setting's value with its comments. A long list has a line for each item."""
    above = comments.above
    if isinstance(value, list) and (comments.within() or _needs_rows(value, path)):
        item: Item = _rows(value, comments)
    else:
        above = [*above, *comments.within()]
        item = _long_text(value) if isinstance(value, str) and "\n" in value else _inline(value)
    trivia = _trivia(above, comments.beside)
    item.trivia.indent = trivia.indent
    item.trivia.comment_ws = trivia.comment_ws
    item.trivia.comment = trivia.comment
    return item


def _needs_rows(items: list[Any], path: tuple[str, ...]) -> bool:
    if items and path in _ROWS:
        return True
    return len(f"{_key(path[-1]).as_string()} = {_inline(items).as_string()}") > _LONGEST_LINE


def _rows(items: list[Any], comments: Comments) -> Array:
    """Returns an array with a line for each item. The comments on an item's parts go above its line."""
    parts: list[Item] = []
    for index, value in enumerate(items):
        on_item = comments.parts.get(index, Comments())
        parts += _comment_rows([*on_item.above, *on_item.within()])
        parts += [_NEW_ROW, _inline(value), _COMMA]
        if on_item.beside:
            parts.append(Comment(Trivia(indent="  ", comment=" ".join(on_item.beside), trail="")))
    return Array([*parts, *_comment_rows(comments.closing), Whitespace("\n")], Trivia())


def _comment_rows(lines: list[str]) -> list[Item]:
    parts: list[Item] = []
    for line in filter(None, lines):
        parts += [_NEW_ROW, Comment(Trivia(comment=line, trail=""))]
    return parts


def _inline(value: Any) -> Item:
    if isinstance(value, str) and _PHOTO.fullmatch(value):
        # In these quotes, a photo is read a hundred times faster.
        return String(StringType.SLL, value, value, Trivia())
    if isinstance(value, str):
        return String(StringType.SLB, value, _escaped(value), Trivia())
    if isinstance(value, list):
        return _inline_array(value)
    if isinstance(value, dict):
        return _inline_table(value)
    item: Item = tomlkit.item(value)
    return item


def _inline_array(values: list[Any]) -> Array:
    parts: list[Item] = []
    for value in values:
        if parts:
            parts += [_COMMA, _SPACE]
        parts.append(_inline(value))
    return Array(parts, Trivia())


def _inline_table(settings: dict[str, Any]) -> InlineTable:
    body = Container(parsed=True)
    for key, value in settings.items():
        if value is not None:
            if body:
                body.append(None, _COMMA)
            body.append(None, _SPACE)
            body.append(_key(key), _inline(value))
    body.append(None, _SPACE)
    return InlineTable(body, Trivia())


def _long_text(text: str) -> String:
    # TOML drops a line end that comes straight after the opening quotes.
    lines = "".join(f"\n{_escaped(line)}" for line in text.split("\n"))
    return String(StringType.MLB, text, lines, Trivia())


def _key(key: str) -> SingleKey:
    if re.fullmatch(r"[\w-]+", key, re.ASCII):
        return SingleKey(key, KeyType.Bare)
    return SingleKey(key, KeyType.Basic, original=f'"{_escaped(key)}"')


@lru_cache(maxsize=4096)  # A deck's cells repeat.
def _escaped(text: str) -> str:
    """Returns the text as it stands between double quotes, safe from the tidying that our reader does."""
    escaped = tomlkit.string(text).as_string()[1:-1]
    if not unicodedata.is_normalized("NFC", escaped):
        # The reader would join an accent to the letter before it, even to the "t" of an escaped tab.
        return re.sub(r"[^\0-\x7f]", lambda match: rf"\U{ord(match[0]):08x}", escaped)
    # The reader takes the first of these for a pasted space, and the second for the end of a line.
    return escaped.replace("\xa0", r"\u00a0").replace("\u2028", r"\u2028")
