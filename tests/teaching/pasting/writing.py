"""This module writes puzzles from a known solution, in many themes and phrasings."""

from itertools import permutations
from typing import NamedTuple

import ikyd
from ikyd.inference.deduction.grids.searching import find_world
from ikyd.rules.grids.readings import ClueReading
from ikyd.teaching.pasting.choosing import other_than
from tests.grids import random_world


class Topic(NamedTuple):
    """Each field lists its choices with "|" between them. `forms` says how clues spell the items."""

    name: str
    items: str
    subjects: str
    predicates: str
    forms: str = ""
    # For an order: what one to five steps are called, and ways to say more and less, with {} for the amount.
    steps: str = ""
    more: str = ""
    less: str = ""


def steps(unit, *amounts):
    return "|".join(unit.format(amount) for amount in amounts or range(1, 6))


ORDERS = [
    Topic(
        "prices",
        "$4.50|$4.75|$5.00|$5.25|$5.50|$5.75",
        "the {} kite|the one that cost {}",
        "cost {}|was sold for {}",
        "",
        "25 cents|50 cents|$0.75|1 dollar|1.25 dollars",
        "cost {} more than|was {} more expensive than",
        "cost {} less than|was {} cheaper than",
    ),
    Topic(
        "heights",
        "5'2\"|5'5\"|5'8\"|5'11\"|6'2\"|6'5\"",
        "the entrant who is {} tall",
        "is {}|is {} tall",
        "",
        "3 inches|six inches|9 inches|1 foot|15 inches",
        "is {} taller than",
        "is {} shorter than",
    ),
    Topic(
        "starts",
        "11:00am|11:30am|12 noon|12:30pm|1:00pm|1:30pm",
        "the {} class|the one starting at {}",
        "begins at {}",
        "11 am|11:30 a.m.|noon|12:30pm|1 pm|1:30",
        "half an hour|1 hour|1.5 hours|120 minutes|2 and a half hours",
        "begins {} after|is {} later than",
        "begins {} before|is {} earlier than",
    ),
    Topic(
        "dates",
        "January 18|January 25|February 1|February 8|February 15|February 22",
        "the {} launch",
        "is on {}",
        "Jan. 18|January 25th|the 1st of February|February 8|Feb 15|22 February",
        "1 week|2 weeks|21 days|four weeks|35 days",
        "is {} after",
        "is {} before",
    ),
    Topic(
        "years",
        "1350 BC|1300 BC|1250 BC|1200 BC|1150 BC|1100 BC",
        "the jar from {}",
        "dates to {}",
        "",
        "50 years|a century|150 years|200 years|250 years",
        "was made {} after|is {} younger than",
        "was made {} before|is {} older than",
    ),
    Topic(
        "birth years",
        "1961|1964|1967|1970|1973|1976",
        "the one born in {}",
        "was born in {}",
        "",
        steps("{} years", 3, 6, 9, 12, 15),
        "is {} younger than",
        "is {} older than",
    ),
    Topic(
        "ages",
        "6|7|8|9|10|11",
        "the {}-year-old",
        "is {} years old|is {}",
        "six|7|eight|9|ten|11",
        "a year|2 years|three years|4 years|5 years",
        "is {} older than",
        "is {} younger than",
    ),
    Topic(
        "ranks",
        "1st|2nd|3rd|4th|5th|6th",
        "the one in {} place",
        "came {}|finished in {} place",
        "first|second|third|4th|fifth|sixth",
        "one place|2 places|3 spots|4 places|5 places",
        "finished {} behind|was ranked {} lower than",
        "finished {} ahead of|was ranked {} higher than",
    ),
    Topic(
        "lanes",
        "lane 1|lane 2|lane 3|lane 4|lane 5|lane 6",
        "the one in lane {}",
        "is in lane {}",
        "1|#2|three|4|5|6",
        "1 lane|2 lanes|3 lanes|4 lanes|5 lanes",
        "is {} to the right of",
        "is {} to the left of",
    ),
    Topic(
        "depths",
        "1,000 ft|1,250 ft|1,500 ft|1,750 ft|2,000 ft|2,250 ft",
        "the cave that's {} deep",
        "goes down {}",
        "1,000 ft|1250 feet|1,500 ft.|1,750 feet|2,000 ft|2,250 ft",
        steps("{} feet", 250, 500, 750, "1,000", "1,250"),
        "is {} deeper than",
        "is {} shallower than",
    ),
    Topic(
        "sizes",
        "1|1 1/2|2|2 1/2|3|3 1/2",
        "the size {} hook",
        "is size {}",
        "",
        "1/2 size|1 size|1 1/2 sizes|2 sizes|2.5 sizes",
        "is {} larger than",
        "is {} smaller than",
    ),
    Topic(
        "shares",
        "15%|20%|25%|30%|35%|40%",
        "the one with {}",
        "got {} of the poll",
        "15%|20 percent|25%|30%|35 percent|40%",
        steps("{}%", 5, 10, 15, 20, 25),
        "polled {} higher than",
        "polled {} lower than",
    ),
    Topic(
        "budgets",
        "$1.5 million|$2 million|$2.5 million|$3 million|$3.5 million|$4 million",
        "the {} plan",
        "needs {}",
        "",
        "$500,000|1 million dollars|$1.5 million|2 million dollars|2,500,000 dollars",
        "needs {} more than",
        "needs {} less than",
    ),
    Topic(
        "months",
        "October|November|December|January|February|March",
        "the {} fair",
        "opens in {}",
        "",
        steps("{} months"),
        "opens {} after",
        "opens {} before",
    ),
    Topic(
        "weights",
        "1.5 oz|2 oz|2.5 oz|3 oz|3.5 oz|4 oz",
        "the {} stone",
        "weighs {}",
        "",
        steps("{} ounces", 0.5, 1, 1.5, 2, 2.5),
        "weighs {} more than|is {} heavier than",
        "is {} lighter than",
    ),
    Topic(
        "red tokens",
        "1|2|3|4|5|6",
        "the one with {} red tokens",
        "won {} red tokens",
        "",
        steps("{}"),
        "won {} more red tokens than",
        "won {} fewer red tokens than",
    ),
    Topic(
        "floors",
        "first|second|third|fourth|fifth|sixth",
        "the one on the {} floor",
        "is on the {} floor",
        "",
        steps("{} floors"),
        "is {} above",
        "is {} below",
    ),
    Topic(
        "days",
        "Friday|Saturday|Sunday|Monday|Tuesday|Wednesday",
        "{}'s visitor",
        "comes on {}",
        "",
        steps("{} days"),
        "comes {} after",
        "comes {} before",
    ),
    Topic(
        "lap times",
        "61 seconds|63 seconds|65 seconds|67 seconds|69 seconds|71 seconds",
        "the one that took {}",
        "took {}",
        "",
        steps("{} seconds", 2, 4, 6, 8, 10),
        "was {} slower than",
        "was {} faster than",
    ),
]
OTHERS = [
    Topic("names", "Ada|Will|Hope|Chase|Max|Rosa", "{}|{}'s entry", "is {}|belongs to {}"),
    Topic(
        "households",
        "Abbot|Finch|Jones|Murphy|Ortiz|Wells",
        "the {}' entry",
        "is for the {}",
        "Abbots|Finches|Joneses|Murphys|Ortizes|Wellses",
    ),
    Topic(
        "coaches",
        "Dr. Ivo Quill|Ms. Una Reed|Mr. Omar Tusk|Dr. Pia Vance|Mrs. Lee Yoon|Mr. Kit Zane",
        "the one coached by {}",
        "trains with {}",
        "Dr. Quill|Una|Tusk|Dr. Pia Vance|Mrs. Yoon|Kit Zane",
    ),
    Topic(
        "countries",
        "Brazil|Canada|Denmark|Italy|Japan|Spain",
        "the {} entry",
        "is {}",
        "Brazilian|Canadian|Danish|Italian|Japanese|Spanish",
    ),
    Topic(
        "hobbies",
        "archery|chess|dancing|fencing|surfing|violin",
        "the {}",
        "is the {}",
        "archer|chess fan|dancer|fencer|surfer|violinist",
    ),
    Topic(
        "songs",
        "Before Dawn|Either Way|Not Today|Salt and Smoke|Two of Us|Yes, Please",
        'the one that chose "{}"',
        'chose "{}"',
    ),
    Topic(
        "snacks",
        "cherries|figs|fish and chips|orange|peaches|rye toast",
        "the {} lover",
        "ordered the {}",
        "cherry|fig|fish & chips|oranges|peach|toast",
    ),
    Topic("teams", "A|B|C|D|E|F", "the one on team {}", "is on team {}"),
    Topic("blue tokens", "2|3|5|6|8|9", "the one with {} blue tokens", "won {} blue tokens"),
    Topic("codes", "AX-4|BQ-12|C3|DD-250|EL-2|F-16", "the {}|the one marked {}", "is marked {}"),
    Topic(
        "harbors",
        "East Haven|Gull Point|Little Sound|North Quay|Port Elm|St. Agnes",
        "the one from {}",
        "hails from {}|is based in {}",
    ),
]
COUNTS = ["", "", "two", "three", "four", "five", "six"]


