"""The screen of Things in Rings decides whose things are on show, and which presses are moves."""

from collections.abc import Sequence

from ikyd.common.activity import Presses
from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import NOTHING, Feedback, found, together
from ikyd.common.translation import _
from ikyd.games.hints import Hint
from ikyd.games.rings import explaining, players
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.moves import Advise, GiveClue, Guess, Move, Overrule, Place, Undo, Verdict
from ikyd.games.rings.views import RingsView
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import to_choose_from
from ikyd.rules.cards import Card
from ikyd.screens.games.advising import AdviceDesk, advice_view, just_dropped
from ikyd.screens.games.prompts import rings_prompt
from ikyd.screens.games.table import TableScreen, during
from ikyd.screens.games.undoing import undone_in_rings
from ikyd.screens.screen import DisplayOptions, whole_number
from ikyd.teaching.answers.rule_box import RuleBox


class RingsScreen(TableScreen[RingsMatch]):
    table_template = "games/rings"
    has_many_secrets = True
    dialogs = lasting_dialogs = (*TableScreen.dialogs, "advice")

    def __init__(self, match: RingsMatch, title: str, display: DisplayOptions) -> None:
        super().__init__(match, title, display)
        self._desk = AdviceDesk(match, self._advise)
        # How many moves this screen knew of before it last looked for more.
        self._heard = 0

    @property
    def parts(self) -> Sequence[object]:
        return (self._desk, self) if self._dialog == "advice" else (self,)

    def _forget_choices(self) -> None:
        self._chosen: Card | None = None
        self._overruling: Card | None = None
        self._picked = ""
        self._guess_box: RuleBox | None = None

    @property
    def _box(self) -> RuleBox:
        """Returns the box for guessing the next ring's rule. There is such a ring only at the guess stage."""
        if self._guess_box is None:
            seen = self._hypothesis_sets()[len(self.match.state.guesses)]
            self._guess_box = RuleBox(seen.deck, seen.space.rules)
        return self._guess_box

    @property
    def presses(self) -> Presses:
        values = {"thing": self._chosen.name if self._chosen else "", "pick": self._picked}
        typed = self._guess_box.presses if self._guess_box else ()
        advising = [("open", "advice"), *self._desk.presses] if self._dialog == "advice" else []
        return [*((do, value) for do, value in values.items() if value), *typed, *advising]

    def _placed_things(self) -> Sequence[Card]:
        return [placement.thing for placement in self.match.state.board.placements]

    def _hypothesis_sets(self) -> Sequence[Hypotheses]:
        return self.match.state.hypothesis_sets

    @property
    def stage(self) -> str:
        return "overrule" if self._overruling else super().stage

    def _view(self) -> RingsView:
        return self.match.view(self._viewer)

    def names(self) -> dict[str, object]:
        view = self._view()
        guessable = to_choose_from(view.hypothesis_sets[view.guessed]) if self.stage == "guess" else None
        advice = None
        if self.match.takes_advice:
            advice = advice_view(self.match, self._desk, is_open=self._may_advise, notice=self.notice)
        is_held = self.display.whole_class or bool(self.notice) or bool(advice and advice.is_awaited)
        return super().names() | {
            "view": view,
            "advice": advice,
            "chosen": self._chosen,
            "overruling": self._overruling,
            "thinking": self._thinking(),
            "hinted_region": players.by_reason(view).region if self._hint_stage > 1 else None,
            "can_undo": self._can_undo,
            "can_overrule": self._can_overrule(view),
            "guessable": guessable,
            "picked": self._picked,
            "prompt": rings_prompt(self.match, self.stage, is_held=is_held),
            "box": self._box if self.stage == "guess" else None,
            "secrets": [ring.secret for ring in view.revealed],
            "ending": self._ending(view),
        }

    @property
    def _may_advise(self) -> bool:
        """Says whether a rule can be told here and now. A Knower's own device never can, as it knows them."""
        return bool(self.match.listeners) and self.stage in ("turn", "waiting") and self._device != "keeper"

    def _undoing(self) -> tuple[Undo, list[Feedback]]:
        move = Undo(placement=self.match.options.keeper != "person")
        return move, undone_in_rings(self.match.state, self.match.activity.play(move).state)

    @property
    def _can_undo(self) -> bool:
        """Says whether a human Knower can undo an answer, or a teacher at the projector a placement."""
        view = self.match.view(None)
        if self.match.options.keeper == "person":
            return self._can_overrule(view)
        has_a_finder_placed = any(placement.seat is not None for placement in view.board.placements)
        return self.display.whole_class and has_a_finder_placed and not view.guessed

    def _can_overrule(self, view: RingsView) -> bool:
        """Says whether a thing that is on the board may be moved to another region.

        A human Knower or a teacher may move one. So may people round one device, until their game has ended.
        """
        options = self.match.options
        are_all_people = options.people == len(options.players)
        is_agreed = are_all_people and options.people > 1 and not view.ending
        has_a_say = options.keeper == "person" or self.display.whole_class or is_agreed
        return (
            has_a_say
            and bool(view.board.placements)
            and not view.guessed
            and self._device in (None, "keeper")
        )

    def _news(self) -> Feedback:
        view = self.match.view(None)
        if not view.board.placements:
            return NOTHING
        last = view.board.placements[-1]
        if all(placement.seat is None for placement in view.board.placements) and not view.clues_due:
            count = len(view.board.placements)
            return found("rings-opened", _("The Knower has placed {count} clues."), count=count)
        if last.seat is None:
            return view.board.told(last, _("Knower"))
        return view.board.told(last, self.match.player_of(len(view.board.placements) - 1, last.seat).name)

    def _ending(self, view: RingsView) -> Feedback:
        match view.ending:
            case "won" if view.coop and (len(view.winners) > 1 or self.match.options.keeper == "person"):
                return found("rings-everyone-wins", _("Everyone wins!"))
            case "won":
                return self.match.win_in_words(view.winners[0])
            case "out of clues":
                return found("rings-no-clues", _("The Knower has no clues left. The rings win this time."))
            case "out of things":
                return found("rings-no-things", _("There are no things left to draw. Nobody wins."))
        return NOTHING

    def _thinking(self) -> str:
        """Returns why a computer placed its thing, unless a person plays, whose thinking it would do."""
        match = self.match
        state = self.match.state
        if "person" in match.options.players:
            return ""
        if state.laid:
            before_verdict = state
        elif state.before and state.before.laid and not match.options.people:
            before_verdict = state.before
        else:
            return ""
        plan = match.computer_plan(before_verdict)
        return explaining.why(plan, before_verdict.board, before_verdict.hypothesis_sets) if plan else ""

    def _hint(self) -> Hint:
        return explaining.hint(self._view())

    def _peek(self) -> dict[str, object]:
        secrets = self.match.game.secrets
        board = self.match.state.board
        reasons = []
        if self._has_slipped and board.placements:
            slip = board.placements[-1]
            reasons = [secrets[ring].reason(slip.thing, None) for ring in members(slip.overruled)]
        return {"rules": secrets, "names": [label.name for label in board.labels], "why": " ".join(reasons)}

    @during("turn", "clue")
    def on_thing(self, name: str) -> None:
        self._chosen = next((thing for thing in self._view().hand if thing.name == name), None)

    @during("turn", "clue")
    def on_drop(self, value: str) -> None:
        """Places a thing that was dragged to a region. The value has the region, a colon, and its name."""
        region, _colon, name = value.partition(":")
        self.on_thing(name)
        self.on_region(region)

    def on_region(self, value: str) -> None:
        """Makes the move that a tap on a region means: an overruling, a verdict, a placement or a clue."""
        state = self.match.state
        stage = self.stage
        region = state.board.checked(whole_number(value))
        if self._overruling:
            self.play(Overrule(self._overruling.name, region))
        elif stage == "verdict":
            self.play(Verdict(region))
        elif stage not in ("turn", "clue"):
            raise IllegalMove(_("The game is over.") if state.ending else _("It is not your turn."))
        elif self._chosen and self._chosen.name:
            name = self._chosen.name
            self.play(Place(state.turn, name, region) if stage == "turn" else GiveClue(name, region))
        else:
            raise IllegalMove(_("Tap a thing first."))

    @during("guess")
    def on_pick(self, value: str) -> None:
        self._picked = value
        self._box.clear()

    @during("guess")
    def on_type(self, value: str) -> None:
        self._picked = ""
        self._box.on_type(value)

    @during("guess")
    def on_mean(self, value: str) -> None:
        self._box.on_mean(value)

    @during("guess")
    def on_guess(self, _value: str) -> None:
        picked = next((rule for rule in self._box.listed if rule.text == self._picked), None)
        if picked:
            self.play(Guess(picked.text))
        elif self._box.text.strip():
            with self._box.committing() as typed:
                self.play(Guess(typed.text))
        else:
            raise IllegalMove(_("Choose a rule first."))

    @during("guess")
    def on_pass(self, _value: str) -> None:
        self.play(Guess(None))

    def on_overrule(self, name: str) -> None:
        view = self._view()
        if self._can_overrule(view):
            self._overruling = view.board.placed(self.match.game.deck.card(name))
            self._hint_stage = 0
            self._moved("")

    @during("overrule")
    def on_cancel(self, _value: str) -> None:
        self._overruling = None
        self._has_slipped = False
        self.new_turn()

    def on_open(self, dialog: str) -> None:
        if dialog == "advice":
            if not self._may_advise:
                return
            self._desk.begin()
            # A Finder is taking the device, and must not be able to peek.
            if self.holder == "keeper":
                self.holder = None
        super().on_open(dialog)

    def act(self, do: str, value: str) -> None:
        was_advising = self._dialog == "advice"
        super().act(do, value)
        if was_advising and self._dialog == "advice" and do in ("ring", "pick", "tell", "untell"):
            self.announcement = self.announcement or self._desk.reply.words

    def _advise(self, move: Advise) -> None:
        """Plays advice. It changes no hand or turn, so the dialog, the holder and any hint all stay."""
        super().play(move)

    def refresh(self) -> bool:
        self._heard = self._moves
        return super().refresh()

    def moved_elsewhere(self) -> None:
        news = self.match.activity.log[self._heard :]
        # A tablemate's advice must not drop the thing that this player has tapped.
        if news and all(map(self.match.is_advice, news)):
            return
        if self._dialog == "advice" and not self.match.listeners:
            self._dialog = ""
        super().moved_elsewhere()

    def play(self, move: Move) -> None:
        before_verdict = self.match.state.before
        super().play(move)
        state = self.match.state
        last_laid = before_verdict.laid if before_verdict else None
        if isinstance(move, Overrule) and not (last_laid and last_laid.thing.name == move.thing):
            self.notice = found("rings-moved", _("It has moved. Hands and turns stay as they are."))
        has_slipped = isinstance(move, Verdict | GiveClue) and bool(state.board.placements[-1].overruled)
        goes_on = isinstance(move, Place) and self.holder == self._mover  # The Finder was right.
        self._played(has_slipped=has_slipped, goes_on=goes_on, is_news=not (state.laid or state.guesses))
        if self.announcement:
            self.announcement = together(self._news(), just_dropped(self.match))
