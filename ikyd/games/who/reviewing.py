"""The review says how much each question told, beside the best one that could have been asked."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import log2

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, ngettext, quoted
from ikyd.games.review import Review
from ikyd.games.reviewed_move import Reviewed
from ikyd.games.seats import ANIMALS, Player
from ikyd.games.who.game import WhoGame, WhoState
from ikyd.inference.deduction.deductions import question_bits

_YOU = Player(0, "person", _("You"), ANIMALS[0][1], is_you=True)


@dataclass(frozen=True)
class ReviewedQuestion(Reviewed):
    best_question: str = ""

    @property
    def skill_in_words(self) -> Feedback:
        if self.is_last and self.was_known:
            return found("review-named-last-one", _("You found it! No other was left."))
        if self.is_last:
            return found("review-named-by-luck", _("You found it! A lucky guess, out of {n}."), n=self.before)
        if self.is_great:
            return found("review-great-question", _("A great question!"))
        if self.fell_short:
            text = _("Asking {question} could have told more.")
            return found("review-better-question", text, question=quoted(self.best_question))
        return NOTHING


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
            is_last=card is not None and clue.holds,
            best_question=best.question if best else "",
        )


def _verdict(moment: Reviewed, total: int) -> Feedback:
    """Compares the number of questions that left one card with the number that halving would take."""
    if moment.is_last:
        text = _("You named it with question {number}, while {left} were still possible.")
        took = found("review-named-early", text, number=moment.number, left=moment.before)
    else:
        text = ngettext(
            "It took {n} question to leave just one.",
            "It took {n} questions to leave just one.",
            moment.number,
        )
        took = found("review-questions-taken", text, n=moment.number)
    halvings = (total - 1).bit_length()
    text = ngettext(
        "If each question rules out half of the cards, {most} question is enough.",
        "If each question rules out half of the cards, {most} questions are enough.",
        halvings,
    )
    return together(took, found("review-halving", text, most=halvings))


def review_of(game: WhoGame, state: WhoState) -> Review:
    moves = tuple(_reviewed(game, state))
    total = len(game.start().left)
    moment = next((move for move in moves if move.known), None)
    if moment is None:
        return Review(moves, total, None, NOTHING, NOTHING)
    verdict = _verdict(moment, total)
    if moment.is_last:
        return Review(moves, total, None, verdict, NOTHING)
    known = found("review-card-known-from-here", _("From here on, the secret could be known."))
    return Review(moves, total, moment, verdict, known)
