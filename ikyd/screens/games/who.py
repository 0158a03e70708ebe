"""In "Who is it?", a player builds or types a question, sees who is left, and names the secret."""

from contextlib import suppress
from dataclasses import replace
from typing import cast

from ikyd.classroom.kinds.who import TITLE, WHO_KIND
from ikyd.classroom.store.database import Damaged
from ikyd.common.activity import Presses, Running
from ikyd.common.chance import Dice
from ikyd.common.errors import IllegalMove
from ikyd.common.feedback import found, together
from ikyd.common.translation import _
from ikyd.games.frames import review_frame
from ikyd.games.who.game import WhoGame, WhoState
from ikyd.games.who.moves import Ask, Move, Name
from ikyd.games.who.replies import reply_to
from ikyd.games.who.reviewing import review_of
from ikyd.inference.deduction.lineup import Suspect
from ikyd.rules import syntax as s
from ikyd.rules.cards import NAME
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.screens.activity import ActivityScreen, ActivitySpec, Context, SoloGame
from ikyd.screens.screen import Confirm, Download, Standing
from ikyd.teaching.answers.builder import RuleBuilder
from ikyd.teaching.answers.rule_box import RuleBox
from ikyd.teaching.chips.rule_chips import chip_rows

DECK = "monsters"
MOST_QUESTIONS = 100


class _Candidate(Suspect):
    """A card that went out by its name is said not to be the secret, since its name is no reason."""

    @property
    def reason(self) -> str:
        match self.clue.rule.formula if self.clue else None:
            case s.Compare(cell, "=", s.Constant()) if cell == s.Cell(NAME):
                return found("who-not-this-one", _("It is not {name}."), name=self.card.name)
        return super().reason


