"""A table holds phrases by their words, each with the terminals that it can be and what it means as each.

The fixed vocabulary is written in patterns, in which "|" or a new line parts one pattern from the next:

- "big/large" is either word, and "_" joins the words of one choice, as in "is/has_to_be".
- "up?" may be left out.
- "card(s)" has two forms, and the verb "start~" has three: start, starts and starting.

Patterns have no articles, since texts lose theirs.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product

# What a phrase can mean, each with its cost. The dearer a meaning is, the less likely.
Meanings = dict[Hashable, float]


def patterns_in(text: str) -> list[str]:
    return [pattern for pattern in re.split(r"[|\n]", text) if pattern.strip()]


class PhraseTable:
    def __init__(self) -> None:
        self._phrases: dict[tuple[str, ...], dict[str, Meanings]] = {}
        self._beginnings: set[tuple[str, ...]] = set()
        self.words: set[str] = set()
        # The words that show a phrase to be a verb with a subject: "starts", but not "starting".
        self.verbs: set[str] = set()

    def put(self, words: Sequence[str], terminal: str, meaning: Hashable = None, cost: float = 0) -> None:
        """Adds one phrase."""
        if not words:
            return
        phrase = tuple(words)
        meanings = self._phrases.setdefault(phrase, {}).setdefault(terminal, {})
        meanings[meaning] = min(cost, meanings.get(meaning, cost))
        self._beginnings.update(phrase[:length] for length in range(1, len(phrase) + 1))
        self.words.update(phrase)

    def has(self, words: Sequence[str], terminal: str) -> bool:
        return terminal in self._phrases.get(tuple(words), {})

    def add(self, terminal: str, patterns: str, meaning: Hashable = None, cost: float = 0) -> None:
        """Adds every phrase that the patterns allow."""
        for pattern in patterns_in(patterns):
            for choices in product(*map(self._choices, pattern.split())):
                self.put(" ".join(choices).split(), terminal, meaning, cost)

    def add_signs(self, terminal: str, signs: str, meaning: Hashable = None) -> None:
        """Adds signs, which are parted by spaces. A pattern would take some of them for its own."""
        for sign in signs.split():
            self.put([sign], terminal, meaning)

    def _choices(self, slot: str) -> list[str]:
        choices = [""] if slot.endswith("?") else []
        for choice in slot.removesuffix("?").split("/"):
            choices += map(" ".join, product(*map(self._forms, choice.split("_"))))
        return choices

    def _forms(self, word: str) -> list[str]:
        if word.endswith("(s)"):
            return [word.removesuffix("(s)"), word.replace("(s)", "s")]
        if not word.endswith("~"):
            return [word]
        verb = word.removesuffix("~")
        third = re.sub(r"(sh|ch|o|s)$", r"\1e", re.sub(r"(?<=[^aeiou])y$", "ie", verb)) + "s"
        root = verb + verb[-1] if verb in ("get", "put", "begin", "drop", "swap", "fit", "sum") else verb
        self.verbs |= {verb, third}
        return [verb, third, root.removesuffix("e") + "ing"]

    def phrases_at(
        self, words: Sequence[str], start: int, may_skip: Callable[[int], bool]
    ) -> Iterator[tuple[int, dict[str, Meanings]]]:
        """Yields the end and the terminals of each phrase that begins at `start`.

        Inside a phrase, it passes over a word that doesn't belong there if `may_skip` allows its place.
        """
        phrase: tuple[str, ...] = ()
        for at in range(start, len(words)):
            longer = (*phrase, words[at])
            if longer in self._beginnings:
                phrase = longer
                if phrase in self._phrases:
                    yield at + 1, self._phrases[phrase]
            elif not (phrase and may_skip(at)):
                return
