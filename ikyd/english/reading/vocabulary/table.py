"""A table holds phrases by their words, each with the terminals that it can be and what it means as each.

The fixed vocabulary is written in patterns, in which "|" or a new line parts one pattern from the next:

- "big/large" is either word, and "_" joins the words of one choice, as in "is/has_to_be".
- "up?" may be left out.
- "card(s)" has two forms, and the verb "start~" has three: start, starts and starting.

Patterns have no articles, since texts lose theirs.
"""

import re
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product

# What a phrase can mean, each with its cost. The dearer a meaning is, the less likely.
Meanings = dict[Hashable, float]
# What a phrase can be, by terminal. Thousands of phrases share one of these, so none is ever changed.
_Terminals = dict[str, Meanings]
_ONLY_A_BEGINNING: _Terminals = {}


def patterns_in(text: str) -> list[str]:
    return [pattern for pattern in re.split(r"[|\n]", text) if pattern.strip()]


def _joined(known: _Terminals, more: _Terminals) -> _Terminals:
    """Returns the meanings of both, each at its lower cost."""
    joined = dict(known)
    for terminal, meanings in more.items():
        earlier = known.get(terminal, {})
        cheapest = {meaning: min(cost, earlier.get(meaning, cost)) for meaning, cost in meanings.items()}
        joined[terminal] = earlier | cheapest
    return joined


class PhraseTable:
    def __init__(self) -> None:
        # This has every phrase, and every beginning of one.
        self._phrases: dict[tuple[str, ...], _Terminals] = {}
        self.words: set[str] = set()
        # The words that show a phrase to be a verb with a subject: "starts", but not "starting".
        self.verbs: set[str] = set()

    def put(self, words: Sequence[str], terminal: str, meaning: Hashable = None, cost: float = 0) -> None:
        """Adds one phrase."""
        self._put(words, {terminal: {meaning: cost}})

    def _put(self, words: Sequence[str], terminals: _Terminals) -> None:
        if not words:
            return
        phrase = tuple(words)
        known = self._phrases.get(phrase)
        self._phrases[phrase] = _joined(known, terminals) if known else terminals
        self.words.update(phrase)
        while (phrase := phrase[:-1]) and phrase not in self._phrases:
            self._phrases[phrase] = _ONLY_A_BEGINNING

    def has(self, words: Sequence[str], terminal: str) -> bool:
        return terminal in self._phrases.get(tuple(words), {})

    def add(self, terminal: str, patterns: str, meaning: Hashable = None, cost: float = 0) -> None:
        """Adds every phrase that the patterns allow."""
        terminals = {terminal: {meaning: cost}}
        for pattern in patterns_in(patterns):
            for choices in product(*map(self._choices, pattern.split())):
                self._put([*map(sys.intern, " ".join(choices).split())], terminals)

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
    ) -> Iterator[tuple[int, _Terminals]]:
        """Yields the end and the terminals of each phrase that begins at `start`.

        Inside a phrase, it passes over a word that doesn't belong there if `may_skip` allows its place.
        """
        phrase: tuple[str, ...] = ()
        for at in range(start, len(words)):
            longer = (*phrase, words[at])
            if longer in self._phrases:
                phrase = longer
                if terminals := self._phrases[phrase]:
                    yield at + 1, terminals
            elif not (phrase and may_skip(at)):
                return