class WhoScreen(ActivityScreen[WhoState, Move]):
    title = TITLE

    def __init__(
        self, context: Context, key: str = "", deck: Deck | None = None, dice: Dice | None = None
    ) -> None:
        """Resumes the last game under `key`, or deals one. With no `deck`, the player can choose one."""
        self._session = context.session
        self._library = context.library
        self._key = key or WHO.key
        self._own_deck = deck
        self._dice = dice or Dice(None)
        running = None
        if work := self._session.latest(self._key):
            with suppress(Damaged):
                running = WHO_KIND.resume(self._session.works, work)
                self._dice = Dice(self._dice(work.id).random().hex())
        super().__init__(running or self._dealt(deck or self._library.deck(DECK)), context.display)
        self._is_typing = False
        self.moved_elsewhere()
        self.focus = "heading"
        self.take_up_draft()

    def _dealt(self, deck: Deck) -> Running[WhoState, Move]:
        """Deals and stores a new game on this deck."""
        works = self._session.works
        dice = self._dice
        self._dice = dice.next()
        work = WHO_KIND.deal(works, self._session.owner, self._key, deck, dice)
        return WHO_KIND.resume(works, work)

    @property
    def _game(self) -> WhoGame:
        return cast(WhoGame, self.running.activity.setup)

    @property
    def _may_choose_deck(self) -> bool:
        return not self._own_deck and self.display.has_lobby

    def moved_elsewhere(self) -> None:
        deck = self._game.deck
        shown = tuple(
            column.name for column in deck.columns if deck.on_show is None or column.name in deck.on_show
        )
        self._builder = RuleBuilder(deck, chip_rows(deck, False, shown or (NAME,)))
        lineup = self.running.state.left.start
        self._box = RuleBox(deck, hand_over=self._hand_over, preferred_cards=lineup)
        self._picked = ""
        self._is_reviewing = False
        self.new_turn("")

    @property
    def template(self) -> str:
        return "games/who_review" if self._is_reviewing else "games/who"

    @property
    def parts(self) -> tuple[object, ...]:
        return self, self._builder, self._box

    @property
    def is_under_way(self) -> bool:
        return bool(self.running.state.named) and not self.running.state.is_over

    @property
    def presses(self) -> Presses:
        way = [("way", "type")] if self._is_typing and self._box.text else []
        picked = [("name", self._picked)] if self._picked else []
        return [*self._builder.presses, *self._box.presses, *way, *picked]

    def _hand_over(self, part: Rule) -> bool:
        if not self._builder.take_up(part):
            return False
        self._is_typing = False
        return True

    def names(self) -> dict[str, object]:
        state = self.running.state
        game = self._game
        built = self._builder.rule
        lineup = state.left.panel(among=state.left.start)
        deck_names = (*self._library.deck_names, game.deck.name) if self._may_choose_deck else ()
        return {
            "left": state.left,
            "told": state.left.clues,
            "lineup": replace(lineup, suspects=tuple(_Candidate(*one) for one in lineup.suspects)),
            "reply": reply_to(state),
            "secret": game.secret if state.is_over else None,
            "review": review_of(game, state) if self._is_reviewing else None,
            "builder": self._builder,
            "is_typing": self._is_typing,
            "box": self._box,
            "built": built.question if built else "",
            "picked": self._picked,
            "decks": {name: name for name in deck_names},
        }

    def standing(self) -> Standing:
        state = self.running.state
        game = self._game
        return Standing(
            len(state.named), state.left, self.running.activity, lambda: review_frame(review_of(game, state))
        )

    def play(self, move: Move) -> None:
        super().play(move)
        self.moved_elsewhere()
        self.focus = "heading"
        if reply := reply_to(self.running.state):
            self.announcement = together(reply.answer, reply.effect)

    def act(self, do: str, value: str) -> Download | None:
        # Whoever goes back to their question no longer means to name the card that they picked.
        if do in ("part", "join", "way", "type"):
            self._picked = ""
        return super().act(do, value)

    def on_way(self, value: str) -> None:
        self._is_typing = value == "type"
        self._box.refusal = ""

    def on_ask(self, _value: str) -> None:
        if len(self.running.state.named) >= MOST_QUESTIONS:
            text = _("That is all the questions you can ask. Tap a card, and name it.")
            raise IllegalMove(found("who-no-more-questions", text))
        if self._is_typing:
            with self._box.committing() as typed:
                self.play(Ask(typed.text))
        elif built := self._builder.rule:
            self.play(Ask(built.text))
        else:
            raise IllegalMove(_("Tap what you want to ask about first."))

    def on_name(self, name: str) -> None:
        """Picks a card that is left, to be named as the secret. A second tap drops it."""
        self._picked = name if name != self._picked and name in self.running.state.left else ""

    def on_announce(self, _value: str) -> None:
        """Names the picked card as the secret."""
        if not self._picked:
            raise IllegalMove(_("Tap a card first."))
        self.play(Name(self._picked))

    def on_review(self, _value: str) -> None:
        self._is_reviewing = self.running.state.is_over and not self._is_reviewing
        self.new_turn()

    def on_bits(self, _value: str) -> None:
        self.display.shows_bits = not self.display.shows_bits

    def on_deck(self, name: str) -> Confirm | None:
        """Deals again, from this deck or else the same one."""

        def deal() -> None:
            deck = self._library.deck(name) if name and self._may_choose_deck else self._game.deck
            self.running = self._dealt(deck)
            self._moves = 0
            self.moved_elsewhere()
            self.focus = "heading"

        if self.is_under_way:
            return Confirm(
                _("Start a new game?"), _("This one will be left unfinished."), _("Yes, new game"), deal
            )
        deal()
        return None


WHO = ActivitySpec(
    key=WHO_KIND.key,
    title=WhoScreen.title,
    picture="👾",
    idea=_("Ask good questions, and find the secret card."),
    facts=_("Any age"),
    open=WhoScreen,
    verb=_("Play"),
    kinds=(WHO_KIND,),
    solo_game=SoloGame(DECK, WhoScreen),
)