class PuzzleWriter:
    def __init__(self, chance):
        self.chance = chance
        self.size = chance.choice([4, 4, 5, 6])
        self.topics = [chance.choice(ORDERS), *chance.sample(OTHERS, chance.choice([2, 3]))]
        self.lists = {topic.name: topic.items.split("|")[: self.size] for topic in self.topics}
        # This grid has the puzzle's shape, and owes nothing to how its items are read.
        names = {f"c{at}": [f"i{at}x{n}" for n in range(self.size)] for at in range(len(self.topics))}
        self.left = ikyd.suspects(ikyd.grid(names, ordered=["c0"]))
        self.grid = self.left.grid
        self.world = random_world(self.grid, chance)

    def pick(self, choices):
        return self.chance.choice(choices.split("|"))

    def said(self, item, field):
        topic = self.topics[item.category]
        return self.pick(getattr(topic, field)).format((topic.forms or topic.items).split("|")[item.place])

    def clue(self):
        """Returns a clue's text and its meaning, or None if the items that were drawn don't suit it."""
        kind = self.pick("is|not|either|neither|pairs|different|all|order|order|order|order")
        items = self.chance.sample(self.grid.items, max(4, self.size))
        a, b, c = (self.said(item, "subjects") for item in items[:3])
        ids, places = tuple(item.id for item in items), [item.category for item in items]
        if kind in ("is", "not") and places[0] != places[1]:
            if kind == "is":
                return f"{a} {self.said(items[1], 'predicates')}", ClueReading("is", ids[:2])
            denial = self.pick("isn't|is not|wasn’t|was never")
            return f"{a} {denial} {b}", ClueReading("is", ids[:2], holds=False)
        if kind == "either" and places[0] not in places[1:3]:
            return f"{a} is either {b} or {c}", ClueReading("either", ids[:3])
        if kind == "neither" and places[0] not in places[1:3]:
            return f"neither {b} nor {c} is {a}", ClueReading("any", ids[:3], holds=False)
        if kind == "pairs" and not {*places[:2]} & {*places[2:4]}:
            one, other = (self.said(item, "predicates") for item in items[2:4])
            return f"of {a} and {b}, one {one} and the other {other}", ClueReading("pairs", ids[:4])
        if kind == "different":
            ending = self.pick("three different entries|all different")
            return f"{a}, {b}{self.pick(',|')} and {c} are {ending}", ClueReading("different", ids[:3])
        if kind == "all":
            *most, last = (self.said(item, "subjects") for item in items[: self.size])
            text = f"the {COUNTS[self.size]} entries are {', '.join(most)} and {last}"
            return text, ClueReading("different", ids[: self.size])
        gap = self.world.row_of[ids[0]] - self.world.row_of[ids[1]]
        if kind != "order" or 0 in places[:2] or not gap:
            return None
        order, direction = self.topics[0], "more" if gap > 0 else "less"
        amount = self.chance.choice([None, abs(gap), abs(gap)])
        words = order.steps.split("|")[amount - 1] if amount else self.pick("somewhat|")
        reading = ClueReading("comparison", ids[:2], scale=0, amount=amount, direction=direction)
        return f"{a} {self.pick(getattr(order, direction)).format(words)} {b}", reading

    def puzzle(self):
        """Returns the text of a puzzle with one solution, and that solution's rows."""
        clues, conditions = [], [other_than(self.world)]
        rival = find_world(self.grid, conditions)
        while rival:
            if clue := self.clue():
                rule = self.left.rule(clue[1].rule_text(self.grid)) if self.could_hold(clue[1]) else None
                if rule and rule.fits(self.world) and not rule.fits(rival):
                    clues.append(f"{len(clues) + 1}. {clue[0][0].upper()}{clue[0][1:]}.")
                    conditions.append(rule.condition)
                    rival = find_world(self.grid, conditions)
        lines = [f"{name}: {', '.join(items)}." for name, items in self.lists.items()]
        lists = [*self.lists.values()]
        rows = [[lists[item.category][item.place] for item in row] for row in self.world.rows]
        return "\n".join([*lines, "", "Clues:", *clues]), rows

    def could_hold(self, reading):
        """Says quickly whether a reading may be true, since to parse its rule takes longer."""
        first, *rest = rows = [self.world.row_of[item] for item in reading.items]
        if reading.form == "different":
            return len({*rows}) == len(rows)
        if reading.form == "pairs":
            return tuple(rows[:2]) in permutations(rows[2:])
        return reading.form == "comparison" or (first in rest) == reading.holds


def rows_of(puzzle):
    return [[item.name for item in row] for row in puzzle.suspects.example().rows]
