"""A lesson on paper: its worksheet, the worksheet's key, and the teacher's guide."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from ikyd.drawing.paper.document import Data, Document
from ikyd.drawing.prose import runs
from ikyd.games.dealing import Dice, shuffled
from ikyd.logic.cards import Card
from ikyd.logic.rules import Rule
from ikyd.logic.translation import _, capitalized
from ikyd.teaching.checking import Walked, walk
from ikyd.teaching.guide_views import guide_parts
from ikyd.teaching.lesson import Lesson
from ikyd.teaching.quoting import as_markdown
from ikyd.teaching.steps.choose import ChooseTest
from ikyd.teaching.steps.cross_out import CrossOut
from ikyd.teaching.steps.explain import Explain
from ikyd.teaching.steps.investigate import Investigate
from ikyd.teaching.steps.state_rule import StateRule
from ikyd.teaching.steps.step import Question
from ikyd.teaching.steps.tell import NewSecret, Tell
from ikyd.teaching.views import has_panel

# A list is printed when a question first needs it, or from the start if it is short.
_MOST_LISTED = 60
_SHORT_LIST = 16


def _letters() -> Iterator[str]:
    return ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))


def _verdict(fits: bool | None) -> str:
    return "" if fits is None else _("✓ fits") if fits else _("✗ does not fit")


class Worksheet:
    """Paper can't answer back, so it follows the key's own path, and the teacher answers a student's
    tests."""

    def __init__(self, document: Document, lesson: Lesson, version: str, dice: Dice | None) -> None:
        """With `dice`, the rules are lettered in another order."""
        self._document, self._lesson, self._version = document, lesson, version
        self._blocks: list[Data] = []
        self._answers: list[Data] = []
        self._lettered: dict[Rule, str] = {}
        self._secret(lesson.puzzle.secret)
        for number, walked in enumerate(walk(lesson), 1):
            seen = walked.before.seen
            most = _SHORT_LIST if isinstance(walked.step, Tell) else _MOST_LISTED
            if isinstance(walked.step, NewSecret):
                self._lettered = {}
                self._secret(walked.after.secret)
            elif not self._lettered and 0 < len(seen) <= most and has_panel(lesson, number - 1):
                self._list(shuffled(seen, dice("letters", number)) if dice else tuple(seen))
            self._step(number, walked)

    def _secret(self, secret: Rule) -> None:
        more = "" if str(secret) == f"{secret.label}." else as_markdown(str(secret))
        text = runs(f"**{as_markdown(secret.label)}.** {more}")
        self._answers.append({"kind": "section", "title": _("The secret"), "text": text})

    def _list(self, rules: tuple[Rule, ...]) -> None:
        self._lettered = dict(zip(rules, _letters(), strict=False))
        listed = [self._document.rule(rule) | {"letter": letter} for rule, letter in self._lettered.items()]
        self._blocks.append(
            {"kind": "rules", "title": _("The list of rules. Cross them out as you go."), "rules": listed}
        )

    def _named(self, rule: Rule) -> str:
        return f"{self._lettered[rule]} ({rule.label})" if rule in self._lettered else rule.label

    def _cards(self, cards: tuple[Card, ...], note: str = "") -> Data:
        return {"images": [*map(self._document.card, cards)], "note": note}

    def _step(self, number: int, walked: Walked) -> None:
        step, question, after = walked.step, walked.question, walked.after.seen
        block = step_block(
            str(number),
            question,
            [self._cards(question.cards, _verdict(question.fits))] if question.cards else [],
        )
        answer = walked.answer
        new_clues = after.clues[len(walked.before.seen.clues) :]
        match step:
            case NewSecret():
                block |= {"leads": True}
            case Tell():
                block["cards"] += [self._cards(clue.cards, _verdict(clue.fits)) for clue in new_clues]
            case CrossOut():
                block |= {"blank": _("Their letters, or “none”:")}
                answer = ", ".join(
                    sorted(self._named(rule) for rule in walked.before.seen if after.why_not(rule))
                ) or _("None")
            case ChooseTest():
                block |= {
                    "cards": [self._cards((card,), _("yes __  no __")) for card in step.cards],
                    "help": _("Count each card’s votes. Circle your choice."),
                }
            case Investigate():
                block |= {
                    "help": _("Ask your Rule Keeper about each card."),
                    "tests": [_("My card"), _("Does it fit?"), _("Rules that go")],
                    "rows": len(new_clues) + 2,
                }
                answer = (
                    _("For example: {clues}.").format(clues="; ".join(map(str, new_clues)))
                    if new_clues
                    else answer
                )
            case StateRule():
                block |= {"blank": _("The rule:"), "options": []}
                answer = self._named(walked.before.secret)
            case Explain():
                block |= {"help": question.help, "lines": 3}
            case _ if question.board:
                board = question.board
                block |= {
                    "rings": [label.name for label in board.labels],
                    "help": _("Draw an arrow from the card to its place."),
                }
            case _ if question.options:
                block |= {"help": question.help if step.kind == "weigh" else ""}
        self._blocks.append(block)
        if isinstance(step, ChooseTest):
            clue = new_clues[0]
            told = Question(_("We tested this one. Cross out the rules that must go."))
            self._blocks.append(step_block("", told, [self._cards(clue.cards, _verdict(clue.fits))]))
            gone = sorted(self._named(rule) for rule in walked.before.seen if after.why_not(rule))
            answer += ". " + _("Then these go: {rules}").format(
                rules=", ".join(gone[:_MOST_LISTED]) or _("None")
            )
        if answer:
            self._answers.append(
                {
                    "kind": "section",
                    "title": f"{number}. {step.name}",
                    "text": runs(answer if isinstance(step, Explain) else as_markdown(answer)),
                }
            )

    def add_worksheet(self) -> None:
        advice = _("Cover the page with another sheet. Slide it down after each answer.")
        self._document.sheets.append(
            {
                "kind": "text",
                "title": self._lesson.title,
                "about": self._version,
                "name": _("Name:"),
                "advice": advice,
                "blocks": self._blocks,
            }
        )

    def add_key(self) -> None:
        about = " · ".join(filter(None, [_("Answer key"), self._version]))
        self._document.sheets.append(
            {"kind": "text", "title": self._lesson.title, "about": about, "blocks": self._answers}
        )


def step_block(number: str, question: Question, cards: list[Data]) -> Data:
    table = question.table
    return {
        "kind": "step",
        "number": number,
        "text": runs(question.prompt),
        "cards": cards,
        "options": [words for _name, words in question.options],
        "table": table
        and [
            ["", table.columns, _("Not “{rule}”").format(rule=table.columns)],
            [table.rows, *map(str, table.counts[:2])],
            [_("Not “{rule}”").format(rule=table.rows), *map(str, table.counts[2:])],
        ],
    }


def add_guide(document: Document, lesson: Lesson) -> None:
    def sections(parts: dict[str, str]) -> list[Data]:
        return [{"kind": "section", "title": title, "text": runs(text)} for title, text in parts.items()]

    before, steps, after = guide_parts(lesson)
    noted = [
        {
            "kind": "noted",
            "title": one.title,
            "text": runs(one.question.prompt),
            "cards": [
                {"images": [*map(document.card, one.question.cards)], "note": _verdict(one.question.fits)}
            ]
            * bool(one.question.cards),
            "notes": [[title, runs(text)] for title, text in one.notes.items()],
        }
        for one in steps
    ]
    facts = [
        _("Teacher’s guide"),
        capitalized(lesson.ages_said),
        lesson.minutes and _("{n} minutes").format(n=lesson.minutes),
    ]
    blocks = [*sections(before), *noted, *sections(after)]
    document.sheets.append(
        {
            "kind": "text",
            "title": lesson.title,
            "about": " · ".join(map(str, filter(None, facts))),
            "blocks": blocks,
        }
    )
