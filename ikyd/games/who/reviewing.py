"""The review says how much each question told, beside the best one that could have been asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log2

from ikyd.common.translation import _, ngettext, quoted
from ikyd.games.review import Review, Reviewed
from ikyd.games.seats import ANIMALS, Player
from ikyd.games.who.game import WhoGame, WhoState
from ikyd.inference.deduction.deductions import question_bits

_YOU = Player(0, "person", _("You"), ANIMALS[0][1], is_you=True)


@dataclass(frozen=True)
class ReviewedQuestion(Reviewed):
    best_question: str = ""

    @property
    def skill_in_words(self) -> str:
        if self.skill is None or self.was_known:
            return ""
        if self.is_top_test:
            return _("A great question!")
        return _("Asking {question} could have told more.").format(question=quoted(self.best_question))


def _reviewed(game: WhoGame, state: WhoState) -> Iterator[ReviewedQuestion]:
    for clue, card in zip(state.left.clues, state.named, strict=True):
        before, after = state.left.after(clue.number - 1), state.left.after(clue.number)
        bits = {rule: question_bits(before, rule) for rule in game.questions(before)}
        best = max(bits, key=bits.__getitem__, default=None)
        yield ReviewedQuestion(
            number=clue.number,
            seat=_YOU,
            kind="name" if card else "question",
            cards=(card,) if card else (),
            went_well=clue.holds,
            told=str(clue),
            counts_before=(len(before),),
            counts_after=(len(after),),
            was_known=len(before) == 1,
            known=len(after) == 1,
            gained=log2(len(before) / len(after)),
            expected=question_bits(before, clue.rule),
            best=bits[best] if best else 0,
            best_question=best.question if best else "",
        )


def _verdict(questions: int, total: int) -> str:
    """Compares the number of questions that left one card with the number that halving would take."""
    took = ngettext(
        "It took {n} question to leave just one.", "It took {n} questions to leave just one.", questions
    )
    halvings = (total - 1).bit_length()
    halving = _("Halving {total} each time takes at most {most}.").format(total=total, most=halvings)
    return f"{took.format(n=questions)} {halving}"


def review_of(game: WhoGame, state: WhoState) -> Review:
    moves = tuple(_reviewed(game, state))
    total = len(game.start().left)
    moment = next((move for move in moves if move.known), None)
    verdict = _verdict(moment.number, total) if moment else ""
    return Review(moves, total, moment, verdict, has_twins=False)
