"""This module finds the comments in a TOML file, and what each was written on.

tomlkit counts a comment above a table's header as the last item of the table before it, and it moves tables
of one name together. So each line is given its number, as a comment, before tomlkit reads it. That tells
which setting is on each line, and the comments are then shared out in the order that the teacher sees.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Null, Table, Whitespace

# The keys and indexes that lead to a value, such as ("steps", 1, "card").
Place = tuple[str | int, ...]

_RUN_OF_CARDS = re.compile(r'^(  \["[^\[\]\n]*"\],\n)(?:  \["[^\[\]\n]*"\],\n)+', re.M)


@dataclass
class Comments:
    """These are the comments on one value and on its parts. An empty line is a blank line among them."""

    above: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)
    # These follow the last setting of a table, or the last item of an array.
    closing: list[str] = field(default_factory=list)
    # Only the parts that have comments are here.
    parts: dict[str | int, "Comments"] = field(default_factory=dict)

    def at(self, place: Place) -> "Comments":
        """Returns the comments of a part, and adds that part if it had none."""
        if not place:
            return self
        return self.parts.setdefault(place[0], Comments()).at(place[1:])

    def within(self) -> list[str]:
        """Returns the lines of every comment but those above and beside the value itself."""
        return [*(line for part in self.parts.values() for line in part.lines()), *self.closing]

    def lines(self) -> list[str]:
        """Returns the lines of every comment on the value and on its parts."""
        return [*self.above, *self.beside, *self.within()]


class FileComments(NamedTuple):
    """These are the comments on a file's settings, and those at its end."""

    # The lines in its `above` are the top of the file.
    settings: Comments
    end: list[str]


class _Line(NamedTuple):
    """A line of the file has its number, the place of the value that is on it, and its comment."""

    number: int
    # This is None where the line is blank or has only a comment.
    place: Place | None
    comment: str
    is_header: bool = False


def comments_in(text: str) -> FileComments:
    """Returns the comments of a text that is valid TOML."""
    comments = Comments()
    waiting: list[str] = []
    seen: set[Place] = set()
    table: Place = ()
    for line in _lines(text):
        if line.place is None:
            waiting.append(line.comment)
            continue
        if not seen:
            comments.above, waiting = _top_and_rest(waiting)
        elif line.is_header:
            waiting = _after_closing(comments, table, waiting)
        if any(waiting) and line.place in seen:  # The line closes an array.
            comments.at(line.place).closing += filter(None, waiting)
        elif any(waiting):
            comments.at(line.place).above += _from_the_first_comment(waiting)
        if line.comment:
            comments.at(line.place).beside.append(line.comment)
        if line.is_header:
            table = line.place
        seen.add(line.place)
        waiting = []
    return FileComments(comments, _from_the_first_comment(_after_closing(comments, table, waiting)))


def _after_closing(comments: Comments, table: Place, lines: list[str]) -> list[str]:
    """Gives a table the comments that touch its last line and have a gap after them, and returns the rest."""
    if "" not in lines or not lines[0]:
        return lines
    gap = lines.index("")
    comments.at(table).closing += lines[:gap]
    return lines[gap:]


def _top_and_rest(lines: list[str]) -> tuple[list[str], list[str]]:
    """Splits the lines before the first setting. Only those after a blank line can be about that setting."""
    lines = _from_the_first_comment(lines)
    if "" not in lines:
        return lines, []
    after_the_gap = len(lines) - lines[::-1].index("")
    return lines[:after_the_gap], lines[after_the_gap:]


def _from_the_first_comment(lines: list[str]) -> list[str]:
    """Returns the lines without the blank ones that they begin with."""
    return list(dropwhile(lambda line: not line, lines))


def _lines(text: str) -> list[_Line]:
    """Returns the lines of a TOML text in order, or none if it has no comment."""
    if "#" not in text:
        return []
    # tomlkit takes seconds over a large deck, and the cards after the last comment tell nothing.
    start, mark, rest = text.rstrip().rpartition("#")
    text = start + mark + _RUN_OF_CARDS.sub(r"\1", rest)
    numbered = (_numbered(line, number) for number, line in enumerate(text.split("\n")))
    lines = _in_table(tomlkit.parse("\n".join(numbered)), (), Counter())
    return sorted(lines, key=lambda line: line.number)


def _numbered(line: str, number: int) -> str:
    """Returns the line with its number, which is harmless even inside a long text."""
    if line.rstrip().endswith("\\"):
        # In a long text only a few letters may follow a backslash, and "t" is one of them.
        return f"{line.rstrip()}t#{number}"
    return f"{line} #{number}"


def _line(item: Item, place: Place | None, *, is_header: bool = False) -> _Line:
    """Returns the line that an item is on, going by the number that `_numbered` put in its comment."""
    comment, _mark, number = item.trivia.comment.rpartition("#")
    # The last character is the one that `_numbered` put before the mark.
    return _Line(int(number), place, comment[:-1].rstrip(), is_header)


def _in_table(table: Container, place: Place, counts: Counter[Place]) -> Iterator[_Line]:
    """Yields the lines of a table's body.

    `counts` has the number of tables so far in each array of tables, which may come in several stretches.
    """
    for key, item in table.body:
        if isinstance(item, Comment):
            yield _line(item, None)
        if key is None:
            continue
        here = (*place, key.key)
        if isinstance(item, AoT):
            for element in item.body:
                yield _line(element, (*here, counts[here]), is_header=True)
                yield from _in_table(element.value, (*here, counts[here]), counts)
                counts[here] += 1
        elif isinstance(item, Table):
            if not item.is_super_table():
                yield _line(item, here, is_header=True)
            yield from _in_table(item.value, here, counts)
        else:
            yield from _in_value(item, here)


def _in_value(value: Item, place: Place) -> Iterator[_Line]:
    inner = []
    if isinstance(value, Array):
        inner = list(_in_array(value, place))
    elif isinstance(value, InlineTable):
        inner = list(_in_table(value.value, place, Counter()))
    if inner:  # It has several lines, and what is above the first is about the whole of it.
        yield _Line(inner[0].number, place, "")
        yield from inner
    if value.trivia.comment:
        yield _line(value, place)


def _in_array(array: Array, place: Place) -> Iterator[_Line]:
    on_this_line: Place | None = place
    index = 0
    # tomlkit has no public way to an array's comments, which is why its version is bounded.
    for item in array._iter_items():
        if isinstance(item, Comment):
            yield _line(item, on_this_line)
            on_this_line = None
        elif not isinstance(item, Whitespace | Null):
            on_this_line = (*place, index)
            yield from _in_value(item, on_this_line)
            index += 1
