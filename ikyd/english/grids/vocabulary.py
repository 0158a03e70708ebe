"""These are the words by which we know what a category is. Each noun is in the singular."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These say no more of a row than that it is someone.
ANYONE = _words("person who")
PEOPLE = ANYONE | _words(
    """child kid boy girl man woman lady friend student pupil classmate teacher customer client guest
    visitor owner player contestant competitor runner racer swimmer skier skater climber cyclist hiker rider
    driver pilot sailor captain guide officer detective suspect witness scientist author writer poet artist
    painter singer dancer actor actress musician chef cook baker farmer gardener doctor nurse patient
    trainer coach athlete golfer bowler employee worker manager director candidate member neighbor neighbour
    resident tenant passenger traveler traveller tourist camper shopper buyer seller winner cousin sister
    brother sibling parent mother father aunt uncle husband wife bride groom baby hero superhero pirate
    knight wizard witch king queen prince princess astronaut explorer inventor engineer architect designer
    reporter photographer professor judge lawyer agent spy volunteer diver reader speaker host collector
    leader"""
)
# Only people have these.
OF_PEOPLE = _words("nationality occupation job profession hobby surname")
# A price of one of these is what they paid.
BUYERS = _words("shopper customer buyer client diner")
SMOKES = _words("smoke cigar cigarette tobacco")
# The items of these name the rows only if they head them.
TITLES = _words("country state city town title book movie film song car")
# The items of these describe a row, and don't name it, even if they have capitals.
DESCRIBING = (
    OF_PEOPLE
    | SMOKES
    | TITLES
    | _words(
        """color colour type kind style brand flavor flavour drink beverage food snack sport subject language
        day month date time season period era size location place destination origin street point score plate
        code letter grade genre topping material breed shirt hat pet flower"""
    )
)
# One has "the" item of these, as in "has the cat".
BELONGINGS = _words("pet animal bird toy gift present prize tool vehicle snack instrument costume")
# One says "the" before an item of these, as in "the sloop".
THINGS = BELONGINGS | _words(
    """boat ship car bike truck plane train dog cat horse fish insect dinosaur monster creature tree plant
    flower rose hat shirt coat jacket mask bag ride machine gadget item object shape gem weapon building room
    cake pie sandwich"""
)
# With no names in the grid, the items of these can stand for its rows, as in "the cat is older".
CREATURES = _words("animal pet bird creature insect dinosaur monster")
TRADES = _words("occupation job profession role")
COLORS = _words(
    """red orange yellow green blue purple violet indigo pink brown black white gray grey gold silver tan
    beige teal turquoise ivory maroon navy cream striped spotted"""
)
# One row has these in the plural.
PAIRS = _words("shoes socks boots gloves mittens pants trousers shorts jeans glasses sneakers eyes pajamas")
# A heading that is one of these verbs says what a row does.
VERBS = _words("likes loves eats wears owns drives smokes studies speaks collects has wants teaches")

TIMES = _words("day date month year vintage time season period era week decade birthday arrival departure")
RACES = _words("place placement placing finish rank ranking")
PRICES = _words("price cost")
# A number of one of these is an amount, as in "a score of 3".
MEASURES = PRICES | _words(
    """age height weight length width depth size score total distance speed wingspan diameter area volume
    mass fine fee salary wage tip budget value amount duration temperature population rating capacity
    altitude"""
)
LENGTHS = _words("length distance wingspan time duration")
# A number of one of these is a label, as in "room 3". Each has the word that goes before it.
NUMBERED = {
    **dict.fromkeys(_words("house room lane position row cabin tent apartment flat class grade seat"), "in"),
    **dict.fromkeys(_words("table desk gate station stop booth"), "at"),
    **dict.fromkeys(_words("floor level platform track shelf team bus page channel route"), "on"),
    **dict.fromkeys(_words("locker ticket jersey shirt bib box"), "with"),
}
# Under a heading in the plural, a number of these is a count, as in "3 votes". Nobody "has" a span.
SPANS = _words("mile kilometer meter inch foot pound dollar second minute hour day night week month year")
COUNTED = SPANS | _words(
    """vote point goal run win loss medal trophy star book page viewer view visitor like follower member
    sticker marble coin card stamp shell cookie candy sweet apple egg balloon pet sibling brother sister
    child lap step kite toy ball pencil crayon block badge ribbon bead button cake cupcake pancake present
    calorie passenger employee student guest ticket song photo leg wheel moon flower tree fish sale copy"""
)
# These units have no plural.
SHORT_UNITS = _words("mm cm m km g kg ml l ft lb oz mph")
