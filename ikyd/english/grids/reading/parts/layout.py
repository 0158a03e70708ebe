"""This module finds the parts of a pasted puzzle: its title, story, categories and clues."""

import re
import unicodedata
from typing import NamedTuple

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.english.grids.reading.parts.clue_lists import ListedClue, is_a_numbered_line, listed_clues
from ikyd.english.grids.reading.parts.lists import agreed_size, splittings

_MOST_LISTS = 20
_NAME = r"[^\s:=.!?][^:=\t!?]{0,50}?"
_BULLET = r"(?:[-*•·◦▪–]\s*|\d\d?[.)]\s+)?"
_LIST_LINES = (
    re.compile(rf"{_BULLET}({_NAME})\s*(?::(?!\d\d\b(?<=\d:\d\d))|=|\t)\s*(.+)"),
    re.compile(rf"{_BULLET}({_NAME})\s[-–—]\s(.+)"),
    re.compile(r"The (\w+(?: \w+)?) (?:are|were) (.+)"),
)
_CLUES = re.compile(
    r"(?i)(?:(?:here are |use )?(?:the|your|these|some) )?"
    r"(?:clues?|hints?|facts|statements)\s*(?::\s*(.*)|\.?)"
)
_ANSWERS = re.compile(
    r"(?i)\W*(?:the |final )?(?:answers?|solutions?|answer key|key)(?: \(.*\))?\s*(?::.*|\W*)"
)
_NO_CATEGORY = re.compile(
    r"(?i)(?:title|story|note|question|instructions?|directions?|name|date|source|difficulty|.*puzzle.*)"
)
_BEFORE_A_HEADING = re.compile(
    r"(?<=[.!?;]) +(?=(?:Clues|Answers?|Solution)\s?:|[^\W\d][\w ]{0,25}:\s[^.:,]{1,40},)"
)
_LABEL = re.compile(r"(?i)(?:the )?(?:categories|options|items|story)\s*(?::\s*|$)")


class PuzzleLayout(NamedTuple):
    title: str
    story: str
    question: str
    categories: dict[str, list[str]]
    clues: list[ListedClue]


class _ListLine(NamedTuple):
    at: int
    name: str
    ways: list[list[str]]


def layout_of(text: str) -> PuzzleLayout:
    lines = _with_bullets_gathered(_lines(text))
    lists = _category_lines(lines)
    size = agreed_size([line.ways for line in lists])
    categories: dict[str, list[str]] = {}
    for line in lists:
        name, copies = line.name, 1
        while name.casefold() in map(str.casefold, categories):
            copies += 1
            name = f"{line.name} {copies}"
        categories[name] = next((items for items in line.ways if len(items) == size), line.ways[0])
    before, after = lines[: lists[0].at], lines[lists[-1].at + 1 :]
    after = after[: next((at for at, line in enumerate(after) if _ANSWERS.fullmatch(line)), None)]
    starts = [at for at, line in enumerate(before) if _CLUES.fullmatch(line) or is_a_numbered_line(line)]
    if starts and not any(after):
        before, after = before[: starts[0]], before[starts[0] :]
    for at, said in enumerate(after):
        if heading := _CLUES.fullmatch(said):
            if not any(map(is_a_numbered_line, after[:at])) and not any(
                map(_CLUES.fullmatch, after[at + 1 :])
            ):
                before, after = [*before, "", *after[:at]], [heading[1] or "", *after[at + 1 :]]
            break
    opening, clues, closing = listed_clues(after)
    title, story = _title_and_story([*before, "", opening])
    return PuzzleLayout(title, story, closing, categories, clues)


def _lines(text: str) -> list[str]:
    """Returns the text's lines, tidied, with each list and each heading on a line of its own."""
    text = unicodedata.normalize("NFC", text)
    text = re.sub("[\ufeff\u200b-\u200f\u2060\u00ad]|\\*\\*|__", "", text)
    lines: list[str] = []
    for line in text.splitlines():
        line = re.sub(r"[^\S\t]", " ", line).strip()
        line = re.sub(r"^#+\s+|^>\s*|^[-=_*|: ]{3,}$", "", line)
        if line.startswith("|"):
            line = re.sub(r" *\| *", "\t", line).strip()
        for part in _run_in_parts(line):
            if lines and _goes_on(lines[-1], part):
                lines[-1] += f" {part}"
            else:
                lines.append(part)
    return lines


def _run_in_parts(line: str) -> list[str]:
    """Returns the parts of a line into which several lists, or a whole puzzle, were run."""
    parts, start = [], 0
    for gap in _BEFORE_A_HEADING.finditer(line):
        part = line[start : gap.start()]
        # The stop in "1. pets:" or "avg. speed:" ends nothing.
        if ":" in part or len(part.split()) > 2:
            parts.append(part)
            start = gap.end()
    return [*parts, line[start:]]


