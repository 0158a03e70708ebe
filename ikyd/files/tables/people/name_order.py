"""A list may put the last name first. A published page needs this module, but none of the table reader."""

import re

_SUFFIX = re.compile(r"(?i:[js]r\.?)|II|III|IV")


def in_spoken_order(name: str) -> str:
    """Returns "Ann Lee" for "Lee, Ann". Any other name is returned as it is."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    if len(names) != 2:
        return ", ".join(parts)
    return " ".join([names[1], names[0], *suffixes])
