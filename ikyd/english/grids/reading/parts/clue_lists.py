"""This module cuts a puzzle's clues apart, whether they are numbered, lettered, bulleted or bare."""

import re
from typing import NamedTuple

from ikyd.english.grids.reading.vocabulary import ABBREVIATIONS, FUNCTION_WORDS

_MARK = re.compile(
    r"""(?:(?:clue|hint)\ ?\#?(?P<named>\d{1,3})\s*[.:)–—-]?
    |\#(?P<hashed>\d{1,3})[.:)]
    |[(\[]?(?P<number>\d{1,3})(?:\.?[)\]]|[.:](?!\d)|\s[-–—]\s|\t)
    |\(?(?P<letter>[a-z]|[ivx]{2,4})(?:\)|\.(?=\s))
    |(?P<bullet>[•·◦▪●○■□☐✓➢\uf0b7]|[-*+–—](?!\d)))\s*""",
    re.VERBOSE | re.IGNORECASE,
)
_ROMAN = [
    "i",
    "ii",
    "iii",
    "iv",
    "v",
    "vi",
    "vii",
    "viii",
    "ix",
    "x",
    "xi",
    "xii",
    "xiii",
    "xiv",
    "xv",
    "xvi",
    "xvii",
    "xviii",
    "xix",
    "xx",
]
_STOP = re.compile(r"""[.!?]["”’')]?$""")
_QUESTION = re.compile(r"(?i)(?:who|whose|what|which|where|when|how|can)\b")
_ASIDE = re.compile(
    r"""(?i)\W*(?:(?:now|then|so|please),?\s+)?(?:good\ luck|have\ fun|can\ you|use\ |using\ |find\ |work\ out
    |figure\ out|determine|solve|match\ |fill\ in|complete\ |read\ |remember|questions?\b|help\ |your\ task
    |copyright|source:|page\ \d|https?:|www\.)|©""",
    re.VERBOSE,
)


class ListedClue(NamedTuple):
    number: int
    text: str


def is_a_numbered_line(line: str) -> bool:
    mark = _MARK.match(line)
    return bool(mark and not mark["bullet"])


def listed_clues(lines: list[str]) -> tuple[str, list[ListedClue], str]:
    """Returns whatever is said before the clues, the clues, and whatever is said or asked after them."""
    marked = [mark for line in lines if (mark := _MARK.match(line))]
    is_marked = len(marked) > 1 or any(_number(mark) == 1 or mark["bullet"] for mark in marked)
    if not is_marked:
        bare = [re.match(r"(\d+) +(\D.*)", line) for line in lines if line[:1].isdigit()]
        if len(bare) > 1 and [match and int(match[1]) for match in bare] == [*range(1, len(bare) + 1)]:
            return listed_clues([re.sub(r"^(\d+) ", r"\1. ", line) for line in lines])
    entries = _marked(lines) if is_marked else [(None, text) for text in _unwrapped(lines)]
    opening: list[str] = []
    closing: list[str] = []
    found: list[tuple[int | None, str]] = []
    for number, text in entries:
        parts = sentences(" ".join(text.split()))
        asides = [
            part for part in parts if _is_an_aside(part, is_marked=number is not None and part == parts[0])
        ]
        parts = [part for part in parts if part not in asides]
        if number is not None:
            found += [(number, " ".join(parts))] if parts else []
        elif is_marked and not found:
            opening += parts
        else:
            found += [(None, part) for part in _with_pronouns_joined(parts)]
        (closing if found else opening).extend(asides)
    numbers = [number or 0 for number, _text in found]
    if not all(numbers) or len({*numbers}) < len(numbers):
        numbers = [*range(1, len(found) + 1)]
    clues = [ListedClue(number, text) for number, (_given, text) in zip(numbers, found, strict=True)]
    return " ".join(opening), clues, " ".join(closing)


def _is_an_aside(sentence: str, *, is_marked: bool) -> bool:
    """Says whether a sentence asks a question or gives an instruction, and so is no clue."""
    if sentence.endswith("?") and (not is_marked or _QUESTION.match(sentence)):
        return not re.search(r"(?i)\b(if|given|since|suppose|knowing)\b", sentence)
    is_a_reminder = re.match(r"(?i)remember\b(?!.*\b(each|every|any)\b)", sentence)
    return bool(_ASIDE.match(sentence)) and not (is_marked or is_a_reminder)


