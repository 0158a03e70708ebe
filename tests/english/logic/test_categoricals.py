"""The reader of all, some and none takes what teachers write, and refuses what it would have to guess."""

import random
import re

import pytest

import ikyd
from ikyd.common.errors import IkydError
from ikyd.english.logic.wording import term_sentence
from ikyd.rules.human_language import language

READINGS = """
Every cat is a mammal. = All cats are mammals.
each of the mice is a pet = All mice are pets.
Any square is a rhombus = All squares are rhombuses.
ALL MEN ARE MORTAL = All men are mortal.
All As are B's = All A are B.
every a is an A1 = All a are A1.
None of the geese are white = No geese are white.
No lizard is warm-blooded = No lizards are warm-blooded.
No homework is fun = No things that are homework are fun.
no ducks waltz = No ducks are things that waltz.
No cats are not pets = All cats are pets.
At least one child is a hero = Some children are heroes.
There are cats that don’t purr = Some cats are not things that purr.
There's a fireman who is brave = Some firemen are brave.
There are no unicorns = No things are unicorns.
dragons do not exist = No things are dragons.
some birds do not fly = Some birds are not things that fly.
Not all birds can fly = Some birds are not things that can fly.
Only citizens vote = All things that vote are citizens.
The only pets are cats = All pets are cats.
None but the brave deserve the fair = All things that deserve the fair are brave.
all non-members are non smokers = All non-members are non-smokers.
All snakes have no legs = All snakes are things that do not have legs.
Some sports cars go fast = Some sports cars are things that go fast.
all big dogs chase cats = All big dogs are things that chase cats.
All animals that bark bite = All animals that bark are things that bite.
Every number divisible by 4 is even = All numbers divisible by 4 are even.
Every student who studies passes = All students who study are things that pass.
All that glitters is gold = All things that glitter are gold.
Nothing expensive is in my house = No things that are expensive are in my house.
Anyone who is not tall is quick = All things that are not tall are quick.
Nobody is bored who can juggle = No things that can juggle are bored.
Whoever sings is happy = All things that sing are happy.
If something is a spider, then it has eight legs = All spiders are things that have eight legs.
It is not the case that no cats swim = Some cats are things that swim.
Therefore, Socrates is not a god. = Socrates is not a god.
Dr. Jones doesn't like tea = Dr. Jones does not like tea.
17 is a prime number = 17 is a prime number.
Ann failed the test = Ann failed the test.
"""


def read(text):
    return language().categoricals([text], {}, [])[0]


@pytest.mark.parametrize(("text", "standard"), [line.split(" = ") for line in READINGS.strip().splitlines()])
def test_a_sentence_keeps_its_text_and_has_this_meaning(text, standard):
    sentence = read(text)
    assert (str(sentence), term_sentence(sentence)) == (text, standard)
    again = read(standard)
    assert (again.quantity, again.region) == (sentence.quantity, sentence.region)


@pytest.mark.parametrize(
    "predicates",
    [
        "is mortal/is a mortal/is a mortal being/is something that is mortal",
        "flies/is a thing that flies/is one of the things which fly",
        "has wings/has a wing/is someone who has wings",
        "is warm-blooded/is Warm blooded",
    ],
)
def test_the_spellings_of_a_term_are_one_term(predicates):
    assert len({read(f"Tom {predicate}").predicate for predicate in predicates.split("/")}) == 1


