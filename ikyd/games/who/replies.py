"""The game replies to each question or name with a yes or a no, and says what that leaves."""

from typing import NamedTuple

from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _, ngettext
from ikyd.games.who.game import WhoState


class WhoReply(NamedTuple):
    is_yes: bool
    answer: Feedback
    effect: Feedback


def reply_to(state: WhoState) -> WhoReply | None:
    """Returns the reply to the latest move, or None if there has been no move."""
    if not state.named:
        return None
    clue = state.left.clues[-1]
    card = state.named[-1]
    before, after = state.left.counts[-2:]
    if card and clue.holds:
        return WhoReply(True, found("who-right-name", _("Yes! It is {name}."), name=card.name), NOTHING)
    if card:
        answer = found("who-wrong-name", _("No, it is not {name}."), name=card.name)
        return WhoReply(False, answer, _cards_left(after))
    if clue.holds:
        answer = found("who-yes", _("{question} Yes!"), question=clue.text)
    else:
        answer = found("who-no", _("{question} No."), question=clue.text)
    return WhoReply(clue.holds, answer, together(_cards_out(before - after), _cards_left(after)))


def _cards_out(count: int) -> Feedback:
    if not count:
        return found("who-none-out", _("That rules out no cards."))
    text = ngettext("That rules out {n} card.", "That rules out {n} cards.", count)
    return found("who-some-out", text, n=count)


def _cards_left(count: int) -> Feedback:
    if count == 1:
        return found("who-one-left", _("Just one is left. Tap it!"))
    return found("who-some-left", _("{n} are left."), n=count)
