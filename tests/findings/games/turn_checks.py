"""These checks hold hints, thoughts, news and a companion's doubts against the cards on the table."""

from dataclasses import dataclass, replace

from tests.findings.checks import Checks
from tests.findings.games.by_hand import (
    allows,
    label,
    left_in_line,
    left_in_ring,
    named,
    one_of_each,
    quoted_in,
    says,
    with_lasts,
)

checks = Checks()


@dataclass
class Turn:
    """This is a turn as its player sees it, for one secret. `cards` are those that a plan would play."""

    rules: list
    left: list
    last: object = None
    hand: tuple = ()
    cards: tuple = ()
    entries: tuple = ()
    strength: str = "reasoner"
    # The rules that a learner has in mind, and the clues that it remembers.
    ideas: tuple = ()
    remembered: tuple = ()
    # In the rings, this is the ring's name, whether the plan goes inside it, and each clue's side by name.
    ring: str = ""
    is_inside: bool = False
    sides: dict | None = None

    def backers(self, answer, cards=None):
        return [rule for rule in self.left if says(rule, cards or self.cards, self.last) is answer]

    def rule(self, words):
        (rule,) = named(self.left, words)
        return rule

    def has_had_a_no(self, card):
        refusals = [entry for entry in self.entries if not entry.added]
        return any(card in one.cards and (one.kind == "trade" or len(one.cards) == 1) for one in refusals)

    def was_played_alone(self, card):
        return any(entry.kind == "play" and entry.cards == (card,) for entry in self.entries)


def are_only_twins(turn):
    return len(turn.left) > 1 and len(one_of_each(turn.left, turn.last)) == 1


checks.of("count-is-of-twins")(are_only_twins)
checks.of("plan-only-twins")(
    lambda turn, rules: are_only_twins(turn) and named(turn.rules, rules) == turn.left
)
checks.of("plan-one-rule")(lambda turn, rule: [*map(label, turn.left)] == [rule])
checks.of("plan-whim")(lambda turn: turn.strength == "random")
checks.of("thought-none")(lambda turn: not turn.ideas)
checks.of("plan-no-rule")(lambda turn: not turn.left)
checks.of("plan-guess-takes")(lambda turn, rule: turn.cards and turn.rule(rule) in turn.backers(True))
checks.of("plan-all-say-yes")(lambda turn, who: turn.cards and turn.backers(True) == turn.left != [])
checks.of("plan-untried", "nudge-untried")(lambda turn: not turn.was_played_alone(*turn.cards))
checks.of("plan-all-refused")(lambda turn: all(map(turn.has_had_a_no, turn.hand)))
checks.of("nudge-trade")(lambda turn: not turn.cards)
checks.of("nudge-likely-run")(lambda turn: len(turn.cards) > 1 and turn.backers(True))
checks.of("nudge-sure")(lambda turn, n: len(turn.cards) == n and turn.backers(True) == turn.left != [])


@checks.of("thought-ideas")
def has_in_mind(turn, rule, others):
    is_refuted = any(
        says(idea, clue.cards, clue.previous) is (not clue.fits)
        for idea in turn.ideas
        for clue in turn.remembered
    )
    first, *rest = turn.ideas
    return label(first) == rule and set(named(turn.rules, others)) == set(rest) and not is_refuted


@checks.of("plan-guess-takes-none")
def takes_none(turn, rule):
    return not any(turn.rule(rule).fits(card, turn.last) for card in turn.hand)


@checks.of("plan-all-say-no")
def all_say_no(turn, who):
    return turn.left and all(turn.backers(False, (card,)) == turn.left for card in turn.hand)


@checks.of("plan-no-sure-card")
def has_no_sure_card(turn):
    return all(turn.backers(True, (card,)) != turn.left for card in turn.hand)


@checks.of("plan-rules-disagree")
def disagree(turn, yes, no):
    return turn.rule(yes) in turn.backers(True) and turn.rule(no) in turn.backers(False)


@checks.of("plan-either-answer")
def crosses_out(turn, n):
    return min(len(turn.backers(True)), len(turn.backers(False))) == n > 0


@checks.of("plan-likely-run")
def is_likely(turn, n, left):
    return (n, left) == (len(turn.backers(True)), len(turn.left)) and 2 * n >= left and len(turn.cards) > 1


@checks.of("nudge-rivals")
def can_be_told_apart(turn, one, other):
    rivals = turn.rule(one), turn.rule(other)
    return any({rule.fits(card, turn.last) for rule in rivals} == {True, False} for card in turn.hand)


def agreeing(turn, answer):
    assert (answer == "yes") == turn.is_inside
    return len(turn.backers(turn.is_inside))


def on_the_side(turn, words, is_inside):
    names = [name[1:-1] for name in quoted_in(words)]
    return names and all(turn.sides[name] == is_inside for name in names)


checks.of("plan-ring")(lambda turn, ring: turn.ring == ring)
checks.of("plan-ring-silent")(lambda turn: turn.backers(None) == turn.left)
checks.of("plan-ring-agrees")(lambda turn, answer: agreeing(turn, answer) == len(turn.left))
checks.of("plan-ring-votes")(
    lambda turn, n, left, answer: (agreeing(turn, answer), len(turn.left)) == (n, left)
)
checks.of("plan-ring-guess")(lambda turn, rule: bool(turn.rule(rule).fits(*turn.cards)) == turn.is_inside)
checks.of("nudge-alike")(lambda turn, ring: turn.ring == ring and turn.entries)
checks.of("nudge-share")(lambda turn, ring, inside: turn.ring == ring and on_the_side(turn, inside, True))