@pytest.mark.parametrize(
    "pair",
    [
        "mouse/mice",
        "wolf/wolves",
        "octopus/octopuses",
        "octopus/octopi",
        "cookie/cookies",
        "puppy/puppies",
        "horse/horses",
        "ox/oxen",
        "policewoman/policewomen",
        "sheep/sheep",
        "glass/glasses",
        "tomato/tomatoes",
        "house/houses",
        "virus/viruses",
    ],
)
def test_a_singular_and_its_plural_are_one_term(pair):
    one, many = pair.split("/")
    assert ikyd.argument([f"all {many} are P"], f"every {one} is P").is_valid


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("All cats are not dogs", "could mean “No cats are dogs” or “Some cats are not dogs"),
        ("Every bird doesn't fly", "could mean"),
        ("Most cats purr", "“Most” is out of scope"),
        ("A few cats purr", "“A few” is out of scope"),
        ("No more than two cats purr", "“more than” is out of scope"),
        ("Cats are mammals", "does not say how many"),
        ("A whale is a mammal", "does not say how many"),
        ("Every boy loves some girl", "relations are out of scope"),
        ("Everyone admires someone", "relations are out of scope"),
        ("All cats and dogs are pets", "“and” joins two things"),
        ("He is mortal", "write the name"),
        ("Only Socrates is wise", "needs a kind of thing"),
        ("All cats are", "ends too soon"),
        ("All cats are things", "what kind of thing"),
        ("Are all cats pets?", "one statement"),
        ("All cats purr. Some dogs bark.", "one statement"),
        ("Everyone who grooms poodles trims hedges", "where the subject ends"),
        ("all cats are " + "very " * 80, "longer than the limit"),
    ],
)
def test_a_sentence_is_refused(text, error):
    with pytest.raises(IkydError, match=error):
        read(text)


def argument(text, **options):
    *premises, conclusion = text.split("/")
    return ikyd.argument(premises, conclusion, **options)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("all babies are illogical/all judges are logical/no babies are judges", "“illogical” and “logical”"),
        ("no useful things are free/all useless things are ugly/all free things are ugly", "“non-”"),
        ("all cats are mamals/all mammals breathe/all cats breathe", "“mamals” and “mammals”"),
        ("all cats ar pets/all pets eat/all cats eat", "write them alike"),
        ("all swifts can fly/nothing that flies is slow/no swifts are slow", "write them alike"),
        ("all swimmers are fit/some cooks swim/some cooks are fit", "write them alike"),
        ("some hats are orange/all oranges are juicy/some hats are juicy", "“orange” and “oranges”"),
        ("all puppies are young dogs/all dogs bark/all puppies bark", "all young dogs are dogs"),
        ("all black cats purr/Tom is a cat/Tom is black/Tom purrs", "together with “black”"),
        ("some happy people sing/some people sing", "about people"),
        ("all S are really P/all S are P", "“really P” and “P”"),
        ("all cats purr/my cat purrs", "my cat is a cat"),
        ("all men die/Socrates is a man/Socratse dies", "two names"),
        ("Birds can fly/Tweety is a bird/Tweety can fly", "both for one thing and for a kind"),
        ("Ann is taller than Bo/Bo is taller than Cy/Ann is taller than Cy", "relations are out of scope"),
    ],
)
def test_a_verdict_that_hangs_on_words_that_look_alike_is_refused(text, error):
    with pytest.raises(IkydError, match=error):
        argument(text)


def test_words_that_look_alike_may_be_told_apart():
    assert not argument("all zips are zaps/all zops are zaps/all zips are zops").is_valid
    assert not argument(
        "no happy cats are unhappy cats/Tom is not a happy cat/Tom is an unhappy cat"
    ).is_valid
    assert not argument("some H are O/all F are J/some H are J", key={"O": "orange", "F": "oranges"}).is_valid


def test_words_that_may_be_related_are_remarked_on_if_the_argument_is_invalid():
    assert "nothing to do with “cats”" in repr(argument("all black cats purr/Tom is a cat/Tom purrs"))
    (doubt,) = argument("all Greeks are men/all humans die/all Greeks die").doubts
    assert doubt.startswith("“men” and “humans” were read as two unrelated terms.")
    assert argument("all black cats are cats/all cats purr/all black cats purr").doubts == []


