"""Each phrase is read as the rule beside it, or else has a doubt."""

# ruff: noqa: E501
import pytest

import ikyd
from tests.teaching.pasting.writing import rows_of

CHILDREN = """children: Ann, Bo, Cy, May, Will
pets: cat, dog, fish, hen, pony
ages: 7, 8, 9, 10, 12
houses: 1, 2, 3, 4, 5
hats: red, blue, green, pink, orange
shirts: red, blue, white, gray, black
"""
SURE = """
Ann has the cat. => pets(Ann) = cat
ann has the cat => pets(Ann) = cat
The cat is Ann’s. => pets(Ann) = cat
Will will have the hen. => pets(Will) = hen
The red-hatted one isn't Bo. => hats(Bo) != red
Her first pet, the cat, is Ann's. => pets(Ann) = cat
Ann cannot have the the cat. => pets(Ann) != cat
Ann doesnt own a pony. => pets(Ann) != pony
Bo has never had a dog. => pets(Bo) != dog
Bo hates ponies. => pets(Bo) != pony
Someone other than Bo has the dog. => pets(Bo) != dog
The child who doesn't have the cat is Bo. => pets(Bo) != cat
Ann doesn't like cats or dogs. => pets(Ann) not in (cat, dog)
Ann doesn't like cats, dogs, or hens. => pets(Ann) not in (cat, dog, hen)
Ann doesn't like cats and dogs. => pets(Ann) != cat and pets(Ann) != dog
Ann has neither the cat nor the pink hat. => not (pets(Ann) = cat or hats(Ann) = pink)
Neither Ann nor Bo has the fish. => children(fish) not in (Ann, Bo)
Neither Ann nor Bo is older than Cy. => ages(Ann) <= ages(Cy) and ages(Bo) <= ages(Cy)
Ann and Bo don't have the fish. => pets(Ann) != fish and pets(Bo) != fish
Ann doesn't have the fish, and neither does Bo. => pets(Ann) != fish and pets(Bo) != fish
Ann doesn't have the fish, nor does she wear pink. => pets(Ann) != fish and hats(Ann) != pink
Either Ann or Bo has the fish. => children(fish) in (Ann, Bo)
Of Ann and Bo, one has the fish. => children(fish) in (Ann, Bo)
Cy has the cat, the dog or the hen. => pets(Cy) in (cat, dog, hen)
Cy either has the cat or is 9. => pets(Cy) = cat xor ages(Cy) = 9
Ann has the cat and Bo has the dog. => pets(Ann) = cat and pets(Bo) = dog
Ann has the cat; the 9-year-old has the dog. => pets(Ann) = cat and pets(9) = dog
Ann has the cat and a pink hat. => pets(Ann) = cat and hats(Ann) = pink
Ann isn't 7 and has the cat. => ages(Ann) != 7 and pets(Ann) = cat
Ann has the cat but not the pink hat. => pets(Ann) = cat and hats(Ann) != pink
Ann has the cat. She is nine. => pets(Ann) = cat and ages(Ann) = 9
Ann, who has the cat, isn't 9. => ages(Ann) != 9 and pets(Ann) = cat
Ann, not Bo, has the cat. => pets(Ann) = cat and pets(Bo) != cat
Ann has a red hat and a blue shirt. => hats(Ann) = red and shirts(Ann) = blue
Bo's shirt is red or blue. => shirts(Bo) in (red, blue)
Ann and the hen's owner are different people. => pets(Ann) != hen
Ann, the hen's owner and the 7-year-old are three different children. => different(Ann, hen, 7)
Of Ann and the one in pink, one is 7 and the other has the hen. => (ages(Ann) = 7 and pets(pink) = hen) xor (pets(Ann) = hen and ages(pink) = 7)
Ann and Bo have the cat and the dog, in some order. => (pets(Ann) = cat and pets(Bo) = dog) xor (pets(Ann) = dog and pets(Bo) = cat)
The girl with the cat is older than Bo. => ages(cat) > ages(Bo)
Bo is two years younger than the dog's owner. => ages(dog) = ages(Bo) + 2
Bo is older than Cy by 3 years. => ages(Bo) = ages(Cy) + 3
Bo is at least 2 years older than Cy. => ages(Bo) >= ages(Cy) + 2
Bo is older than Cy but younger than May. => ages(Bo) > ages(Cy) and ages(May) > ages(Bo)
Bo is older than both Cy and May. => ages(Bo) > ages(Cy) and ages(Bo) > ages(May)
Bo is not as old as Cy. => ages(Cy) > ages(Bo)
Bo's house number is twice as high as Cy's. => houses(Bo) = 2 * houses(Cy)
Bo is older than 8. => ages(Bo) > 8
Bo is under 11 years old. => ages(Bo) < 11
Bo is at least 9. => ages(Bo) >= 9
Bo was born before Cy. => ages(Bo) > ages(Cy)
Bo and Cy are 2 years apart. => abs(ages(Bo) - ages(Cy)) = 2
Cy is the youngest. => ages(Cy) = 7
Cy is not the oldest or the youngest. => ages(Cy) not in (12, 7)
The second oldest child has the hen. => ages(hen) = 10
Ann lives in the first house. => houses(Ann) = 1
Ann lives in house two. => houses(Ann) = 2
Ann lives in the last house. => houses(Ann) = 5
The hen is kept in the middle house. => houses(hen) = 3
Ann is in the middle. => houses(Ann) = 3
Ann lives on the far right. => houses(Ann) = 5
Ann is second from the right. => houses(Ann) = 4
Ann lives at one of the ends. => houses(Ann) in (1, 5)
Ann does not live at either end. => houses(Ann) not in (1, 5)
Ann lives next to the child with the dog. => abs(houses(Ann) - houses(dog)) = 1
The cat is in the house next to the house where the hen is kept. => abs(houses(cat) - houses(hen)) = 1
Ann doesn't live next door to Bo. => abs(houses(Ann) - houses(Bo)) != 1
Ann and Bo are neighbors. => abs(houses(Ann) - houses(Bo)) = 1
Ann and Bo do not live next to each other. => abs(houses(Ann) - houses(Bo)) != 1
Ann's neighbor has the cat. => abs(houses(Ann) - houses(cat)) = 1
Ann lives immediately to the right of Bo. => houses(Ann) = houses(Bo) + 1
Ann lives directly left of Bo. => houses(Bo) = houses(Ann) + 1
Ann lives somewhere to the left of Bo. => houses(Bo) > houses(Ann)
Ann lives to Bo's right. => houses(Ann) > houses(Bo)
Ann lives two doors away from Bo. => abs(houses(Ann) - houses(Bo)) = 2
There is one house between Ann and Bo. => abs(houses(Ann) - houses(Bo)) = 2
Ann lives between Bo and Cy. => (houses(Ann) > houses(Bo) and houses(Cy) > houses(Ann)) or (houses(Ann) > houses(Cy) and houses(Bo) > houses(Ann))
Ann lives somewhere between Bo and Cy, in that order. => houses(Ann) > houses(Bo) and houses(Cy) > houses(Ann)
If Ann has the cat, then Bo is 7. => pets(Ann) != cat or ages(Bo) = 7
If Ann has the cat, she isn't 7. => pets(Ann) != cat or ages(Ann) != 7
Bo is 7 if Ann has the cat. => pets(Ann) != cat or ages(Bo) = 7
Bo is 7 only if Ann has the cat. => ages(Bo) != 7 or pets(Ann) = cat
Bo is 7 if and only if Ann has the cat. => ages(Bo) = 7 xor pets(Ann) != cat
Ann has the cat unless Bo has the dog. => pets(Ann) = cat or pets(Bo) = dog
Ann doesn't have the cat or Bo has the dog. => pets(Ann) != cat or pets(Bo) = dog
Either Ann has the cat or Bo is 7, but not both. => pets(Ann) = cat xor ages(Bo) = 7
Ann chose the cat instead of the pink hat. => pets(Ann) = cat and hats(Ann) != pink
Ann stays away from hens. => pets(Ann) != hen
Ann refused to take the hen. => pets(Ann) != hen
Ann likes the hen best. => pets(Ann) = hen
Ann's house number is even. => houses(Ann) in (2, 4)
Ann's age is not an odd number. => ages(Ann) in (8, 10, 12)
Ann lives in the last but one house. => houses(Ann) = 4
Bo is over 2 years older than Cy. => ages(Bo) >= ages(Cy) + 3
Bo is up to 2 years older than Cy. => ages(Bo) > ages(Cy) and ages(Bo) <= ages(Cy) + 2
The Mays' pet is the hen. => pets(May) = hen
The pink one seems older than Bo. => ages(pink) > ages(Bo)
The hen's owner is not the one with the pink hat. => pets(pink) != hen
Dr. May has the hen. => pets(May) = hen
"""
# All that the grid can hold of these is that Ann doesn't have the cat.
APART = """
Ann is allergic to cats.
Cats make Ann sneeze.
Ann's sister has the cat.
The cat's owner is Ann's brother.
Ann lives far from the cat's owner.
Ann sits across from the child with the cat.
Ann beat the cat's owner.
Ann is tired of cats.
Ann was helped by the child with the cat.
Ann and the cat's owner go to the same school.
Ann thanked the cat's owner.
The cat's owner has lunch with Ann.
Ann and the child with the cat are best friends.
Ann is taller than the child with the cat.
"""
# Each has a category, a clue, and the item that Ann then has if Bo has the middle one.
ORDERS = """
years: 1978, 1981, 1984 | Ann is from the class of '84. | 1984
years: '98, '99, '00 | Ann left 1 year after Bo. | '00
terms: 1901-1905, 1905-1909, 1909-1913 | Ann served 4 years before Bo. | 1901-1905
odds: 3 to 1, 5 to 1, 7 to 1 | Ann has longer odds than Bo. | 7 to 1
grades: A, B, C | Ann got a higher grade than Bo. | A
grades: A-, B+, B | Ann got a worse grade than Bo. | B
averages: .250, .280, .310 | Ann hit 30 points higher than Bo. | .310
rates: $20/hr, $25/hr, $30/hr | Ann charges 5 dollars an hour less than Bo. | $20/hr
disks: 500 GB, 1 TB, 1.5 TB | Ann has 500 GB more than Bo. | 1.5 TB
positions: #1, #2, #3 | Ann is ranked 1 spot higher than Bo. | #1
times: 50 seconds, 52 seconds, 54 seconds | Ann finished 2 seconds behind Bo. | 54 seconds
pulses: 60, 66, 72 | Ann's pulse is 6 beats faster than Bo's. | 72
ratings: 10, 20, 30 | Ann is rated somewhat under Bo. | 10
charges: 20%, 30%, 40% | Ann has 10% more charge left than Bo. | 40%
weights: 5 kg, 7 kg, 9 kg | Ann's blue one weighs more than Bo's. | 9 kg
weights: 5 kg, 6 kg, 7 kg | Ann's bag outweighs Bo's. | 7 kg
badges: 3, 5, 7 | Ann earned 2 additional badges compared to Bo. | 7
years: 1990, 1993, 1996 | Ann has been here 3 years longer than Bo. | 1990
depths: 10 m, 20 m, 30 m | Ann is 10 m higher than Bo. | 10 m
"""
DOUBTFUL = """
The cat belongs to a girl.
Ann's pet has feathers.
Ann has the cat or a pet with feathers.
Ann has the cat and a girl has the dog.
Ann has the cat, and her brother has the dog.
Ann has the cat. She is a girl.
Ann's sister has the cat.
Ann doesn't have the cat or a furry pet.
The 7-year-old with the cat is a girl.
The pet with feathers belongs to Ann, who is 7.
The boy who can't swim is Bo, the dog's owner.
The oldest girl has the cat.
Ann is taller than Bo.
Ann's pet has more legs than Bo's pet.
Ann's pet is bigger than Bo's.
Ann is happier than Bo.
Ann plays with the boy who has the cat.
If a girl has the cat, then Bo is 7.
Ann is about 2 years older than Bo.
Ann didn't meet the boy with the cat.
Ann will be 8 next year.
Ann isn't allergic to cats.
Ann thinks the pony is too big.
Of Ann and Bo, one is 7 and the other is the tallest.
Ann is half the age of the cat.
Only Ann has the cat.
Ann fed the cat twice.
Ann has 6 cats.
Ann is 11 years older than Bo.
Ann might have the cat.
Ann is older than Zed.
Ann and Zed don't have the cat.
Ann lives across from the dog.
Ann, a girl in glasses, and the 7-year-old are three different people.
Ann and Bo together are 17.
The girls have furry pets.
"""