@checks.of("plan-ring-one-rule")
def one_rule_says(turn, rule, answer):
    return [*map(label, turn.left)] == [rule] and agreeing(turn, answer) == 1


@checks.of("nudge-differ")
def differ(turn, ring, inside, outside):
    return turn.ring == ring and on_the_side(turn, inside, True) and on_the_side(turn, outside, False)


@dataclass
class News:
    """This is a player's move as the test made it, with the names of the cards that the Keeper added."""

    who: str
    kind: str
    cards: tuple = ()
    added: tuple = ()


checks.of("line-first-card")(lambda news, card: (news.kind, news.added) == ("first", (card,)))
checks.of("line-card-fits")(lambda news, who, card: news == News(who, "play", (card,), (card,)))
checks.of("line-card-returned")(lambda news, who, card: news == News(who, "play", (card,)))
checks.of("line-card-traded")(lambda news, who, card: news == News(who, "trade", (card,)))
checks.of("line-wrong-trade")(lambda news, who, card: news == News(who, "trade", news.cards, (card,)))
checks.of("line-hand-traded")(
    lambda news, who, count: news == News(who, "trade", news.cards[:count]) and len(news.cards) == count
)
checks.of("line-run-returned")(
    lambda news, who, count: news == News(who, "play", news.cards) and len(news.cards) == count
)
checks.of("line-run-fits")(
    lambda news, who, count: news == News(who, "play", news.cards, news.cards) and len(news.cards) == count
)
checks.of("line-wrong-pick")(lambda news, who: news == News(who, "wrong pick"))
checks.of("line-lost")(lambda news: news.kind == "wrong pick")


@dataclass
class WrongPick:
    who: str
    rule: object
    secret: object
    entries: list

    def clue(self, number):
        """Counts along the board to a clue, and returns its cards, the card before, and whether they fit."""
        clues = []
        for entry, last in with_lasts(self.entries):
            if entry.added:
                pairs = zip(entry.added, (last, *entry.added), strict=False)
                clues += [((card,), before, True) for card, before in pairs]
            elif entry.kind == "trade":
                clues += [((card,), last, False) for card in entry.cards]
            else:
                clues.append((entry.cards, last, False))
        return clues[number - 1]

    def is_wrong_about(self, number, card, *, answer):
        cards, last, fits = self.clue(number)
        is_named = [card] == [one.name for one in cards] if card else len(cards) > 1
        is_wrong = says(self.rule, cards, last) is answer and fits is not answer
        return is_named and is_wrong and says(self.secret, cards, last) is not answer


checks.of("pick-named")(lambda pick, who, rule: (pick.who, label(pick.rule)) == (who, rule))
checks.of("pick-unlucky")(lambda pick: left_in_line([pick.rule], pick.entries))
checks.of("pick-refuses")(lambda pick, number, card: pick.is_wrong_about(number, card, answer=False))
checks.of("pick-takes")(lambda pick, number, card: pick.is_wrong_about(number, card, answer=True))
checks.of("pick-takes-the-run")(lambda pick, number: pick.is_wrong_about(number, None, answer=True))


@dataclass
class LineEntries:
    rules: list
    entries: list
    ring = ""

    @property
    def left(self):
        return left_in_line(self.rules, self.entries)

    @property
    def counts(self):
        return [len(self.left)]

    def if_wrong(self, place):
        """Returns the rules that fit if the Keeper was wrong about an entry, or it was entered wrongly."""
        others = [pair for at, pair in enumerate(with_lasts(self.entries)) if at != place]
        rules = [rule for rule in self.rules if all(allows(rule, *pair) for pair in others)]
        entry, entries = self.entries[place], list(self.entries)
        if entry.kind == "play":
            entries[place] = replace(entry, added=() if entry.added else entry.cards)
        else:
            del entries[place]
        return rules + left_in_line(self.rules, entries)

    def place_of(self, called, name):
        """Counts the clues along the line, as the board numbers them, to find the entry that is meant."""
        first = 1
        for place, entry in enumerate(self.entries):
            count = len(entry.added) or (len(entry.cards) if entry.kind == "trade" else 1)
            numbers = f"clue {first}" if count == 1 else f"clues {first}–{first + count - 1}"
            if (called, name) == (numbers, ", ".join(map(str, entry.added or entry.cards))):
                return place
            first += count
        raise AssertionError(f"No entry is {called} ({name}).")


@dataclass
class RingEntries:
    rules: list
    entries: list
    ring: str
    number: int

    @property
    def left(self):
        return left_in_ring(self.rules, self.entries, self.number)

    def if_wrong(self, place):
        entries = list(self.entries)
        entries[place] = replace(entries[place], region=entries[place].region ^ 1 << self.number)
        return left_in_ring(self.rules, entries, self.number)

    def place_of(self, called, name):
        place = [entry.thing.name for entry in self.entries].index(name)
        assert called == f"entry {place + 1}"
        return place


checks.of("companion-rules-left")(lambda notes, count: count == ", ".join(map(str, notes.counts)))
checks.of("doubt-none-left", "doubt-or-off-the-list")(lambda notes: not notes.left)
checks.of("doubt-ring-empty")(lambda notes, ring: notes.ring == ring and not notes.left)
checks.of("doubt-no-one-entry")(lambda notes: not any(map(notes.if_wrong, range(len(notes.entries)))))
checks.of("doubt-entry")(
    lambda notes, entry, name, rule: named(notes.if_wrong(notes.place_of(entry, name)), rule)
)