def _goes_on(line: str, following: str) -> bool:
    """Says whether the following line has more of a list that this line begins."""
    if not following or re.search(r":(?!\d\d)", following) or is_a_numbered_line(following):
        return False
    if _CLUES.fullmatch(line) or _LABEL.match(line) or _ANSWERS.fullmatch(line):
        return False
    if re.fullmatch(r"\w+(?: \w+){0,2} ?:", line):
        return "," in following
    is_a_list = bool(_LIST_LINES[0].fullmatch(line)) and "," in line and not is_a_numbered_line(line)
    return is_a_list and line.endswith((",", " and"))


def _category_lines(lines: list[str]) -> list[_ListLine]:
    """Returns the first run of lines that list categories."""
    for patterns, by_spaces in ((_LIST_LINES[:1], False), (_LIST_LINES, False), (_LIST_LINES[:1], True)):
        runs: list[list[tuple[int, re.Match[str]]]] = [[]]
        for at, line in enumerate(lines):
            match = next(filter(None, (pattern.fullmatch(line) for pattern in patterns)), None)
            if match and _could_list(match, by_spaces=by_spaces):
                runs[-1].append((at, match))
            elif line and runs[-1]:
                runs.append([])
        for run in runs:
            if len(run) > _MOST_LISTS:
                cause = _("This has {n:,} lines of categories, and a grid can have up to 7.")
                raise IkydError(cause.format(n=len(run)))
            if len(run) > 1 and len(lists := _trimmed(_cut(run, lines, by_spaces=by_spaces))) > 1:
                return lists
    raise IkydError(
        _("No categories were found. Give each a line of its own, before the clues: “pets: cat, dog, fish”.")
    )


def _with_bullets_gathered(lines: list[str]) -> list[str]:
    """Returns the lines, with a heading and the single items under it put together on one."""
    lines = lines.copy()
    for at, line in enumerate(lines):
        if re.fullmatch(r"\w+(?: \w+){0,2} ?:", line) and not _CLUES.fullmatch(line):
            items = []
            for following in lines[at + 1 :]:
                match = re.fullmatch(r"(?:[-*•·◦▪–]\s*)?((?:[^\s:]|:\d)+(?: \S*[^\s:]){0,2})", following)
                if not match:
                    break
                items.append(match[1])
            if len(items) > 1:
                lines[at : at + len(items) + 1] = [f"{line} {'; '.join(items)}", *[""] * len(items)]
    return lines


def _could_list(match: re.Match[str], *, by_spaces: bool) -> bool:
    name, items = match.groups()
    if len(name.split()) > 5 or re.fullmatch(r"(?i)(?:clue|hint)? ?#?\d*\W*|answer|solution", name):
        return False
    ways = splittings(items, "", has_stops=True, by_spaces=by_spaces)
    if _CLUES.fullmatch(f"{name}:"):
        return any(all(len(item.split()) <= 2 for item in way) for way in ways)
    return bool(ways)


def _cut(run: list[tuple[int, re.Match[str]]], lines: list[str], *, by_spaces: bool) -> list[_ListLine]:
    prose = " ".join(lines[run[-1][0] + 1 :])
    has_stops = all(match[2].endswith(".") for _at, match in run)
    return [
        _ListLine(at, match[1].strip(), splittings(match[2], prose, has_stops=has_stops, by_spaces=by_spaces))
        for at, match in run
    ]


def _trimmed(lists: list[_ListLine]) -> list[_ListLine]:
    """Returns the lines without any at either end that only looks like a category, as a title may."""
    size = agreed_size([line.ways for line in lists])

    def is_a_stranger(line: _ListLine) -> bool:
        if len(line.name.split()) > 3 and len(lists) > 2:
            return all(len(items) != size for items in line.ways) or lists[1].at - line.at > 1
        is_a_label = _NO_CATEGORY.fullmatch(line.name) and (line.name.casefold() != "name" or len(lists) > 2)
        return bool(is_a_label) and all(len(items) != size for items in line.ways)

    while lists and is_a_stranger(lists[0]):
        lists = lists[1:]
    while lists and is_a_stranger(lists[-1]):
        lists = lists[:-1]
    return lists


def _title_and_story(lines: list[str]) -> tuple[str, str]:
    lines = [_LABEL.sub("", line, 1) if _LABEL.match(line) else line for line in lines]
    first, *rest = [*"\n".join(lines).strip().splitlines(), ""]
    title = ""
    is_unfinished = first.endswith((".", ":", ",")) or (rest[:1] and rest[0][:1].islower())
    if match := re.fullmatch(r"(?i)title\s*:\s*(.*)", first):
        title = match[1]
    elif len(first) <= 60 and not is_unfinished and not re.search(r"\w{4}\. ", first):
        title = first
    paragraphs = "\n".join(rest if title else [first, *rest]).split("\n\n")
    return title, "\n\n".join(" ".join(one.split()) for one in paragraphs if one.strip())
