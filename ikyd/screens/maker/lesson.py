"""The maker's third stage: a secret, its rivals, and the clues, with the rules that each leaves."""

from contextlib import suppress
from dataclasses import replace
from functools import partialmethod
from itertools import pairwise
from typing import NamedTuple

from ikyd.common.bitsets import members
from ikyd.common.errors import IkydError, one_of
from ikyd.common.translation import _, ngettext, quoted
from ikyd.files.made_lessons import CLOSING_QUESTION, OPENING
from ikyd.inference.panel import panel
from ikyd.inference.twins import is_settled
from ikyd.maker.blueprint import BANDS, MOST_RIVALS, Blueprint, Given, blueprint
from ikyd.rules.deck import Deck
from ikyd.rules.rule import Rule
from ikyd.screens.screen import whole_number
from ikyd.teaching.clue_choice import MOST_CLUES, possible_clues
from ikyd.teaching.scene import Scene
from ikyd.teaching.steps.state_rule import secret_note

# A deck this small offers every card as a clue. A larger one offers one card for each effect.
_FEW_CARDS, _MOST_WORDS = 120, 300


class ClueRow(NamedTuple):
    given: Given
    fits: bool
    removes: list[Rule]
    others: dict[str, str]


class LessonStage:
    def __init__(self, deck: Deck, earlier: "LessonStage | None" = None) -> None:
        """What the teacher did to an `earlier` lesson on a deck of this name is kept, as far as it can be."""
        self.deck = deck
        if not deck.rules:
            cause = _("A lesson needs rule cards, but the deck {name} has none.")
            raise IkydError(cause.format(name=quoted(deck.name)))
        self._rivals: int | None = None
        self.draft = self._first_draft()
        # Cards that are offered in a scene, as working them out takes a pass through the deck.
        self._offers: dict[object, dict[str, str]] = {}
        if earlier and earlier.deck.name == deck.name:
            self._take_over(earlier)

    def _take_over(self, earlier: "LessonStage") -> None:
        old, first = earlier.draft, self.draft
        rules, cards = {rule: rule for rule in self.deck.rules}, {card.name: card for card in self.deck}
        clues = tuple(Given(cards[one.card.name], one.prompt) for one in old.clues if one.card.name in cards)
        self.draft = replace(old, secret=first.secret, rules=first.rules, clues=clues)
        self._rivals = earlier._rivals
        if rules.keys() >= set(old.rules):
            with suppress(IkydError):
                same = tuple(rules[rule] for rule in old.rules)
                kept = replace(self.draft, secret=rules[old.secret], rules=same)
                kept.scenes()
                self.draft = kept
                return
        try:
            self._plan(rules.get(old.secret, first.secret), old.band, self._rivals)
        except IkydError:
            self.draft = replace(self.draft, clues=first.clues)

    def _first_draft(self) -> Blueprint:
        *first, last = sorted(self.deck.rules, key=lambda rule: rule.difficulty or 0)
        for rule in first:
            with suppress(IkydError):
                return blueprint(rule, "7-10")
        return blueprint(last, "7-10")

    def _offered(self, scene: Scene) -> dict[str, str]:
        seen = scene.seen
        if (key := (scene.secret, tuple(seen.space.rules), seen.clues)) not in self._offers:
            cards = (
                self.deck.cards
                if len(self.deck) <= _FEW_CARDS
                else [step.card for step in possible_clues(scene)][:_FEW_CARDS]
            )
            effects = {
                card.name: (fits, len(seen) - len(scene.tested(card).seen))
                for card in cards
                if (fits := scene.verdict(card)) is not None
            }
            self._offers[key] = {
                name: f"{name}: {_('fits') if fits else _('does not fit')}, "
                + ngettext("removes {n} rule", "removes {n} rules", count).format(n=count)
                for name, (fits, count) in sorted(effects.items(), key=lambda one: (not one[1][1], one[1][1]))
            }
        return self._offers[key]

    def names(self) -> dict[str, object]:
        draft, scenes = self.draft, self.draft.scenes()
        rows = [
            ClueRow(
                given,
                after.seen.clues[-1].fits,
                [draft.rules[place] for place in members(before.seen.alive ^ after.seen.alive)],
                {given.card.name: given.card.name} | self._offered(before),
            )
            for given, (before, after) in zip(draft.clues, pairwise(scenes), strict=True)
        ]
        return {
            "draft": draft,
            "secrets": {rule.text: rule.label for rule in self.deck.rules},
            "bands": BANDS,
            "rivals": range(1, min(MOST_RIVALS, len(self.deck.rules) - 1) + 1),
            "rows": rows,
            "more": self._offered(scenes[-1]) if len(rows) < MOST_CLUES else {},
            "is_settled": is_settled(scenes[-1].seen, draft.secret),
            "panel": panel(scenes[-1].seen, secret_note(scenes[-1])),
            "opening": OPENING.replace("\n", " "),
            "closing_question": CLOSING_QUESTION,
            "most_words": _MOST_WORDS,
        }

    def on_secret(self, text: str) -> None:
        self._plan(self.deck.rule(text), self.draft.band, self._rivals)

    def on_band(self, value: str) -> None:
        self._plan(self.draft.secret, one_of("ages", value, BANDS), self._rivals)

    def on_rivals(self, value: str) -> None:
        self._plan(self.draft.secret, self.draft.band, whole_number(value))

    def _write(self, field: str, text: str) -> None:
        self.draft = replace(self.draft, **{field: text[:_MOST_WORDS]})  # type: ignore[arg-type]

    on_title, on_opening = partialmethod(_write, "title"), partialmethod(_write, "opening")
    on_closing_question = partialmethod(_write, "closing_question")

    def _clues(self, value: str) -> tuple[list[Given], int, str]:
        """A copy of them, and from a value such as "2:cat", a place among them and the rest."""
        place, _colon, rest = value.partition(":")
        if whole_number(place) not in range(len(self.draft.clues)):
            raise IkydError(_("There is no such clue."))
        return [*self.draft.clues], int(place), rest

    def _set(self, clues: list[Given]) -> None:
        draft = replace(self.draft, clues=tuple(clues[:MOST_CLUES]))
        draft.scenes()  # Refuses a card that the Keeper can't judge.
        self.draft = draft

    def on_add(self, name: str) -> None:
        if name:
            self._set([*self.draft.clues, Given(self.deck.card(name))])

    def on_swap(self, value: str) -> None:
        clues, at, name = self._clues(value)
        self._set([*clues[:at], replace(clues[at], card=self.deck.card(name)), *clues[at + 1 :]])

    def on_prompt(self, value: str) -> None:
        clues, at, text = self._clues(value)
        self._set([*clues[:at], replace(clues[at], prompt=text[:_MOST_WORDS]), *clues[at + 1 :]])

    def on_earlier(self, value: str) -> None:
        clues, at, _rest = self._clues(value)
        clues.insert(max(at - 1, 0), clues.pop(at))
        self._set(clues)

    def on_drop(self, value: str) -> None:
        clues, at, _rest = self._clues(value)
        self._set(clues[:at] + clues[at + 1 :])

    def _plan(self, secret: Rule, band: str, rivals: int | None) -> None:
        """The teacher's own words are kept, and a prompt with them if its card is still a clue."""
        old, new = self.draft, blueprint(secret, band, rivals)
        prompts = {clue.card: clue.prompt for clue in old.clues}
        clues = tuple(Given(clue.card, prompts.get(clue.card, "")) for clue in new.clues)
        self.draft = replace(old, secret=secret, rules=new.rules, clues=clues, band=band)
        self._rivals = rivals