@pytest.mark.parametrize(
    ("text", "instead"),
    [
        ("Babies are illogical", "All babies are illogical/Some babies are illogical"),
        ("Greeks argue", "All Greeks argue/Some Greeks argue"),
        ("Penguins don’t fly", "No penguins fly/Some penguins do not fly"),
        ("Big birds can't sing", "No big birds can sing/Some big birds can not sing"),
        ("My socks are not red", "None of my socks are red/Some of my socks are not red"),
        ("A whale is a mammal", "Every whale is a mammal/At least one whale is a mammal"),
        ("A whale does not fly", "No whale flies/At least one whale does not fly"),
        ("Cats are all pets", "All cats are pets/Some cats are pets"),
        ("Dogs and cats are pets", "All dogs are pets/All cats are pets/All D are pets"),
        ("All dogs and cats sleep", "All dogs sleep/All cats sleep/All D sleep"),
        ("All dogs are loyal and kind", "All dogs are loyal/All dogs are kind/All dogs are L"),
        ("All ducks can swim and fly", "All ducks can swim/All ducks can fly/All ducks are S"),
        ("Every dog barks and bites", "Every dog barks/Every dog bites/Every dog is B"),
        ("No dogs are cats or birds", "No dogs are cats/No dogs are birds/No dogs are C"),
        ("Tom and Ann are tall", "Tom is tall/Ann is tall"),
        ("All dogs bark and no cats do tricks", "All dogs bark/No cats do tricks"),
        # To split any of these would change what it says.
        ("No dogs are small and fierce", "No dogs are S"),
        ("Some dogs are small and fierce", "Some dogs are S"),
        ("All numbers are odd or even", "All numbers are O"),
        ("All black and white animals are zebras", "All B are zebras"),
        ("All men and women who vote are adults", "All M are adults"),
    ],
)
def test_a_refusal_gives_the_sentences_to_write_and_each_of_them_is_read(text, instead):
    with pytest.raises(IkydError) as refusal:
        ikyd.argument([text], "all P are Q")
    advice = re.split("(?i)write", str(refusal.value), maxsplit=1)[1]
    sentences = re.findall(r"(?<!= )“(.+?)”", advice)
    assert sentences == instead.split("/")
    ikyd.argument(sentences, sentences[0], key=dict(re.findall(r"(\w) = “(.+?)”", advice)))


@pytest.mark.parametrize(
    ("many", "said"),
    [
        ("hippopotamuses", "is a hippopotamus"),
        ("yetis", "is a yeti"),
        ("babies", "is a baby"),
        ("heirs", "is an heir"),
        ("uninvited guests", "is an uninvited guest"),
        *((many, f"is one of the {many}") for many in ("irises", "magpies", "dominoes", "scissors", "UFOs")),
        ("things with horns", "has horns"),
        ("things I like", "is a thing that I like"),
        ("people wearing hats", "is one of the people wearing hats"),
        ("dogs and cats", "is one of the dogs and cats"),
        ("small and fierce", "is one of the things that are small and fierce"),
    ],
)
def test_a_singular_is_written_only_if_it_is_sure(many, said):
    assert (
        f"By premise 1, it {said}."
        in ikyd.argument(["all S are M", "all M are P"], "all S are P", key={"M": many}).explain()
    )


def test_a_singular_is_taken_from_the_author_and_a_plural_from_its_verb():
    assert "Pip is a magpie." in argument("all magpies steal/Pip is a magpie/Pip steals").explain()[0]
    assert argument("some police are tall/some police are tall").explain()[0] == (
        "By premise 1, there is something that is one of the police and tall."
    )
    assert argument("all things with horns bite/Tom has horns/Tom bites").is_valid
    assert argument("nothing without legs walks/Tom walks/Tom has legs").is_valid


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("everyone is mortal/Fido is a dog/Fido is mortal", "Fido"),
        ("everyone who sings is happy/all kettles sing/all kettles are happy", "kettles"),
        ("nobody who sings is sad/some birds sing/some birds are not sad", "birds"),
        ("some dogs bark/someone barks", "dogs"),
        ("all dogs are happy/all dogs are happy people", "dogs"),
        ("everyone is mortal/everything is mortal", "everything"),
        ("everyone who sings is happy/all poets sing/all poets are happy", None),
        ("everyone who sings is happy/someone sings/someone is happy", None),
        ("all that sings is happy/everyone who sings is happy", None),
        ("everyone who is a poet sings/Ann is a poet/Ann sings", None),
        ("everyone is tall/all dogs bark/Fido is a dog/Fido barks", None),
    ],
)
def test_a_verdict_that_takes_something_to_be_a_person_has_a_doubt(text, doubted):
    claim = argument(text)
    assert claim.is_valid
    assert re.findall("counts “(.+)” among them", " ".join(claim.doubts)) == [doubted] * bool(doubted)


def test_the_other_sentences_settle_where_a_subject_ends():
    assert argument("Everyone who grooms poodles trims hedges/Pat grooms poodles/Pat trims hedges").is_valid


