"""These are the sentences for each form of a grid's rule, for many kinds of category."""

import pytest

import ikyd
from ikyd.english.grids.inflection import singular_phrase
from ikyd.rules.grids.grid import pairing
from ikyd.rules.grids.world import World
from ikyd.rules.human_language import language

COLORS = ["red", "blue", "green", "pink"]
CLUB = ikyd.grid(
    {
        "person": ["Ann", "Bo", "Cy", "James"],
        "age": [7, 8, 9, 10],
        "pet": ["cat", "dog", "fish", "hen"],
        "shirt": COLORS,
        "hat": COLORS,
        "house": [1, 2, 3, 4],
        "sport": ["golf", "judo", "tennis", "hockey"],
    }
)


def said(grid, text):
    return str(ikyd.suspects(grid).rule(text))


def table(text):
    """Returns the rules and sentences of a text. Each sentence is on an indented line, after its rules."""
    pairs, rules = [], []
    for line in text.strip().splitlines():
        if line.startswith(" "):
            pairs += [(rule, line.strip()) for rule in rules]
            rules = []
        else:
            rules.append(line)
    return pairs


FORMS = """
shirt(Ann) = red
person(shirt = red) = Ann
age(shirt = red) = age(Ann)
    Ann’s shirt is red.
pet(James) != cat
not pet(James) = cat
different(James, cat)
    James’s pet is not the cat.
age(cat) = 7
pet(7) = cat
age(cat) + 1 = 8
    The person with the cat is 7 years old.
sport(cat) != golf
    Golf does not go with the cat.
sport(7) not in (golf, judo, tennis)
    Age 7 does not go with golf, judo or tennis.
house(golf) in (1, 2)
    Golf goes with either house 1 or 2.
sport(Ann) = golf xor hat(Ann) = red
    Ann goes with either golf or the red hat, but not both.
(sport(Ann) = golf and age(Bo) = 7) or (age(Ann) = 7 and sport(Bo) = golf)
    Of Ann and Bo, one goes with golf and the other with age 7.
different(Ann, golf, cat)
    No two of Ann, golf and the cat go together.
age(cat) = age(dog)
    The person with the cat and the person with the dog are the same person.
pet(Ann) = cat or pet(Ann) = dog
pet(Ann) = cat xor person(dog) = Ann
pet(Ann) in (cat, dog)
    Ann’s pet is either the cat or the dog.
pet(Ann) = cat or pet(Bo) = cat
    Either Ann or Bo has the cat.
pet(Ann) = cat or age(Ann) = 7
    Ann either has the cat or is 7 years old, or both.
pet(Ann) = cat xor age(Ann) = 7
age(Ann) = 7 xor pet(Ann) = cat
not (pet(Ann) = cat iff age(Ann) = 7)
count(pet(Ann) = cat, age(Ann) = 7) = 1
    Ann either has the cat or is 7 years old, but not both.
pet(Ann) = cat or age(Bo) = 7
    Either Ann’s pet is the cat or Bo is 7 years old, or both.
age(Ann) > age(Bo) or age(Ann) = 7
    Either Ann is older than Bo or Ann is 7 years old.
not (pet(Ann) = cat or pet(7) = cat)
pet(Ann) != cat and age(cat) != 7
    Neither Ann nor the 7-year-old has the cat.
age(cat) not in (7, 8, 9)
    The person with the cat is not 7, 8 or 9 years old.
(pet(Ann) = cat and age(Bo) = 7) or (age(Ann) = 7 and pet(Bo) = cat)
(person(cat) = Ann and person(7) = Bo) xor (pet(Bo) = cat and age(Ann) = 7)
    Of Ann and Bo, one has the cat and the other is 7 years old.
different(Ann, cat, 7)
pet(Ann) != cat and age(Ann) != 7 and age(cat) != 7
    Ann, the person with the cat and the 7-year-old are three different people.
not different(Ann, cat, 7)
    At least two of Ann, the person with the cat and the 7-year-old are the same person.
age(cat) = age(Bo) + 1
age(cat) - age(Bo) = 1
age(cat) - 1 = age(Bo)
    The person with the cat is 1 year older than Bo.
age(Bo) = age(cat) - 2
    Bo is 2 years younger than the person with the cat.
age(Ann) != age(Bo) + 2
    Ann is not exactly 2 years older than Bo.
age(Ann) >= age(Bo) + 2
    Ann is at least 2 years older than Bo.
age(Ann) <= age(Bo) + 2
    Ann is not more than 2 years older than Bo.
age(Ann) <= age(cat)
not age(Ann) > age(cat)
    Ann is not older than the person with the cat.
age(Ann) <= 8
    Ann is at most 8 years old.
age(Ann) = 2 * age(Bo)
age(Bo) * 2 = age(Ann)
    Ann is twice as old as Bo.
abs(age(Ann) - age(Bo)) >= 2
    Ann and Bo are at least 2 years apart in age.
age(Ann) + age(Bo) = 15
    Ann’s age and Bo’s add up to 15 years.
house(Ann) < house(Bo)
    Ann lives somewhere to the left of Bo.
house(Ann) = house(Bo) + 1
    Ann lives directly to the right of Bo.
abs(house(Ann) - house(Bo)) = 1
house(Ann) = house(Bo) + 1 or house(Bo) = house(Ann) + 1
    Ann lives next to Bo.
abs(house(Ann) - house(Bo)) != 1
    Ann does not live next to Bo.
house(Ann) < house(Bo) and house(Bo) < house(Cy) or house(Cy) < house(Bo) and house(Ann) > house(Bo)
    Bo lives somewhere between Ann and Cy, in either order.
age(Ann) < age(Bo) and age(Bo) < age(Cy)
    Bo is older than Ann and is younger than Cy.
house(Ann) in (1, 4)
house(Ann) = 4 or house(Ann) = 1
    Ann lives at one end of the row.
house(Ann) not in (1, 4)
    Ann does not live at either end of the row.
house(Ann) is odd
    Ann’s house number is odd.
shirt(Ann) != hat(Bo)
    Ann’s shirt is not the same color as Bo’s hat.
age(shirt = red) > age(hat = red)
    The person with the red shirt is older than the person with the red hat.
if pet(Ann) = cat then age(Bo) in (7, 8)
    If Ann’s pet is the cat, then Bo is either 7 or 8 years old.
not (if pet(Ann) = cat then age(Bo) = 7)
    Ann’s pet is the cat, and Bo is not 7 years old.
pet(Ann) = cat iff age(Bo) = 7
    Ann’s pet is the cat if and only if Bo is 7 years old.
not (pet(Ann) = cat and age(Bo) = 7)
    It is not true both that Ann’s pet is the cat and that Bo is 7 years old.
count(pet(Ann) = cat, age(Bo) = 7, hat(Cy) = red) >= 2
    At least 2 of these are true: Ann’s pet is the cat; Bo is 7 years old; Cy’s hat is red.
age(Ann) * house(Bo) > 20
    Ann’s age times Bo’s house number is more than 20.
letters(person(cat)) = 3
    The name of the person with the cat has exactly 3 letters.
"""


