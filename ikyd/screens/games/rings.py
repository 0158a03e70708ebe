"""The screen of Things in Rings: whose things are on show, and which presses are moves."""

from collections.abc import Sequence

from ikyd.common.activity import Presses
from ikyd.common.bitsets import members
from ikyd.common.errors import IllegalMove
from ikyd.common.translation import _
from ikyd.games.hints import Hint
from ikyd.games.rings import explaining, players
from ikyd.games.rings.match import RingsMatch
from ikyd.games.rings.moves import GiveClue, Guess, Move, Overrule, Place, Undo, Verdict
from ikyd.games.rings.views import RingsView
from ikyd.inference.induction.hypotheses import Hypotheses
from ikyd.inference.induction.panel import to_choose_from
from ikyd.inference.induction.rule_lookup import rule_among
from ikyd.rules.cards import Card
from ikyd.screens.games.table import TableScreen, during
from ikyd.screens.screen import whole_number


class RingsScreen(TableScreen[RingsMatch]):
    table_template, has_many_secrets = "games/rings", True

    def _forget_choices(self) -> None:
        self._chosen: Card | None = None
        self._overruling: Card | None = None
        self._picked = self._typed = ""

    @property
    def presses(self) -> Presses:
        made = {"thing": self._chosen.name if self._chosen else "", "pick": self._picked, "type": self._typed}
        return [(do, value) for do, value in made.items() if value]

    def _seens(self) -> Sequence[Hypotheses]:
        return self.match.state.hypothesis_sets

    @property
    def stage(self) -> str:
        return "overrule" if self._overruling else super().stage

    def _view(self) -> RingsView:
        return self.match.view(self._viewer)

    def names(self) -> dict[str, object]:
        view = self._view()
        return super().names() | {
            "view": view,
            "chosen": self._chosen,
            "overruling": self._overruling,
            "thinking": self._thinking(),
            "hinted_region": players.by_reason(view).region if self._hint_stage > 1 else None,
            "can_undo": self._can_undo(view),
            "can_overrule": self._can_overrule(view),
            "guessable": to_choose_from(view.hypothesis_sets[view.guessed])
            if self.stage == "guess"
            else None,
            "picked": self._picked,
            "typed": self._typed,
            "secrets": [one.secret for one in view.revealed],
            "ending": self._ending(view),
        }

    def _can_undo(self, view: RingsView) -> bool:
        """A human Knower can undo an answer, and a teacher at the projector a placement."""
        if self.match.options.keeper == "person":
            return self._can_overrule(view)
        tried = any(one.seat is not None for one in view.board.placements)
        return self.display.whole_class and tried and not view.guessed

    def _can_overrule(self, view: RingsView) -> bool:
        """A human Knower or a teacher may. So may people round one device, until one of them has won."""
        options = self.match.options
        is_agreed = options.people == len(options.players) > 1 and not view.ending
        has_a_say = options.keeper == "person" or self.display.whole_class or is_agreed
        return (
            has_a_say
            and bool(view.board.placements)
            and not view.guessed
            and self._device in (None, "keeper")
        )

    def _news(self) -> str:
        view = self.match.view(None)
        if not view.board.placements:
            return ""
        last = view.board.placements[-1]
        if all(one.seat is None for one in view.board.placements) and not view.clues_due:
            return _("The Knower has placed {count} clues.").format(count=len(view.board.placements))
        return view.board.told(last, _("Knower") if last.seat is None else self.match.seats[last.seat].name)

    def _ending(self, view: RingsView) -> str:
        match view.ending:
            case "won" if view.coop and (view.winners[1:] or self.match.options.keeper == "person"):
                return _("Everyone wins!")
            case "won":
                return self.match.seats[view.winners[0]].wins
            case "out of clues":
                return _("The Knower has no clues left. The rings win this time.")
            case "out of things":
                return _("There are no things left to draw. Nobody wins.")
        return ""

    def _thinking(self) -> str:
        """Why a computer placed its thing. It is kept from Finders, whose thinking it would do."""
        match, state = self.match, self.match.state
        asked = state if state.laid else None if match.options.people else state.before
        if "person" in match.options.players or not asked or not asked.laid:
            return ""
        plan = match.computer_plan(asked)
        return explaining.why(plan, asked.board, asked.hypothesis_sets) if plan else ""

    def _hint(self) -> Hint:
        return explaining.hint(self._view())

    def _peek(self) -> dict[str, object]:
        secrets, board = self.match.game.secrets, self.match.state.board
        slips = board.placements[-1:] if self._has_slipped else ()
        whys = [secrets[ring].reason(one.thing, None) for one in slips for ring in members(one.overruled)]
        return {"rules": secrets, "names": [label.name for label in board.labels], "why": " ".join(whys)}

    @during("turn", "clue")
    def on_thing(self, name: str) -> None:
        self._chosen = next((thing for thing in self._view().hand if thing.name == name), None)

    @during("turn", "clue")
    def on_drop(self, value: str) -> None:
        region, _colon, name = value.partition(":")
        self.on_thing(name)
        self.on_region(region)

    def on_region(self, value: str) -> None:
        state, stage = self.match.state, self.stage
        region = state.board.checked(whole_number(value))
        if self._overruling:
            self.play(Overrule(self._overruling.name, region))
        elif stage == "verdict":
            self.play(Verdict(region))
        elif stage not in ("turn", "clue"):
            raise IllegalMove(_("The game is over.") if state.ending else _("It is not your turn."))
        elif name := self._chosen and self._chosen.name:
            self.play(Place(state.turn, name, region) if stage == "turn" else GiveClue(name, region))
        else:
            raise IllegalMove(_("Tap a thing first."))

    def on_pick(self, value: str) -> None:
        self._picked, self._typed = value, ""

    def on_type(self, value: str) -> None:
        self._picked, self._typed = "", value

    @during("guess")
    def on_guess(self, _value: str) -> None:
        if not (text := self._picked or self._typed.strip()):
            raise IllegalMove(_("Choose a rule first."))
        seen = self._seens()[len(self.match.state.guesses)]
        self.play(Guess(rule_among(text, seen.deck, seen.space.rules).text))

    @during("guess")
    def on_pass(self, _value: str) -> None:
        self.play(Guess(None))

    def on_overrule(self, name: str) -> None:
        if self._can_overrule(view := self._view()):
            self._overruling, self._hint_stage = view.board.placed(self.match.game.deck.card(name)), 0
            self._moved("")

    @during("overrule")
    def on_cancel(self, _value: str) -> None:
        self._overruling, self._has_slipped = None, False
        self.new_turn()

    def on_undo(self, _value: str) -> None:
        if self._can_undo(self._view()):
            self.play(Undo(placement=self.match.options.keeper != "person"))

    def play(self, move: Move) -> None:
        asked = self.match.state.before
        super().play(move)
        state = self.match.state
        if isinstance(move, Overrule) and not (asked and asked.laid and asked.laid.thing.name == move.thing):
            self.notice = _("It has moved. Hands and turns stay as they are.")
        has_slipped = isinstance(move, Verdict | GiveClue) and bool(state.board.placements[-1].overruled)
        goes_on = isinstance(move, Place) and self.holder == self._mover  # The Finder was right.
        self._played(has_slipped=has_slipped, goes_on=goes_on, is_news=not (state.laid or state.guesses))
