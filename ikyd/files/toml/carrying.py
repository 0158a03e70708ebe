"""Carries a file's comments over to the settings that replace it."""

from dataclasses import replace
from typing import Any

from ikyd.common.translation import _, quoted
from ikyd.files.toml.comments import Comments, FileComments, Place
from ikyd.files.toml.pairing import paired


def carried(
    comments: FileComments, written: dict[str, Any], old: dict[str, Any], new: dict[str, Any]
) -> FileComments:
    """Returns the comments by their places in `new`. Those on something that has gone are put at the end.

    `written` is the old file's data, and `old` is the same without the settings that only repeat a default.
    Such a setting is added to `new` if it has a comment, so that the comment can stay.
    """
    end = list(comments.end)

    def carry(on: Comments, place: Place, written: Any, old: Any, new: Any) -> Comments:
        successors: dict[Any, Any] = {}
        if on.parts and isinstance(old, dict) and isinstance(new, dict):
            successors = _paired_keys(old, new)
            for key in on.parts:
                if key in written and key not in old:
                    new.setdefault(key, written[key])
                    successors[key] = key
            old = written | old
        elif on.parts and isinstance(old, list) and isinstance(new, list):
            successors = paired(old, new)
        parts = {}
        for key, part in on.parts.items():
            if key in successors:
                successor = successors[key]
                parts[successor] = carry(part, (*place, key), written[key], old[key], new[successor])
            else:
                if end:
                    end.append("")
                end.extend([_gone((*place, key)), *filter(None, part.lines())])
        return replace(on, parts=parts)

    return FileComments(carry(comments.settings, (), written, old, new), end)


def _paired_keys(old: dict[str, Any], new: dict[str, Any]) -> dict[Any, Any]:
    """Returns the new key of each old one. The same table under another name is a renamed column."""
    pairs = {key: key for key in old if key in new}
    added = [key for key in new if key not in old]
    for key, value in old.items():
        same = [one for one in added if new[one] == value]
        if key not in new and isinstance(value, dict) and same:
            pairs[key] = same[0]
            added.remove(same[0])
    return pairs


def _gone(place: Place) -> str:
    # A key may hold anything, and a comment must be one line of characters that can be seen.
    words = " ".join(str(one + 1) if isinstance(one, int) else one for one in place)
    name = "".join(filter(str.isprintable, words))
    return "# " + _("This was written on {name}, which has been removed or replaced:").format(
        name=quoted(name)
    )