def test_each_form_has_its_sentence_however_it_is_typed():
    assert [(rule, said(CLUB, rule)) for rule, _sentence in table(FORMS)] == table(FORMS)


DAYS = ["Monday", "Tuesday", "Friday"]
ORDERED = {"ordered": ["it"]}


@pytest.mark.parametrize(
    ("heading", "items", "settings", "fact", "one_more"),
    [
        ("vintages", [1990, 1991, 1995], {}, "’s vintage is 1990", "’s vintage is 1 year later than Bo’s"),
        ("prices", ["$1.50", "$2.50", "$4"], {}, "’s price is $1.50", "’s price is $1 more than Bo’s"),
        ("Tips", [1.5, 2, 3], {"units": {"it": "$"}}, "’s tip is $1.50", "’s tip is $1 more than Bo’s"),
        ("height (cm)", [98, 99, 104], {}, " is 98 cm tall", " is 1 cm taller than Bo"),
        ("heights", ["1 inch", "2 inches", "3 inches"], {}, " is 1 inch tall", " is 1 inch taller than Bo"),
        ("age", [1, 2, 3], {"units": {"it": "months"}}, " is 1 month old", " is 1 month older than Bo"),
        ("stickers", [1, 2, 3], {}, " has 1 sticker", " has 1 more sticker than Bo"),
        ("cages", [1, 2, 3], {}, "’s number for cages is 1", "’s number for cages is 1 more than Bo’s"),
        ("days", [27, 28, 29], {"units": {"it": "days"}}, " goes with 27 days", " has 1 more day than Bo"),
        ("hugs", ["4 hugs", "5 hugs", "7 hugs"], {}, " has 4 hugs", " has 1 more hug than Bo"),
        ("places", [1, 2, 3], {}, " is in 1st place", " is 1 place behind Bo"),
        ("seat", [1, 2, 3], {}, " sits in seat 1", " sits directly to the right of Bo"),
        ("house", [2, 3, 9], {}, " lives in house 2", "’s house number is 1 more than Bo’s"),
        ("floor", ["first", "second", "third"], ORDERED, " is on the first floor", " is 1 floor above Bo"),
        ("day", ["Sat", "Sun", "Mon"], ORDERED, "’s day is Sat", "’s day is 1 day later than Bo’s"),
        ("day", DAYS, ORDERED, "’s day is Monday", "’s day comes directly after Bo’s in the list"),
        ("day", DAYS, {"amounts": {"it": [1, 2, 5]}}, "’s day is Monday", "’s day is 1 day later than Bo’s"),
        ("dates", ["May 3", "May 4", "May 9"], {}, "’s date is May 3", "’s date is 1 day later than Bo’s"),
        (
            "time",
            ["11:30am", "noon", "12:30pm"],
            ORDERED,
            "’s time is 11:30am",
            "’s time is 30 minutes later than Bo’s",
        ),
        ("time", [1, 2, 3], {"units": {"it": "pm"}}, "’s time is 1 pm", "’s time is 1 hour later than Bo’s"),
        (
            "size",
            ["S", "M", "L"],
            {"amounts": {"it": [1, 2, 5]}},
            "’s size is S",
            "’s size is 1 more than Bo’s (counting S as 1, M as 2 and L as 5)",
        ),
    ],
)
def test_a_category_keeps_its_name_and_its_units(heading, items, settings, fact, one_more):
    settings = {
        key: [heading] if key == "ordered" else {heading: value["it"]} for key, value in settings.items()
    }
    grid = ikyd.grid({"person": ["Ann", "Bo", "Cy"], heading: items}, **settings)
    assert language().grid_fact(grid, pairing(0, 3), True) == f"Ann{fact}."
    assert said(grid, f'"{heading}"(Ann) = "{heading}"(Bo) + 1') == f"Ann{one_more}."


