"""The maker's third stage: a secret, its rivals, and the clues, with the rules that each leaves."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ikyd.files.drafting import CLOSING_QUESTION, OPENING
from ikyd.logic.bitsets import members
from ikyd.logic.deck import Deck
from ikyd.logic.errors import IkydError
from ikyd.logic.panel import panel
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, ngettext, quoted
from ikyd.logic.twins import is_settled
from ikyd.teaching.making import BANDS, MOST_CLUES, MOST_RIVALS, Blueprint, Given, blueprint, possible_clues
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
            raise IkydError(
                _("A lesson needs rule cards, but the deck {name} has none.").format(name=quoted(deck.name))
            )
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
        self.draft, self._rivals = (
            replace(old, secret=first.secret, rules=first.rules, clues=clues),
            earlier._rivals,
        )
        if rules.keys() >= set(old.rules):
            with suppress(IkydError):
                kept = replace(
                    self.draft, secret=rules[old.secret], rules=tuple(rules[rule] for rule in old.rules)
                )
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
            try:
                return blueprint(rule, "7-10")
            except IkydError:
                continue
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

    def act(self, do: str, value: str) -> None:
        draft, clues = self.draft, [*self.draft.clues]
        place, _colon, rest = value.partition(":")
        at = next((at for at in range(len(clues)) if str(at) == place), None)
        match do:
            case "secret":
                return self._plan(self.deck.rule(value), draft.band, self._rivals)
            case "band" if value in BANDS:
                return self._plan(draft.secret, value, self._rivals)
            case "rivals" if value in map(str, range(1, MOST_RIVALS + 1)):
                return self._plan(draft.secret, draft.band, int(value))
            case "title" | "opening" | "closing_question":
                draft = replace(draft, **{do: value[:_MOST_WORDS]})  # type: ignore[arg-type]
            case "add" if value and len(clues) < MOST_CLUES:
                clues.append(Given(self.deck.card(value)))
            case "swap" if at is not None:
                clues[at] = replace(clues[at], card=self.deck.card(rest))
            case "prompt" if at is not None:
                clues[at] = replace(clues[at], prompt=rest[:_MOST_WORDS])
            case "earlier" if at:
                clues[at - 1], clues[at] = clues[at], clues[at - 1]
            case "drop" if at is not None:
                del clues[at]
        draft = replace(draft, clues=tuple(clues))
        draft.scenes()  # Refuses a card that the Keeper can't judge.
        self.draft = draft
        return None

    def _plan(self, secret: Rule, band: str, rivals: int | None) -> None:
        """The teacher's own words are kept, and a prompt with them if its card is still a clue."""
        old, new = self.draft, blueprint(secret, band, rivals)
        prompts = {clue.card: clue.prompt for clue in old.clues}
        clues = tuple(Given(clue.card, prompts.get(clue.card, "")) for clue in new.clues)
        self.draft, self._rivals = (
            replace(old, secret=secret, rules=new.rules, clues=clues, band=band),
            rivals,
        )
