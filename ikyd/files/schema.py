"""This module reads a versioned TOML file into a typed form, and puts any fault in a teacher's words."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from ikyd.common.errors import IkydError, hint
from ikyd.common.form import Form
from ikyd.common.translation import _, or_list, quoted
from ikyd.files.text import read_text

F = TypeVar("F", bound=Form)


def read_form(path: Path, form: type[F], version: int, encoding: str | None = None) -> F:
    """Returns the file as a `form`, if its format is one that this release knows."""
    return as_form(toml_data(read_text(path, encoding)), form, version)


def as_form(data: dict[str, Any], form: type[F], version: int) -> F:
    """Takes the format out of a file's data and checks it, and returns the rest as a `form`."""
    given = data.pop("format", None)
    if given is None:
        refusal = _("it has no format version. Put this line at the top: format = {n}")
        raise IkydError(refusal.format(n=version))
    if type(given) is not int or given < 1:
        raise IkydError(_("“format” must be a whole number, as in: format = {n}").format(n=version))
    check_format(given, version)
    return converted(data, form)


def check_format(given: int, version: int) -> None:
    """Refuses a format that is later than `version`, which is the latest that this release reads."""
    if given > version:
        cause = _("it is in format {given}, but this ikyd reads up to format {n}. Install a newer ikyd.")
        raise IkydError(cause.format(given=given, n=version))


def converted(data: dict[str, Any], form: type[F]) -> F:
    """Returns the data as a `form`, or raises an error that says what is wrong in a teacher's words."""
    try:
        return msgspec.convert(data, form)
    except msgspec.ValidationError as error:
        raise IkydError(_plainly(str(error), data, form)) from None


def toml_data(text: str) -> dict[str, Any]:
    # Text pasted from a web page or a word processor brings no-break spaces, which TOML refuses.
    text = text.replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except (RecursionError, ValueError) as error:
        raise IkydError(_why_not_toml(text, error)) from None


def _why_not_toml(text: str, error: Exception) -> str:
    """Returns a message for tomllib's error. It quotes the line, if the error names one."""
    match = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error))
    if not match:
        cause = _("it is nested too deeply") if isinstance(error, RecursionError) else str(error)
        return _("it is not valid TOML: {cause}.").format(cause=cause)
    cause, line_number, column = match.groups()
    line = text.split("\n")[int(line_number) - 1].strip()
    words = _("line {line}, column {column} is not valid TOML ({cause}): {text}")
    message = words.format(line=line_number, column=column, cause=cause.lower(), text=line[:100])
    if cause == "Invalid value":
        message += "\n" + _('Text goes in straight double quotes, as in: title = "My lesson"')
    elif "\\" in line and cause.startswith(("Unescaped", "Invalid hex")):
        message += "\n" + _(r"Text with a backslash goes in single quotes, as in: text = '$p \land q$'")
    return message


def _plainly(message: str, data: dict[str, Any], form: type[Form]) -> str:
    """Rewords one of msgspec's messages, such as "Expected `int`, got `str` - at `$.steps[0].count`"."""
    cause, _separator, path = message.partition(" - at `$")
    keys = _keys_to(message, path, data, form)
    cause = _cause_in_words(cause, list(_types_at(inspect.type_info(form), data, keys)))
    return f"{_place_in_words(keys)}: {cause}" if keys else cause


def _keys_to(message: str, path: str, data: dict[str, Any], form: type[Form]) -> list[str | int]:
    """Returns the keys along a message's path, with each key of a dict, which msgspec writes as "[...]"."""
    keys: list[str | int] = []
    for name, index in re.findall(r"\.(\w+)|\[(\d+|\.\.\.)\]", path):
        if index != "...":
            keys.append(name or int(index))
            continue
        table = reduce(_inside, keys, data)
        key = _faulty_key(message, data, keys, form)
        # With only that entry left, a like fault in a later one can't mislead the search further down.
        data = _with_part(data, keys, {key: table[key]})
        keys.append(key)
    return keys


def _faulty_key(message: str, data: dict[str, Any], keys: list[str | int], form: type[Form]) -> str:
    """Returns the key of the entry that the message is about, in the dict that the `keys` lead to.

    msgspec stops at the first fault. So that entry is the last of the fewest that still bring the message.
    """
    entries: list[tuple[str, Any]] = [*reduce(_inside, keys, data).items()]

    def fails_by(last: int) -> bool:
        try:
            msgspec.convert(_with_part(data, keys, dict(entries[: last + 1])), form)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    return entries[bisect_left(range(len(entries) - 1), True, key=fails_by)][0]


def _with_part(data: Any, keys: list[str | int], part: Any) -> Any:
    """Returns a copy of the data that has this part in the place that the keys lead to."""
    if not keys:
        return part
    copy: Any = dict(data) if isinstance(data, Mapping) else list(data)
    copy[keys[0]] = _with_part(data[keys[0]], keys[1:], part)
    return copy