def test_days_that_are_listed_backward_are_not_called_later():
    grid = ikyd.grid({"person": ["Ann", "Bo", "Cy"], "day": DAYS[::-1]}, ordered=["day"])
    assert said(grid, "day(Ann) > day(Bo)") == "Ann’s day comes after Bo’s in the list."


def test_the_names_may_be_in_any_category_or_in_none():
    others = {"prices": ["$5", "$9"], "sail types": ["gaff", "lug"]}
    boats = ikyd.grid({**others, "boats": ["Puffin", "Sea Legs"]})
    assert said(boats, "prices(gaff) = prices(Puffin) + 4") == (
        "The boat whose sail type is gaff costs $4 more than Puffin."
    )
    assert said(boats, "sail_types(Sea Legs) = lug") == "Sea Legs goes with lug."
    assert said(ikyd.grid(others), "prices(gaff) > prices(lug)") == (
        "The price for gaff is more than the price for lug."
    )


def test_names_stay_as_they_were_written():
    grid = ikyd.grid({"name": ["van Dyke", "O'Neil"], "Lunches": ["fish and chips", "BLT"]})
    assert said(grid, "Lunches(van Dyke) = BLT") == "van Dyke’s lunch is BLT."
    assert (
        said(grid, '''Lunches("O'Neil") != "fish and chips"''') == "O'Neil’s lunch is not “fish and chips”."
    )


def test_a_heading_is_put_in_the_singular():
    plurals = "hobbies movies witnesses children houses species status glasses miles_per_hour years_of_birth"
    singulars = "hobby movie witness child house species status glass mile_per_hour year_of_birth"
    found = [singular_phrase(words.replace("_", " ")).replace(" ", "_") for words in plurals.split()]
    assert found == singulars.split()


BAND = ikyd.grid(
    {
        "name": ["Ann", "Bo", "Cy"],
        "instrument": ["drum", "oboe", "harp"],
        "toy": ["owl", "kite", "top"],
        "month": ["May", "June", "July"],
        "medals": [1, 2, 3],
        "spot": [1, 2, 3],
    },
    ordered=["month"],
    noun="child",
    wording={
        "instrument": "plays the {}",
        "toy": "brought a {}",
        "month": {"says": "was born in {}", "more": "was born after", "less": "was born before"},
        "medals": {
            "says": "has won {} medals",
            "more": "has won more medals than",
            "less": "has won fewer medals than",
        },
        "spot": {
            "says": "stands on spot {}",
            "more": "stands right of",
            "less": "stands left of",
            "beside": "stands by",
        },
    },
)
AUTHORED = """
instrument(Ann) != drum
    Ann does not play the drum.
toy(drum) != owl
    The child who plays the drum did not bring an owl.
month(Ann) not in (May, June)
    Ann was not born in May or June.
month(Ann) = month(Bo) - 1
    Ann was born 1 month before Bo.
medals(Ann) = 1
    Ann has won 1 medal.
medals(Ann) = medals(Bo) + 1
    Ann has won 1 more medal than Bo.
medals(Ann) != 2
    Ann is not the child who has won 2 medals.
medals(Ann) <= medals(owl)
    It is not true that Ann has won more medals than the child who brought an owl.
spot(Ann) = spot(Bo) + 2
    Ann stands 2 spots right of Bo.
abs(spot(Ann) - spot(Bo)) != 1
    Ann does not stand by Bo.
spot(Ann) in (1, 3)
    Ann stands at one end of the row.
different(Ann, drum, May)
    Ann, the child who plays the drum and the child who was born in May are three different children.
"""


