"""A project keeps a logic-grid puzzle as plain data: what was pasted, and all that the teacher changed."""

import re
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import product

from msgspec import Struct, structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.inference.deduction.grids.grid_rule import grid_rule
from ikyd.maker.renaming import GridRenaming
from ikyd.rules.grids.drafts import PuzzleDraft
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import LogicGrid, grid_of
from ikyd.rules.human_language import language
from ikyd.teaching.pasting.pasted_puzzle import MOST_CHARACTERS, PastedPuzzle, read_puzzle
from ikyd.teaching.scenes.rule_lists import Worded

_SENTENCE = re.compile(r"\w+ \S+ [^\t]*\S[.!?][\"”’]?$")
_NUMBERED = re.compile(r"\(?\d+[.)]\s")
_LIST = re.compile(r"[^:,\t]+:[^\t]+,")
# Two clues whose letters are this much alike are taken for two wordings of one clue.
_ALIKE = 0.6


class KeptClue(Struct, kw_only=True):
    number: int
    # With no words, it is shown as our own sentence.
    words: str = ""
    # Its words in the text, by which it is known again. A clue that the teacher added has none.
    pasted: str = ""
    # The rule that a person gave or confirmed. It names its items, and so outlasts a change of their places.
    rule: str = ""
    # Its words when it was given that rule.
    ruled_words: str = ""
    # What is in the box for a rule, and has not been used.
    typed: str | None = None
    is_left_out: bool = False
    # How the lesson has it, by which its step is found.
    saved: Worded | None = None
    # Whether its rule is just as a lesson's file had it. A file doesn't say whether a person checked it.
    is_from_a_file: bool = False
    # What it said before new words in the text cost it a correction.
    lapsed: str = ""

    def hold_to(self, rule: str) -> None:
        """Gives it a rule. With "", its words are read afresh."""
        self.rule, self.ruled_words, self.typed, self.is_left_out = rule, self.words, None, False
        self.is_from_a_file, self.lapsed = False, ""

    @property
    def is_reworded(self) -> bool:
        return bool(self.words) and self.words != self.pasted

    def is_worded(self, text: str) -> bool:
        """Says whether these are its words, either as they were pasted or as the teacher changed them."""
        return text.casefold() in (self.pasted.casefold(), self.words.casefold())

    def renamed(self, renaming: GridRenaming) -> "KeptClue":
        return structs.replace(
            self,
            words=renaming.words(self.words),
            pasted=renaming.words(self.pasted),
            ruled_words=renaming.words(self.ruled_words),
            rule=renaming.rule(self.rule),
        )

    def stand_at(self, number: int, text: str) -> None:
        """Notes where the text has it, and how it is spelled there."""
        if self.words.casefold() == text.casefold():
            if self.ruled_words == self.words:
                self.ruled_words = text
            self.words = text
        self.number, self.pasted = number, text

    def correction(self, grid: LogicGrid) -> str:
        """Returns what a person made it say, or "" if they left it alone."""
        if not (self.rule or self.is_reworded or self.is_left_out):
            return self.lapsed
        with suppress(IkydError):
            return str(grid_rule(grid, self.rule))
        return self.words


