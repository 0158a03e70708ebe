"""This module carries a file's comments over to the settings that replace it."""

from dataclasses import replace
from typing import Any

from ikyd.common.translation import _, quoted
from ikyd.files.toml.comments import Comments, FileComments, Place
from ikyd.files.toml.pairing import paired
from ikyd.rules.cards import column_key


def carried(
    comments: FileComments, written: dict[str, Any], old: dict[str, Any], new: dict[str, Any]
) -> FileComments:
    """Returns the comments by their places in `new`. Those on something that has gone are put at the end.

    `written` is the old file's data, and `old` is the same without the settings that only repeat a default.
    Such a setting is added to `new` if it has a comment, so that the comment can stay.
    """
    end = list(comments.end)

    def carry(on_value: Comments, place: Place, written: Any, old: Any, new: Any) -> Comments:
        """Returns the comments on one value, with those on its parts under the parts' new keys."""
        successors: dict[Any, Any] = {}
        if on_value.parts and isinstance(old, dict) and isinstance(new, dict):
            successors = _paired_keys(old, new)
            for key in on_value.parts:
                if key in written and key not in old:
                    new.setdefault(key, written[key])
                    successors[key] = key
            old = written | old
        elif on_value.parts and isinstance(old, list) and isinstance(new, list):
            successors = paired(old, new)
        parts = {}
        for key, part in on_value.parts.items():
            if key in successors:
                successor = successors[key]
                parts[successor] = carry(part, (*place, key), written[key], old[key], new[successor])
            else:
                if end:
                    end.append("")
                end.extend([_gone((*place, key)), *filter(None, part.lines())])
        return replace(on_value, parts=parts)

    return FileComments(carry(comments.settings, (), written, old, new), end)


def _paired_keys(old: dict[str, Any], new: dict[str, Any]) -> dict[Any, Any]:
    """Returns the new key of each old one. The same table or list under another name has been renamed."""
    pairs = {key: key for key in old if key in new}
    added = [key for key in new if key not in old]
    for key, value in old.items():
        if key in new or not isinstance(value, dict | list):
            continue
        # The maker spells a column's title as the table does, whatever case the file had it in.
        same = [new_key for new_key in added if column_key(new_key) == column_key(key)]
        same += [new_key for new_key in added if new[new_key] == value]
        if same:
            pairs[key] = same[0]
            added.remove(same[0])
    return pairs


def _gone(place: Place) -> str:
    """Returns the comment that introduces those whose setting is no longer in the file."""
    # A key may hold anything, and a comment must be one line of characters that can be seen.
    words = " ".join(str(key + 1) if isinstance(key, int) else key for key in place)
    name = "".join(filter(str.isprintable, words))
    text = _("This was written on {name}, which has been removed or replaced:")
    return "# " + text.format(name=quoted(name))