def only_clue(text):
    (clue,) = ikyd.read_puzzle(f"{CHILDREN}\n1. {text}").clues
    return clue


@pytest.mark.parametrize("line", SURE.strip().splitlines())
def test_a_phrase_is_read(line):
    text, meant = line.split(" => ")
    clue = only_clue(text)
    assert clue.rule, clue.doubts
    assert [doubt for doubt in clue.doubts if "who is one" not in doubt] == []
    nothing = ikyd.suspects(clue.rule.grid)
    assert nothing.told(clue.rule).follows(meant), clue
    assert nothing.told(meant).follows(clue.rule), clue


@pytest.mark.parametrize("text", DOUBTFUL.strip().splitlines())
def test_a_phrase_that_is_not_wholly_read_has_a_doubt(text):
    clue = only_clue(text)
    assert [doubt for doubt in clue.doubts if "who is one" not in doubt], clue


@pytest.mark.parametrize("text", APART.strip().splitlines())
def test_a_link_between_two_keeps_them_apart(text):
    puzzle = ikyd.read_puzzle(f"children: Ann, Bo\npets: cat, dog\n{text}")
    assert puzzle.suspects.count == 1
    assert puzzle.suspects.follows("pets(Ann) = dog")


@pytest.mark.parametrize("line", ORDERS.strip().splitlines())
def test_an_order_is_read(line):
    category, clue, item = line.split(" | ")
    middle = category.split(", ")[1]
    puzzle = ikyd.read_puzzle(f"{category}\npeople: Ann, Bo, Cy\n1. {clue}\n2. Bo has {middle}.")
    assert [item, "Ann"] in rows_of(puzzle)
    assert all("gives another solution" in doubt for doubt in puzzle.doubts)
