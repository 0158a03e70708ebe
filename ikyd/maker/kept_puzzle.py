"""A project keeps a logic-grid puzzle as plain data: what was pasted, and all that the teacher changed."""

import re
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, structs

from ikyd.common.errors import IkydError
from ikyd.common.translation import _
from ikyd.rules.grids.drafts import PuzzleDraft
from ikyd.rules.grids.form import GridForm
from ikyd.rules.grids.grid import grid_of
from ikyd.rules.human_language import language
from ikyd.teaching.pasting.pasted_puzzle import MOST_CHARACTERS, read_puzzle
from ikyd.teaching.scenes.rule_lists import Worded

_SENTENCE = re.compile(r"\w+ \S+ [^\t]*\S[.!?][\"”’]?$")
_NUMBERED = re.compile(r"\(?\d+[.)]\s")
_LIST = re.compile(r"[^:,\t]+:[^\t]+,")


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

    def hold_to(self, rule: str) -> None:
        """Gives it a rule. With "", its words are read afresh."""
        self.rule, self.ruled_words, self.typed, self.is_left_out = rule, self.words, None, False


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

    def read(self) -> None:
        """Reads the text. Each clue whose words there are unchanged keeps all that was done to it."""
        found = read_puzzle(self.text)
        earlier = [*(clue for clue in self.clues if clue.pasted), *self.set_aside]
        clues, fresh = [], {}
        for pasted in found.clues:
            at = next((at for at, old in enumerate(earlier) if old.pasted == pasted.text), None)
            if at is None:
                fresh[pasted.number] = KeptClue(number=pasted.number, words=pasted.text, pasted=pasted.text)
            clues.append(fresh[pasted.number] if at is None else earlier.pop(at))
            clues[-1].number = pasted.number
        for old in earlier:
            # A clue that was reworded in its place stays in its step of the lesson.
            if old.number in fresh and old in self.clues:
                fresh[old.number].saved = old.saved
        added = [clue for clue in self.clues if not clue.pasted]
        for number, clue in enumerate(added, max(clue.number for clue in clues) + 1):
            clue.number = number
        self.clues, self.set_aside = clues + added, earlier
        self.grid = _carried_over(self.grid, found.form) if self.grid else found.form
        listed = min((draft.form.categories for draft in drafts_of_text(self.text)), key=len)
        self.added = {name: self.added.get(name, True) for name in self.grid.categories if name not in listed}
        self.title, self.story, self.question = found.title, found.story, found.question
        self.read_text, self.may_be_a_table = self.text, False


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
