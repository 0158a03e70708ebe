"""Each phrase is read as the rule beside it, or else has a doubt."""

# ruff: noqa: E501
import pytest

import ikyd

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
Bo is allergic to cats. => pets(Bo) != cat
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
Ann has the cat unless Bo has the dog.
If Ann has the cat, then Bo is 7.
Ann is half the age of the cat.
Only Ann has the cat.
Ann fed the cat twice.
Ann has 6 cats.
Ann is 11 years older than Bo.
Ann might have the cat.
Ann is older than Zed.
Ann and Zed don't have the cat.
Ann lives across from the dog.
Ann doesn't have the cat or Bo has the dog.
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
