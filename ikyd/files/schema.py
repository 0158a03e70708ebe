"""Reads a versioned TOML file into a typed form, and puts any fault in a teacher's words."""

import re
import tomllib
from collections.abc import Iterator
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
    """The file as a `form`, if its format is one that this release knows."""
    return as_form(toml_data(read_text(path, encoding)), form, version)


def as_form(data: dict[str, Any], form: type[F], version: int) -> F:
    given = data.pop("format", None)
    if given is None:
        refusal = _("it has no format version. Put this line at the top: format = {n}")
        raise IkydError(refusal.format(n=version))
    if type(given) is not int or given < 1:
        raise IkydError(_("“format” must be a whole number, as in: format = {n}").format(n=version))
    check_format(given, version)
    return converted(data, form)


def check_format(given: int, version: int) -> None:
    if given > version:
        cause = _("it is in format {given}, but this ikyd reads up to format {n}. Install a newer ikyd.")
        raise IkydError(cause.format(given=given, n=version))


def converted(data: dict[str, Any], form: type[F]) -> F:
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
        found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error))
        if not found:
            cause = _("it is nested too deeply") if isinstance(error, RecursionError) else str(error)
            raise IkydError(_("it is not valid TOML: {cause}.").format(cause=cause)) from None
        line = text.split("\n")[int(found[2]) - 1].strip()
        words = _("line {line}, column {column} is not valid TOML ({cause}): {text}")
        cause = words.format(line=found[2], column=found[3], cause=found[1].lower(), text=line[:100])
        if found[1] == "Invalid value":
            cause += "\n" + _('Text goes in straight double quotes, as in: title = "My lesson"')
        raise IkydError(cause) from None


def _plainly(message: str, data: dict[str, Any], form: type[Form]) -> str:
    cause, _sep, path = message.partition(" - at `$")
    keys = [name or int(index) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path.split("[...]")[0])]
    types = list(_types_at(inspect.type_info(form), data, keys))
    structs = [one for one in types if isinstance(one, inspect.StructType)]

    if found := re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL):
        known = [field.name for struct in structs for field in struct.fields]
        cause = f"{_('there is no setting {name}.').format(name=quoted(found[1]))} {hint(found[1], known)}"
    elif found := re.fullmatch(r"Object missing required field `(.*)`", cause):
        cause = _("{name} is missing.").format(name=quoted(found[1]))
    elif found := re.fullmatch(r"Invalid (?:enum )?value ['\"]?(.*?)['\"]?", cause, re.DOTALL):
        known = [str(value) for one in types if isinstance(one, inspect.LiteralType) for value in one.values]
        cause = f"{_('{value} is not allowed here.').format(value=quoted(found[1]))} {hint(found[1], known)}"
    else:
        cause = _expected(cause)

    places: list[str] = []
    for key in keys:
        if isinstance(key, str):
            places.append(quoted(key))
        else:
            item = {"“steps”": _("step {n}"), "“rules”": _("rule {n}")}.get(
                places[-1], places[-1] + _(", item {n}")
            )
            places[-1] = item.format(n=key + 1)
    return f"{', '.join(places)}: {cause}" if places else cause


def _types_at(kind: inspect.Type, data: Any, keys: list[Any]) -> Iterator[inspect.Type]:
    """The types that the form allows at a path, so that a message can offer their names."""
    if isinstance(kind, inspect.Metadata):
        yield from _types_at(kind.type, data, keys)
    elif isinstance(kind, inspect.UnionType):
        tags = {one.tag: one for one in kind.types if isinstance(one, inspect.StructType) and one.tag}
        if tags and keys == ["kind"]:
            yield inspect.LiteralType(tuple(map(str, tags)))
        for one in [tags[data["kind"]]] if tags and str(_inside(data, "kind")) in tags else kind.types:
            yield from _types_at(one, data, keys)
    elif isinstance(kind, inspect.DictType):
        yield from _types_at(kind.value_type, None, [])
        if isinstance(kind.value_type, inspect.StructType):
            yield from (field.type for field in kind.value_type.fields)
    elif not keys:
        yield kind
    elif isinstance(kind, inspect.ListType):
        yield from _types_at(kind.item_type, _inside(data, keys[0]), keys[1:])
    elif isinstance(kind, inspect.StructType):
        for field in kind.fields:
            if field.name == keys[0]:
                yield from _types_at(field.type, _inside(data, keys[0]), keys[1:])


def _inside(data: Any, key: str | int) -> Any:
    item = data[key] if isinstance(data, list) and isinstance(key, int) else None
    return data.get(key) if isinstance(data, dict) else item


def _expected(cause: str) -> str:
    words = {
        "str": _("text in quotes"),
        "int": _("a whole number"),
        "float": _("a decimal number"),
        "bool": _("true or false"),
        "array": _("a list in square brackets"),
        "object": _("a table of settings"),
    }

    def in_words(found: re.Match[str]) -> str:
        return or_list([words.get(name, name) for name in found[1].split(" | ") if name != "null"])

    if cause == "Expected `str` of length >= 1" or cause == "Expected `array` of length >= 1":
        return _("it must not be empty.")
    if found := re.fullmatch(r"Expected `array` of length (>=|<=|) ?(\d+)(, got \d+)?", cause):
        counts = {">=": _("it should have at least {n} items."), "<=": _("it should have at most {n} items.")}
        return counts.get(found[1], _("it should have {n} items.")).format(n=found[2])
    sentences = {
        ", got": _("it should be {kind}, not {other}."),
        " >=": _("it should be {kind} at least {other}."),
        " <=": _("it should be {kind} at most {other}."),
        " of length >=": _("it should be {kind} of length at least {other}."),
        " of length <=": _("it should be {kind} of length at most {other}."),
    }
    text = re.sub(r"`(.*?)`", in_words, cause)
    if found := re.fullmatch(f"Expected (.+?)({'|'.join(sentences)}) (.+)", text):
        return sentences[found[2]].format(kind=found[1], other=found[3])
    if text.startswith("Expected "):
        return _("it should be {kind}.").format(kind=text.removeprefix("Expected "))
    return f"{text}."
