"""A table's heading says what play is waiting for. It is chosen together with whether play waits for Next."""

from typing import Any, NamedTuple

from ikyd.common.feedback import found
from ikyd.common.translation import _, ngettext
from ikyd.games.line.match import LineMatch
from ikyd.games.match import Match
from ikyd.games.rings.match import RingsMatch


class TablePrompt(NamedTuple):
    """A prompt's heading is a finding if it makes a claim, and is empty where the template has its own."""

    heading: str = ""
    # Whether a computer's move is due, and will not be made until someone presses Next.
    waits_for_next: bool = False


def line_prompt(match: LineMatch, stage: str, *, is_held: bool) -> TablePrompt:
    """Returns the line game's prompt. Play `is_held` on a projector, and while there is a notice to read."""
    if stage == "slip":
        return TablePrompt(found("table-line-slip", _("Wait! That answer goes against your own rule.")))
    if stage == "waiting":
        return _waiting(match, is_held=is_held)
    return _your_turn(match) if stage == "turn" else TablePrompt()


def rings_prompt(match: RingsMatch, stage: str, *, is_held: bool) -> TablePrompt:
    """Returns the rings game's prompt. Play `is_held` as in the line game, and while advice is awaited."""
    state = match.state
    last = state.board.placements[-1] if state.board.placements else None
    if stage == "slip":
        sentence = ngettext(
            "Wait! That goes against your own rule.",
            "Wait! That goes against your own rules.",
            len(state.board.labels),
        )
        return TablePrompt(found("table-rings-slip", sentence))
    if stage == "waiting":
        # After a person's miss, there must be time to take it in or dispute it.
        if last and last.seat is not None and not last.went_well and match.seats[last.seat].is_person:
            is_held = True
        return _waiting(match, is_held=is_held)
    if stage == "guess" and state.guesses:
        ring = state.board.labels[len(state.guesses) - 1].name
        if state.guesses[-1] is None:
            return TablePrompt(found("table-guess-skipped", _("You skipped {ring}."), ring=ring))
        sentence = _("Your guess for {ring} is in. The answers come at the end.")
        return TablePrompt(found("table-guess-taken", sentence, ring=ring))
    if stage != "turn":
        return TablePrompt()
    if last and last.seat == state.turn and last.went_well:
        return TablePrompt(found("table-place-another", _("Place another.")))
    return _your_turn(match)


def _your_turn(match: Match[Any, Any]) -> TablePrompt:
    player = match.seats[match.state.turn]
    sentence = _("Your turn.") if player.is_you else _("Your turn, {who}.")
    return TablePrompt(found("table-your-turn", sentence, who=player.name))


def _waiting(match: Match[Any, Any], *, is_held: bool) -> TablePrompt:
    phase = match.state.phase
    who = match.seats[match.state.turn].name
    keeper = match.options.keeper_role
    if match.awaits_computer and (is_held or not match.options.people):
        if phase in ("turn", "pick"):
            heading = found("table-next-player", _("Press Next to let {who} play."), who=who)
        else:
            heading = found("table-next", _("Press Next to go on."))
        return TablePrompt(heading, waits_for_next=True)
    match phase:
        case "opening":
            heading = found("table-opening", _("The Rule Keeper is choosing the first card…"))
        case "clue":
            heading = found("table-clue", _("The Knower is choosing a clue…"))
        case "verdict":
            heading = found("table-checking", _("The {keeper} is checking…"), keeper=keeper)
        case "pick":
            heading = found("table-picking", _("{who} is picking a rule…"), who=who)
        case "turn":
            heading = found("table-thinking", _("{who} is thinking…"), who=who)
        case _:
            return TablePrompt()
    return TablePrompt(heading)