def _number(mark: re.Match[str], expected: int = 1) -> int:
    """Returns the number that a mark stands for. A bullet has 0."""
    if letter := (mark["letter"] or "").lower():
        if letter in _ROMAN and (len(letter) > 1 or _ROMAN.index(letter) + 1 == expected):
            return _ROMAN.index(letter) + 1
        return ord(letter[0]) - ord("a") + 1
    return int(mark["named"] or mark["hashed"] or mark["number"] or 0)


def _marked(lines: list[str]) -> list[tuple[int | None, str]]:
    """Returns each marked clue with its number, and each other paragraph with None."""
    entries: list[tuple[int | None, str]] = []
    latest, is_open, kind = 0, False, ""
    for line in lines:
        mark = _MARK.match(line)
        is_unfinished = is_open and not _STOP.search(entries[-1][1])
        # A wrapped line may begin with a number that ends its sentence.
        if mark and is_unfinished and not mark["bullet"]:
            is_next = _number(mark, latest + 1) == latest + 1
            if mark.end() == len(line) or (not is_next and _wants_more(entries[-1][1])):
                mark = None
        if mark:
            latest, kind = _number(mark, latest + 1), mark.lastgroup or ""
            entries.append((latest, line[mark.end() :]))
        elif line and (is_open or (entries and not entries[-1][1])):
            entries[-1] = (entries[-1][0], f"{entries[-1][1]} {line}".strip())
        elif line:
            entries.append((None, line))
        is_open = bool(line)
        while entries and (cut := _next_mark(entries[-1][1], latest, kind)):
            number, text = entries.pop()
            latest = _number(cut, latest + 1)
            entries += [(number, text[: cut.start()]), (latest, text[cut.end() :])]
    return entries


def _next_mark(text: str, latest: int, kind: str) -> re.Match[str] | None:
    """Returns the mark of the next clue, if that was run into the same paragraph."""
    for gap in re.finditer(r"\s+", text):
        mark = _MARK.match(text, gap.end())
        if not mark or mark.end() == len(text) or mark.lastgroup != kind:
            continue
        is_after_a_stop = bool(re.search(r"""[.!?;:]["”’']?$""", text[max(gap.start() - 2, 0) : gap.start()]))
        if mark["bullet"]:
            if is_after_a_stop or mark["bullet"] == "•":
                return mark
        elif _number(mark, latest + 1) == latest + 1 and (is_after_a_stop or ")" in mark[0]):
            return mark
    return None


def _wants_more(line: str) -> bool:
    return line.endswith(",") or line.rpartition(" ")[2] in FUNCTION_WORDS - {"it", "her", "does", "is"}


def _unwrapped(lines: list[str]) -> list[str]:
    """Returns the lines, with any that was wrapped put together again."""
    has_stops = any(_STOP.search(line) and not line.endswith("?") for line in lines)
    widest = max(map(len, lines), default=0)
    joined: list[str] = []
    for previous, line in zip(["", *lines], lines, strict=False):
        is_cut_off = previous and not _STOP.search(previous)
        goes_on = line[:1].islower() and not (joined and joined[-1][:1].islower() and not has_stops)
        is_full = has_stops and widest >= 30 and len(previous) + len(line.partition(" ")[0]) >= widest
        is_a_title = previous.rpartition(" ")[2].removesuffix(".").casefold() in ABBREVIATIONS
        if line and (is_a_title or (is_cut_off and (goes_on or is_full or _wants_more(previous)))):
            joined[-1] += f" {line}"
        elif line:
            joined.append(line)
    return joined


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for match in re.finditer(r"""(?<![^\W_])([^\W_]*)([.!?]["”’')]?) (?=["“‘(]?[A-Z])""", text):
        is_an_initial = (
            len(match[1]) == 1 and match[1].isupper() and text[match.end() : match.end() + 4] != "The "
        )
        is_in_a_name = match[2][0] != "." and text[: match.start()].count('"') % 2 == 1
        if not (is_an_initial or is_in_a_name or match[1].casefold() in ABBREVIATIONS):
            found.append(text[start : match.end() - 1])
            start = match.end()
    return [*found, text[start:]] if text[start:] else found


def _with_pronouns_joined(parts: list[str]) -> list[str]:
    joined: list[str] = []
    for part in parts:
        if joined and re.match(r"(He|She|His|Her|One|The other|Its)\b(?! (of|person|child|who)\b)", part):
            joined[-1] += f" {part}"
        else:
            joined.append(part)
    return joined