def _cause_in_words(cause: str, allowed: list[inspect.Type]) -> str:
    """Rewords what msgspec found wrong. The types that are `allowed` there give the names to suggest."""
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        structs = [kind for kind in allowed if isinstance(kind, inspect.StructType)]
        known = [field.name for struct in structs for field in struct.fields]
        refusal = _("there is no setting {name}.").format(name=quoted(match[1]))
        return f"{refusal} {hint(match[1], known)}"
    if match := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return _("{name} is missing.").format(name=quoted(match[1]))
    if match := re.fullmatch(r"Invalid (?:enum )?value ['\"]?(.*?)['\"]?", cause, re.DOTALL):
        literals = [kind for kind in allowed if isinstance(kind, inspect.LiteralType)]
        known = [str(value) for literal in literals for value in literal.values]
        refusal = _("{value} is not allowed here.").format(value=quoted(match[1]))
        return f"{refusal} {hint(match[1], known)}"
    return _expected(cause)


def _place_in_words(keys: list[str | int]) -> str:
    """Returns a path such as ["steps", 0, "card"] as a teacher would say it: step 1, “card”."""
    places: list[str] = []
    for key in keys:
        if isinstance(key, str):
            places.append(quoted(key))
            continue
        list_name = places.pop()
        if list_name == "“steps”":
            item = _("step {n}")
        elif list_name == "“rules”":
            item = _("rule {n}")
        else:
            item = list_name + _(", item {n}")
        places.append(item.format(n=key + 1))
    return ", ".join(places)


def _types_at(kind: inspect.Type, data: Any, keys: list[Any]) -> Iterator[inspect.Type]:
    """Yields the types that the form allows at a path, so that a message can offer their names."""
    if isinstance(kind, inspect.Metadata):
        yield from _types_at(kind.type, data, keys)
    elif isinstance(kind, inspect.UnionType):
        structs = [member for member in kind.types if isinstance(member, inspect.StructType)]
        by_tag = {struct.tag: struct for struct in structs if struct.tag}
        if by_tag and keys == ["kind"]:
            yield inspect.LiteralType(tuple(map(str, by_tag)))
        if by_tag and str(_inside(data, "kind")) in by_tag:
            yield from _types_at(by_tag[data["kind"]], data, keys)
        else:
            for member in kind.types:
                yield from _types_at(member, data, keys)
    elif not keys:
        yield kind
    elif isinstance(kind, inspect.DictType):
        yield from _types_at(kind.value_type, _inside(data, keys[0]), keys[1:])
    elif isinstance(kind, inspect.ListType):
        yield from _types_at(kind.item_type, _inside(data, keys[0]), keys[1:])
    elif isinstance(kind, inspect.StructType):
        for field in kind.fields:
            if field.name == keys[0]:
                yield from _types_at(field.type, _inside(data, keys[0]), keys[1:])


def _inside(data: Any, key: str | int) -> Any:
    """Returns the part of a dict or a list at this key, or None if the data has no such parts."""
    if isinstance(data, Mapping):
        return data.get(key)
    if isinstance(data, list | tuple) and isinstance(key, int):
        return data[key]
    return None


def _expected(cause: str) -> str:
    """Rewords a message in which msgspec says what type, size or length it expected."""
    words = {
        "str": _("text in quotes"),
        "int": _("a whole number"),
        "float": _("a decimal number"),
        "bool": _("true or false"),
        "array": _("a list in square brackets"),
        "object": _("a table of settings"),
    }

    def in_words(match: re.Match[str]) -> str:
        return or_list([words.get(name, name) for name in match[1].split(" | ") if name != "null"])

    if cause == "Expected `str` of length >= 1" or cause == "Expected `array` of length >= 1":
        return _("it must not be empty.")
    if match := re.fullmatch(r"Expected `array` of length (>=|<=|) ?(\d+)(, got \d+)?", cause):
        counts = {">=": _("it should have at least {n} items."), "<=": _("it should have at most {n} items.")}
        return counts.get(match[1], _("it should have {n} items.")).format(n=match[2])
    sentences = {
        ", got": _("it should be {kind}, not {other}."),
        " >=": _("it should be {kind} at least {other}."),
        " <=": _("it should be {kind} at most {other}."),
        " of length >=": _("it should be {kind} of length at least {other}."),
        " of length <=": _("it should be {kind} of length at most {other}."),
    }
    text = re.sub(r"`(.*?)`", in_words, cause)
    if match := re.fullmatch(f"Expected (.+?)({'|'.join(sentences)}) (.+)", text):
        kind, relation, other = match.groups()
        return sentences[relation].format(kind=kind, other=other)
    if text.startswith("Expected "):
        return _("it should be {kind}.").format(kind=text.removeprefix("Expected "))
    return f"{text}."