class KeptPuzzle(Struct, kw_only=True):
    # What is in the box, and what was there when the rest was read from it.
    text: str = ""
    read_text: str = ""
    # Whether it was given as a table, and has yet to be read as a puzzle.
    may_be_a_table: bool = False
    title: str = ""
    story: str = ""
    question: str = ""
    grid: GridForm | None = None
    # Whether a category has an order, wherever the teacher has said so.
    orders: dict[str, bool] = {}
    # The categories that we added to those in the text, and whether the teacher wants each.
    added: dict[str, bool] = {}
    clues: list[KeptClue] = []
    # These are no longer in the text. If their words come back, so do their corrections.
    set_aside: list[KeptClue] = []
    # Which of the lesson's grid puzzles it is, and the story and the question that the lesson was given.
    place: int = 0
    saved_story: str = ""
    saved_question: str = ""

    @property
    def form(self) -> GridForm:
        """Returns the grid as it was read, with the categories and the orders that the teacher chose."""
        grid = self.grid
        if grid is None:
            raise IkydError(_("Paste a puzzle, and press “Read the puzzle” first."))
        unwanted = [name for name, is_wanted in self.added.items() if not is_wanted]
        given = [name for name in grid.categories if self.orders.get(name) and name not in grid.ordered]
        lost = [name for name in (*grid.ordered, *grid.amounts) if self.orders.get(name) is False]
        wording = {name: grid.wording_of(name).says for name in lost if name in grid.wording}
        lost += unwanted
        return structs.replace(
            grid,
            categories={name: items for name, items in grid.categories.items() if name not in unwanted},
            ordered=[name for name in (*grid.ordered, *given) if name not in lost],
            amounts={name: amounts for name, amounts in grid.amounts.items() if name not in lost},
            units={name: unit for name, unit in grid.units.items() if name not in lost},
            wording={name: words for name, words in (grid.wording | wording).items() if name not in unwanted},
        )

    def _clues_for(self, found: PastedPuzzle) -> list[KeptClue]:
        """Returns the clues with any new names that a text has. One that it spells the old way stays."""
        renaming = GridRenaming(grid_of(self.grid or found.form), found.grid)
        texts = {clue.text for clue in found.clues}
        return [
            clue
            if clue.pasted in texts and renaming.words(clue.pasted) != clue.pasted
            else clue.renamed(renaming)
            for clue in self.clues
        ]

    def is_another(self, found: PastedPuzzle, saved_title: str) -> bool:
        """Says whether a text is another puzzle, and no edit of this one.

        An edit keeps at least half of the items and half of the clues. If it gives a saved lesson a new
        title, it keeps all the clues.
        """
        if self.grid is None:
            return False
        items = grid_of(self.grid).items
        shared = sum(bool(found.grid.items_called(item.name)) for item in items)
        clues = [clue for clue in self._clues_for(found) if clue.pasted]
        kept = sum(any(clue.is_worded(new.text) for new in found.clues) for clue in clues)
        if saved_title and found.title not in ("", self.title, saved_title) and kept < len(clues):
            return True
        has_other_items = 2 * shared < min(len(items), len(found.grid.items))
        return has_other_items or 2 * kept < min(len(clues), len(found.clues))

    def take(self, found: PastedPuzzle) -> None:
        """Takes what was read from the text. Each clue that is still there keeps all that was done to it."""
        current = self._clues_for(found)
        earlier = [*current, *self.set_aside]
        clues, fresh = [], []
        for pasted in found.clues:
            at = next((at for at, old in enumerate(earlier) if old.is_worded(pasted.text)), None)
            if at is None:
                fresh.append(KeptClue(number=pasted.number, words=pasted.text))
            clues.append(fresh[-1] if at is None else earlier.pop(at))
            clues[-1].stand_at(pasted.number, pasted.text)
        gone = [old for old in earlier if old.pasted and old in current]
        for old, new in _reworded(gone, fresh):
            # A clue that was reworded stays in its step of the lesson.
            new.saved, new.lapsed = old.saved, old.correction(found.grid)
        added = [clue for clue in earlier if not clue.pasted]
        for number, clue in enumerate(added, max(clue.number for clue in clues) + 1):
            clue.number = number
        self.clues, self.set_aside = clues + added, [old for old in earlier if old.pasted]
        self.grid = _carried_over(self.grid, found.form) if self.grid else found.form
        listed = min((draft.form.categories for draft in drafts_of_text(self.text)), key=len)
        self.added = {name: self.added.get(name, True) for name in self.grid.categories if name not in listed}
        self.title, self.story, self.question = found.title, found.story, found.question
        self.read_text, self.may_be_a_table = self.text, False


def _reworded(gone: list[KeptClue], fresh: list[KeptClue]) -> list[tuple[KeptClue, KeptClue]]:
    """Pairs clues that have left the text with new ones, by their likeness or else by their numbers."""

    def likeness(pair: tuple[KeptClue, KeptClue]) -> float:
        return SequenceMatcher(None, pair[0].pasted, pair[1].pasted).ratio()

    pairs: list[tuple[KeptClue, KeptClue]] = []
    for old, new in sorted(product(gone, fresh), key=likeness, reverse=True):
        is_free = not any(old is one or new is other for one, other in pairs)
        if is_free and (old.number == new.number or likeness((old, new)) >= _ALIKE):
            pairs.append((old, new))
    return pairs


@lru_cache(maxsize=4)
def drafts_of_text(text: str) -> tuple[PuzzleDraft, ...]:
    with suppress(IkydError):  # A text that was made from a lesson's file may have names that it can't list.
        return tuple(language().puzzle_drafts(text))
    return ()


def _carried_over(old: GridForm, new: GridForm) -> GridForm:
    """Returns the new grid, with whatever the old one says of the categories and items that it still has."""
    categories = {name: [*map(str, items)] for name, items in new.categories.items()}
    same = [name for name, items in old.categories.items() if categories.get(name) == [*map(str, items)]]
    items = {item for listed in categories.values() for item in listed}
    carried = structs.replace(
        new,
        categories=new.categories | {name: old.categories[name] for name in same},
        ordered=[name for name in categories if name in new.ordered or name in old.ordered],
        amounts=new.amounts | {name: old.amounts[name] for name in same if name in old.amounts},
        units=new.units | {name: old.units[name] for name in same if name in old.units},
        pictures=new.pictures | {item: emoji for item, emoji in old.pictures.items() if item in items},
        noun=old.noun or new.noun,
        wording=new.wording | {name: words for name, words in old.wording.items() if name in categories},
    )
    with suppress(IkydError):
        return grid_of(carried).form
    return new


def looks_like_a_puzzle(text: str) -> bool:
    """Says whether a text is a logic-grid puzzle and no table, even if it has a fault as a puzzle."""
    lines = [line.strip() for line in text.splitlines()]
    sentences = [line for line in lines if len(line) < 2000 and _SENTENCE.search(line)]
    if not sentences or len(text) > MOST_CHARACTERS:
        return False
    with suppress(IkydError):
        clues = read_puzzle(text).clues
        if 2 * sum(clue.rule is not None for clue in clues) >= len(clues):
            return True
    numbered = sum(bool(_NUMBERED.match(line)) for line in sentences)
    lists = sum(bool(_LIST.match(line)) for line in lines)
    has_lists_and_clues = lists > 1 and any(not _LIST.match(line) for line in sentences)
    return has_lists_and_clues or 2 < numbered < len(sentences)