def test_a_jumble_of_words_is_read_or_refused_and_never_crashes():
    rng = random.Random(1)
    words = [
        "all",
        "no",
        "some",
        "only",
        "not",
        "every",
        "there",
        "is",
        "are",
        "a",
        "the",
        "that",
        "who",
        "non-",
        "non-P",
        "cats",
        "cat",
        "things",
        "people",
        "can",
        "do",
        "does",
        "have",
        "did",
        "exist",
        "fly",
        "flies",
        "Tom",
        "of",
        "one",
        "nobody",
        "it",
        "I",
        ",",
        "-",
        "if",
        "someone",
        "than",
        "'s",
        "was",
        "very",
        "so",
    ]
    verdicts = set()
    for _ in range(400):
        text = " ".join(
            [rng.choice(words[:7]), *rng.choices(words, k=rng.randint(0, 5))][rng.random() < 0.2 :]
        )
        try:
            verdicts.add(bool(ikyd.argument(["all cats fly", text], "some cats fly").explain()))
        except IkydError:
            verdicts.add(False)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("no bankers ever dream/Al is a banker/Al does not dream", "The argument is valid."),
        ("all dogs always bark/Rex is a dog/Rex always barks", "The argument is valid."),
        ("all thieves stole/Bob never stole/Bob is not a thief", "The argument is valid."),
        ("all dogs that never bark bite/Rex is a dog that never barks/Rex bites", "The argument is valid."),
        ("all cats are animals/all cats are pets", "The verdict is in doubt."),
        ("all cats are pets/all dogs are pets/all cats are dogs", "The argument is invalid."),
        ("all A are B/all C are D/all A are D", "The argument is invalid."),
    ],
)
def test_the_headline_has_any_doubt(text, headline):
    assert argument(text).verdict[0] == headline


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (
            "no ducks waltz/no officers ever decline to waltz/all my poultry are ducks/"
            "none of my poultry are officers",
            "“things that waltz” and “things that decline to waltz” .* whatever the other is not",
        ),
        ("Tom and Ann are not both guilty/Tom is guilty", "p for “Tom is guilty” and q for “Ann is guilty”"),
        ("Tom and Ann are both guilty/Tom is guilty", "write “Tom is guilty” and “Ann is guilty”"),
        ("Bob forsook us/Bob is sad", "can’t tell which word is its verb"),
    ],
)
def test_a_refusal_is_true_and_keeps_the_meaning(text, refusal):
    with pytest.raises(IkydError, match=refusal):
        argument(text)


@pytest.mark.parametrize("lead", ["∴ ", "Therefore, ", "∴ Therefore, "])
def test_a_conclusion_may_be_marked_as_one(lead):
    assert ikyd.argument(["B → A", "~A"], f"{lead}~B").conclusion.text == "~B"
    assert (
        str(ikyd.argument(["no pets are snakes"], f"{lead}no snakes are pets").conclusion)
        == "no snakes are pets"
    )


def test_people_are_spoken_of_as_people_and_with_no_double_negative():
    claim = argument(
        "everyone who speaks Welsh hates Mondays/all pirates speak Welsh/all pirates hate Mondays"
    )
    assert claim.explain()[1] == "By premise 2, this person speaks Welsh."
    welsh, pirates = (clue.claim.region for clue in claim.clues)
    assert language().kind_words(welsh[:1]) == "someone who speaks Welsh"
    assert language().there_is(welsh, exists=False) == "everyone who speaks Welsh hates Mondays"
    assert language().there_is(pirates, exists=False) == "every pirate speaks Welsh"


def test_a_term_that_an_earlier_conclusion_repeated_is_not_doubted():
    premises = "all poets sleep/no pirates sleep/only poets sing"
    assert argument(f"{premises}/all poets sing").doubts
    assert not argument(f"{premises}/no pirates sing").concluding("all poets sing").doubts


def test_one_sentence_quotes_all_of_its_parts_or_none():
    table = ikyd.truth_table("p → q", key={"p": "House prices fall", "q": "The bank is worried"})
    assert table.in_english("p → q") == "If “House prices fall”, then “The bank is worried”."