def test_an_authors_words_are_denied_counted_and_made_relative():
    assert [(rule, said(BAND, rule)) for rule, _sentence in table(AUTHORED)] == table(AUTHORED)


def test_an_author_can_say_which_items_are_the_names_and_leave_out_a_verb():
    categories = {"owner": ["Ann", "Bo"], "dog": ["Rex", "Max"], "coat": ["shaggy", "sleek"], "size": [1, 2]}
    wording = {
        "dog": "{}",
        "owner": "belongs to {}",
        "coat": "a {} coat",
        "size": {"more": "bigger", "less": "smaller"},
    }
    grid = ikyd.grid(categories, wording=wording)
    assert said(grid, "owner(Rex) != Ann") == "Rex does not belong to Ann."
    assert (
        said(grid, "size(Ann) > size(sleek)")
        == "The dog that belongs to Ann is bigger than the dog with a sleek coat."
    )


@pytest.mark.parametrize(
    ("wording", "message"),
    [
        ({"hats": "wears {}"}, "there is no category “hats”. Did you mean “hat”?"),
        ({"hat": "wears a hat"}, "“hat”: “wears a hat” needs one {} where the item goes"),
        ({"hat": "wears {color}"}, "needs one {} where the item goes"),
        ({"hat": {"say": "wears {}"}}, "there is no setting “say”. Did you mean “says”?"),
        ({"age": {"more": "is older than"}}, "give both “more” and “less”"),
        ({"age": {"more": "beats", "less": "Beats"}}, "need different words"),
        ({"age": {"more": "is older than {}", "less": "is younger than {}"}}, "goes between two names"),
        ({"age": {"beside": "is next to {}"}}, "needs no {}"),
        ({"hat": {"more": "is darker than", "less": "is paler than"}}, "list it in “ordered”"),
        ({"hat": "wears {}", "shirt": "wears {}"}, "“hat” and “shirt” would both say “wears red”"),
    ],
)
def test_words_that_cannot_be_used_are_refused(wording, message):
    with pytest.raises(ikyd.IkydError) as refusal:
        ikyd.grid({"age": [7, 8], "hat": ["red", "blue"], "shirt": ["red", "tan"]}, wording=wording)
    assert message in str(refusal.value)


FACTS = """
pet(Ann) = dog
pet(Ann) = dog and age(Bo) = 8
pet(Ann) = dog or pet(Ann) = hen
    Ann’s pet is the cat.
pet(Ann) = hen or pet(Bo) = hen
    James’s pet is the hen.
pet(Ann) = hen or age(Bo) = 8
count(pet(Ann) = hen, age(Bo) = 8, age(Cy) = 9) >= 1
different(Ann, 8, Bo)
    Bo is 8 years old.
pet(Ann) = cat xor age(Ann) = 7
    Ann has the cat and is 7 years old.
age(cat) > age(Bo)
    The person with the cat is 7 years old, and Bo is 8 years old.
age(dog) > age(Bo)
age(Bo) = age(dog) + 1
abs(house(dog) - house(Bo)) = 1
    Bo’s pet is the dog.
if pet(Ann) = hen then age(Bo) > age(Cy)
    Ann’s pet is the cat.
"""


def test_only_the_facts_that_decide_a_rule_are_given():
    world = World(CLUB, (0, 1, 2, 3) * len(CLUB.categories))
    rule_of = ikyd.suspects(CLUB).rule
    found = [(rule, language().grid_facts(rule_of(rule).formula, world)) for rule, _facts in table(FACTS)]
    assert found == table(FACTS)


def test_a_clause_and_a_holder_can_stand_inside_a_sentence():
    formula = ikyd.suspects(BAND).rule("month(drum) != May").formula
    assert language().grid_clause(formula, BAND) == "the child who plays the drum was not born in May"
    assert [language().grid_holder(BAND, item) for item in (0, 3)] == ["Ann", "the child who plays the drum"]
