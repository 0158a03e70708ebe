"""This module puts plans into words, as a computer player's reasons or as hints that follow the reasoner."""

from ikyd.common.translation import _, ngettext, quoted
from ikyd.games.hints import Hint, rivals, why_it_tells
from ikyd.games.line.players import LinePlan, by_reason
from ikyd.games.line.views import LineView
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.twin_groups import twin_groups


def why(plan: LinePlan, seen: Hypotheses) -> str:
    """Returns the reason that a computer player gives for its plan."""
    count = len(plan.cards)
    match plan.ground:
        case "whim":
            return _("I am just guessing.")
        case "no idea":
            return _("I have no idea yet, so I am just trying something.")
        case "ideas":
            assert plan.thoughts
            return plan.thoughts.sentence
        case "guess":
            assert plan.guess
            if count:
                text = ngettext(
                    "I think the rule is {rule}, so this should fit.",
                    "I think the rule is {rule}, so these should fit.",
                    count,
                )
            else:
                text = _("I think the rule is {rule}, so none of these should fit.")
            return text.format(rule=quoted(plan.guess.label))
        case "test":
            return why_it_tells(seen, split(seen, plan.cards[0]))
        case "likely":
            backers = (seen.space.accepting(plan.cards, seen.last) & seen.alive).bit_count()
            text = ngettext(
                "{n} of the {left} rules left says yes to this whole run. It is worth the risk.",
                "{n} of the {left} rules left say yes to this whole run. It is worth the risk.",
                backers,
            )
            return text.format(n=backers, left=len(seen))
        case "sure":
            return _sure(seen, count)
        case "no rule":
            tried = _("Nobody has tried this card yet.") if count else _("All of these were tried.")
            if seen.alive:
                return f"{_('The rules that are left can’t help.')} {tried}"
            return f"{_('No rule card fits every clue.')} {tried}"


def _sure(seen: Hypotheses, count: int) -> str:
    """Says that every rule left agrees on a play of `count` cards, or on a trade if `count` is 0."""
    if count:
        text = ngettext(
            "{who} says yes to this card.", "{who} says yes to these cards, in this order.", count
        )
    else:
        text = _("{who} says no to all of these cards.")
    if len(twin_groups(seen)) > 1:
        return text.format(who=_("Every rule that is left"))
    rule = quoted(next(iter(seen)).label)
    return _("Only {rule} is left.").format(rule=rule) + " " + text.format(who=_("It"))


def hint(view: LineView) -> Hint:
    plan = by_reason(view)
    return Hint(_nudge(plan, view.seen), plan.cards, _advice(plan), why(plan, view.seen))


def _nudge(plan: LinePlan, seen: Hypotheses) -> str:
    """Says what to look for, and names no card."""
    if plan.ground == "test":
        one, other = rivals(seen, split(seen, plan.cards[0]))
        text = _("Could it be {one}? Or {other}? Find a card that tells them apart.")
        return text.format(one=one, other=other)
    if plan.ground == "no rule":
        return _("Look for a card that nobody has tried.")
    if plan.ground == "likely":
        return _("Look at the line. Some of your cards may go in one run.")
    if plan.cards:
        text = ngettext(
            "One of your cards is sure to fit.", "{n} of your cards can go in one run.", len(plan.cards)
        )
        return text.format(n=len(plan.cards))
    return _("Look at the line. Could any of your cards come next?")


def _advice(plan: LinePlan) -> str:
    if not plan.cards:
        return _("Try trading your cards.")
    if len(plan.cards) == 1:
        return _("Try {card}.").format(card=plan.cards[0].name)
    return _("Try this run: {cards}.").format(cards=", ".join(card.name for card in plan.cards))
