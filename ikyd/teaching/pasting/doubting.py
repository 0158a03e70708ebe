"""This module says what is unsure about the reading that a clue was given."""

from collections.abc import Sequence
from enum import IntEnum

from ikyd.common.translation import _, quoted
from ikyd.rules.grids.drafts import ClueDraft
from ikyd.teaching.pasting.choosing import ClueOption, PickedReadings


class DoubtRank(IntEnum):
    """The likelier a doubt is to matter, the lower is its rank's number."""

    UNREAD = 0
    # Another reading of the clue changes what solutions there are.
    DECISIVE = 1
    UNEXPLAINED = 2
    OF_THE_WHOLE = 3
    PASSED_OVER = 4


def doubts_of(
    draft: ClueDraft,
    options: Sequence[ClueOption],
    choice: PickedReadings,
    at: int,
    odd_rival: ClueOption | None,
) -> list[tuple[DoubtRank, str]]:
    """Returns the doubts about the clue at some place, with the likeliest to matter first."""
    if not options:
        trouble = draft.trouble or _("It says too much to be one rule. Split it into shorter clues.")
        return [(DoubtRank.UNREAD, trouble)]
    pick = choice.picks[at]
    candidate, reading = pick.candidate, _in_words(pick)
    decisive, unexplained = [], [*candidate.doubts]
    if pick.is_strained:
        doubt = _(
            "Its likeliest reading, {likeliest}, leaves no single solution, so we read it as {reading}."
        )
        is_only_narrower = candidate.excuse and candidate.assumptions == options[0].candidate.assumptions
        decisive.append(
            candidate.excuse
            if is_only_narrower
            else doubt.format(likeliest=_in_words(options[0]), reading=reading)
        )
    if choice.rival and choice.rival[at].rule != pick.rule:
        doubt = _("We read it as {reading}, but it could mean {other}, which gives another solution.")
        decisive.append(doubt.format(reading=reading, other=_in_words(choice.rival[at])))
    elif odd_rival:
        doubt = _(
            "We don’t know what {words} means here. We read the clue as {reading}, but it could mean "
            "{other}, which gives another solution."
        )
        decisive.append(
            doubt.format(words=quoted(odd_rival.odd_words), reading=reading, other=_in_words(odd_rival))
        )
    passed_over = [*candidate.cautions] if choice.solution is None or choice.has_other_worlds else []
    if choice.solution is None and not unexplained and not passed_over:
        doubt = _("We don’t know what {words} means here, so check our reading.")
        unexplained = [doubt.format(words=quoted(one.words)) for one in candidate.odd_wordings]
    return [
        *((DoubtRank.DECISIVE, doubt) for doubt in decisive),
        *((DoubtRank.UNEXPLAINED, doubt) for doubt in unexplained),
        *((DoubtRank.PASSED_OVER, doubt) for doubt in passed_over),
    ]


def _in_words(option: ClueOption) -> str:
    return quoted(str(option.rule or "").removesuffix("."), 200)
