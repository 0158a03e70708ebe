"""This module puts plans into words, as a computer's reasons or as hints, and says why a pick was wrong."""

from collections.abc import Sequence

from ikyd.common.feedback import Feedback, found, together
from ikyd.common.translation import _, and_list, ngettext, quoted
from ikyd.games.hints import Hint, rivals, why_it_tells
from ikyd.games.line.players import LinePlan, by_reason
from ikyd.games.line.views import LineView
from ikyd.games.rules_left import are_all_twins
from ikyd.inference.induction.advice import split
from ikyd.inference.induction.clues import Clue
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.reasons import says_of
from ikyd.rules.rule import Rule


def why(plan: LinePlan, seen: Hypotheses) -> Feedback:
    """Returns the reason that a computer player gives for its plan."""
    count = len(plan.cards)
    match plan.ground:
        case "whim":
            return found("plan-whim", _("I am just guessing."))
        case "no idea":
            return found("thought-none", _("I have no idea right now, so I am just trying something."))
        case "ideas":
            assert plan.thoughts
            return plan.thoughts.sentence
        case "guess":
            assert plan.guess
            rule = quoted(plan.guess.label)
            if not count:
                text = _("I think the rule is {rule}, and it says yes to none of these.")
                return found("plan-guess-takes-none", text, rule=rule)
            text = ngettext(
                "I think the rule is {rule}, so this should fit.",
                "I think the rule is {rule}, so these should fit.",
                count,
            )
            return found("plan-guess-takes", text, rule=rule)
        case "test":
            return why_it_tells(seen, split(seen, plan.cards[0]))
        case "likely":
            backers = (seen.space.accepting(plan.cards, seen.last) & seen.alive).bit_count()
            text = ngettext(
                "{n} of the {left} rules left says yes to this whole run. It is worth the risk.",
                "{n} of the {left} rules left say yes to this whole run. It is worth the risk.",
                backers,
            )
            return found("plan-likely-run", text, n=backers, left=len(seen))
        case "sure":
            return _sure(seen, count)
        case "no rule":
            return _without_a_rule(seen, count)


def _sure(seen: Hypotheses, count: int) -> Feedback:
    """Says that every rule left agrees on a play of `count` cards, or on a trade if `count` is 0."""
    if len(seen) == 1:
        left = found("plan-one-rule", _("Only {rule} is left."), rule=quoted(next(iter(seen)).label))
        return together(left, _agreement(_("It"), count))
    if are_all_twins(seen):
        text = _("Only {rules} are left. They are twins: no new clue can tell them apart.")
        left = found("plan-only-twins", text, rules=and_list([quoted(rule.label) for rule in seen]))
        return together(left, _agreement(_("Each"), count))
    return _agreement(_("Every rule that is left"), count)


def _agreement(who: str, count: int) -> Feedback:
    if not count:
        return found("plan-all-say-no", _("{who} says no to all of these cards."), who=who)
    text = ngettext("{who} says yes to this card.", "{who} says yes to these cards, in this order.", count)
    return found("plan-all-say-yes", text, who=who)


def _without_a_rule(seen: Hypotheses, count: int) -> Feedback:
    if seen.alive:
        cause = found("plan-no-sure-card", _("No card here gets a yes from every rule that is left."))
    else:
        cause = found("plan-no-rule", _("No rule card fits every clue."))
    if count:
        return together(cause, found("plan-untried", _("Nobody has played this card on its own yet.")))
    return together(cause, found("plan-all-refused", _("Each of these cards has had a no.")))


def hint(view: LineView) -> Hint:
    plan = by_reason(view)
    return Hint(_nudge(plan, view.seen), plan.cards, _advice(plan), (why(plan, view.seen),))


def _nudge(plan: LinePlan, seen: Hypotheses) -> Feedback:
    """Says what to look for, and names no card. It promises nothing, as the secret may be off the list."""
    count = len(plan.cards)
    if plan.ground == "test":
        one, other = rivals(seen, split(seen, plan.cards[0]))
        text = _("Could it be {one}? Or {other}? Find a card that tells them apart.")
        return found("nudge-rivals", text, one=one, other=other)
    if not count:
        return found("nudge-trade", _("Look at the line. Could any of your cards come next?"))
    if plan.ground == "no rule":
        return found("nudge-untried", _("Look for a card that nobody has played on its own."))
    if plan.ground == "likely":
        return found("nudge-likely-run", _("Look at the line. Some of your cards may go in one run."))
    text = ngettext(
        "You have a card that fits every rule that is left.",
        "You have a run of {n} cards that fits every rule that is left.",
        count,
    )
    return found("nudge-sure", text, n=count)


def _advice(plan: LinePlan) -> str:
    if not plan.cards:
        return _("Try trading your cards.")
    if len(plan.cards) == 1:
        return _("Try {card}.").format(card=plan.cards[0].name)
    return _("Try this run: {cards}.").format(cards=", ".join(card.name for card in plan.cards))


def why_wrong(who: str, picked: Rule, secret: Rule, clues: Sequence[Clue]) -> Feedback:
    """Names a wrong pick, and a clue that goes against it."""
    pick = found("pick-named", _("{who} picked {rule}."), who=who, rule=quoted(picked.label))
    against = [clue for clue in clues if says_of(picked, clue) is (not clue.fits)]
    if not against:
        return together(pick, found("pick-unlucky", _("No clue crossed it out, so that was bad luck.")))
    # An answer that the Keeper got wrong goes against the secret too, and so proves nothing.
    proofs = [clue for clue in against if says_of(secret, clue) is not (not clue.fits)]
    if not proofs:
        return pick
    # One card is plainer than a run, and the latest is nearest to hand on the board.
    clue = min(proofs, key=lambda clue: (len(clue.cards), -clue.number))
    if len(clue.cards) > 1:
        text = _("That rule says yes to all of clue {number}, but not all of those cards fit.")
        return together(pick, found("pick-takes-the-run", text, number=clue.number))
    blanks = {"number": clue.number, "card": clue.cards[0].name}
    if clue.fits:
        text = _("That rule says no to clue {number} ({card}), but it fits.")
        return together(pick, found("pick-refuses", text, **blanks))
    text = _("That rule says yes to clue {number} ({card}), but it does not fit.")
    return together(pick, found("pick-takes", text, **blanks))
