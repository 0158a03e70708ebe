"""In this step the student works a whole puzzle out, with hints if they ask."""

from ikyd.common.errors import IkydError, IllegalMove
from ikyd.common.translation import _
from ikyd.inference.deduction.lineup import MOST_SUSPECTS, has_a_grid
from ikyd.rules.worlds import is_an_islander
from ikyd.teaching.answers.suspects import HINTED, Marking
from ikyd.teaching.scenes.card_scene import CardScene
from ikyd.teaching.scenes.figures import Examples
from ikyd.teaching.scenes.moves import Choices
from ikyd.teaching.scenes.questions import Mark, Outcome, Question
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
            prompt = _("Who is a knight, and who is a knave?")
            advice = _("Knights always tell the truth. Knaves always lie.")
        else:
            prompt = _("Use the clues to fill the grid.")
            advice = _("Tap a box for ✗, and again for ✓.")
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
        mark: Mark
        if clue := left.why_not(card):
            mark, headline = "wrong", _("Not quite. That goes against clue {n}.").format(n=clue.number)
            shown = (
                (card, _("Your answer. {reason}").format(reason=clue.reason(card))),
                (secret, _("This one fits every clue.")),
            )
            return Outcome(mark, left, headline, figure=Examples(left.deck, shown))
        if choices is None:
            mark, headline = "shown", _("Here is the answer.")
        elif len(choices) > 1:
            mark, headline = "partly", _("You solved it, with a hint!")
        else:
            mark, headline = "right", _("You solved it!")
        figure = Examples(left.deck, ((card, _("This one fits every clue.")),))
        return Outcome(mark, left, headline, figure=figure)

    def answer_in_words(self, scene: CardScene, choices: Choices, mark: Mark) -> dict[str, bool]:
        return {choices[0]: mark != "wrong"}
