"""In this step the student works a whole puzzle out, with hints if they ask."""

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.feedback import found, together
from ikyd.common.translation import _, and_list
from ikyd.inference.deduction.lineup import MOST_SUSPECTS, has_a_grid
from ikyd.rules.deck import Deck
from ikyd.rules.worlds import is_an_islander
from ikyd.teaching.answers.suspects import HINTED, Marking
from ikyd.teaching.scenes.blanks import as_markdown
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question, headed
from ikyd.teaching.scenes.rule_lists import WrittenClue
from ikyd.teaching.steps.step import Task


class Solve(Task, tag="solve"):
    """The student fills in the grid, or flips suspects until one is left. With a hint, it is partly right.

    told: any more clues. With those before, they must leave just the secret.
    prompt: replaces the usual wording.
    talk, say, do, watch, panel: see `ikyd.steps`.
    """

    name = _("Solve")
    scene_type = CardScene
    has_clues_in_prompt = True
    answer_type = Marking
    tally_is_secret = True
    must_ask = None
    told: list[WrittenClue] = []

    def opened(self, scene: CardScene) -> CardScene:
        return scene.hearing(self.told)

    def check(self, scene: CardScene) -> None:
        left = self.opened(scene).remaining
        if len(left) > 1:
            raise IkydError(
                _("its clues leave {n:,}, and not just the secret. Add a clue.").format(n=len(left))
            )
        can_be_marked = has_a_grid(left.deck) if left.deck.worlds else left.start.bit_count() <= MOST_SUSPECTS
        if not can_be_marked:
            raise IkydError(_("there are too many suspects, or values in a column, to mark by hand."))

    def question(self, scene: CardScene) -> Question:
        left = self.opened(scene).remaining
        if not left.deck.worlds:
            prompt = _("Who is it?")
            advice = _("Flip down each one that it can’t be.")
        elif all(map(is_an_islander, left.deck.columns)):
            # Not everyone speaks, so the clues alone don't say who "us" is.
            names = and_list([as_markdown(column.noun) for column in left.deck.columns])
            prompt = _("You meet {names}. Who is a knight, and who is a knave?").format(names=names)
            advice = _("Knights always tell the truth. Knaves always lie.")
        else:
            prompt = _("Use the clues to fill the grid.")
            advice = _how_to_mark(left.deck)
        return Question(self.prompt or prompt, advice, told=left.clues[scene.clue_count :])

    def key(self, scene: CardScene) -> Choices:
        return (scene.secret_card.name,)

    def judge(self, scene: CardScene, choices: Choices | None) -> Outcome:
        left = self.opened(scene).remaining
        secret = scene.secret_card
        # An answer is the name of one card, which HINTED may follow.
        if choices is not None and (not choices or choices[1:] not in ((), (HINTED,))):
            raise IllegalMove(_("Keep going, until just one is left."))
        card = secret if choices is None else left.deck.card(choices[0])
        fits = found("deduce-fits-all", _("This one fits every clue."))
        yours = found("deduce-your-answer", _("Your answer."))
        if clue := left.why_not(card):
            against = found("deduce-answer-against", _("That goes against clue {n}."), n=clue.number)
            why = found("deduce-breaks", "{reason}", reason=clue.reason(card))
            figure = Examples(left.deck, ((card, together(yours, why)), (secret, fits)))
            return Outcome("wrong", left, headed("wrong", against), (clue.quotation,), figure=figure)
        # The student may have seen the answer and gone back, so nothing here says that they worked it out.
        is_good = found("deduce-answer-fits", _("That fits every clue."))
        mark: Mark
        if choices is None:
            mark, headline = "shown", found("deduce-answer-shown", _("Here is the answer."))
        elif len(choices) > 1:
            mark, headline = "partly", together(is_good, found("deduce-had-a-hint", _("You had a hint.")))
        else:
            mark, headline = "right", headed("right", is_good)
        lines = []
        if left.count > 1:  # The student's own questions may have told less than the author's would.
            text = _("The clues leave {n:,}, so the secret could be any of those.")
            lines.append(found("deduce-several-fit", text, n=left.count))
        figure = Examples(left.deck, ((card, fits if choices is None else yours),))
        return Outcome(mark, left, headline, tuple(lines), figure=figure)

    def answer_in_words(self, scene: CardScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        return {choices[0]: mark != "wrong"}


def _how_to_mark(deck: Deck) -> str:
    """Says what taps do in a grid. In a row of two boxes, the first tap makes a tick."""
    are_pairs = [len(column.values) == 2 for column in deck.columns]
    if all(are_pairs):
        return _("Tap a box for ✓.")
    if any(are_pairs):
        return _("Tap a box to mark it, and again to change the mark.")
    return _("Tap a box for ✗, and again for ✓.")
