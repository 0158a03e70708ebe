"""These phrases hold a sentence together: its hedges, joins, subjects and verbs."""

from fractions import Fraction

from ikyd.english.reading.meaning import senses as m
from ikyd.english.reading.meaning.senses import Description
from ikyd.english.reading.vocabulary.table import PhraseTable, patterns_in
from ikyd.rules import syntax as s

# An aside may stand between any two phrases, and changes nothing.
ASIDE = "aside"

_ASIDES = """i really? think/guess/reckon/believe/bet/suppose that?
    i am? pretty? sure/guessing/thinking that? | pretty sure that? | i would say/guess | i feel like
    in my opinion | imo/tbh/idk/lol/um/umm/uh/er/hmm/please/pls
    maybe/probably/perhaps/possibly/definitely/obviously/basically/actually/honestly/literally/clearly/surely
    just/simply/really/very/quite/always/also/too/again/still/either/usually/normally/typically/strictly
    as well | each/every time/turn/go/step/move/round | at each/every step/turn | all time | at all
    somewhere/anywhere | keep~ on | constantly/continuously/consistently
    in some way | as you go along? | when you say it out_loud? | out loud | when you pronounce/spell it
    super/extremely/totally/completely/fairly | nice and | being"""
_OPENINGS = """so/ok/okay/well/like/oh/hey/alright/wait | i know | let me guess
    as/so long as
    my/our/secret? rule/guess/answer/pattern/idea/theory/hypothesis is/must_be/might_be/could_be that?
    secret is that? | rule/guess/answer | is it true/case? that | is it true | it is that/like
    is rule/pattern/secret that? | could rule/pattern be | what/how about | what if
    it seems/looks like/that | all that matters is that? | only rule/condition/requirement is that?
    only thing that matters is that? | it only? matters that | make sure that?
    it is all? about spelling/pronunciation/word/name/letters
    something to do with spelling/word/name/letters | like in? uno/snap/solitaire/crazy_eights/crazy_8s
    am i right that | that | anything? of form | just when | only when | is it when | it is when"""
_CLOSINGS = """right | is/would_be my? rule/guess/answer/pattern | is it | is not it | or something
    and/but nothing else | that is it/all | and so on | etc | or not | yes or no | no matter what
    nothing else matters | though | thanks | eh | like that"""
_THINGS = """card(s) | thing(s) | stuff | object(s) | item(s) | day(s) | word(s) | picture(s) | something
    kind(s) | type(s) | sort(s) | those | these"""
# To "play a cat" is for the card to be a cat.
_PLAY_VERBS = """play~ | put~ down? | lay~ down? | place~ | pick~ | choose~ | use~ | do~ | go~ | come~ | get~
    take~ | require~ | say~ | stay~ | remain~ | look~ | make~ | try~"""


def add_sentences(table: PhraseTable) -> None:
    _add_hedges(table)
    _add_joints(table)
    _add_cases(table)
    _add_negations(table)
    _add_subjects(table)
    _add_verbs(table)
    _add_small_words(table)


def _add_hedges(table: PhraseTable) -> None:
    table.add(ASIDE, _ASIDES)
    table.add(
        ASIDE, "probs/prolly/defo/kinda/literally/surely | at same time | at once | some kind/sort/type of"
    )
    table.add(ASIDE, "i do not know | i? dunno | ,? but? i_am? not totally/100_%? sure but?")
    table.add("_OPENING", "yeah/yep/nah/yes_,/now/right_,/aha/wow | i have? got it | i bet you | surely")
    table.add("_CLOSING", "does/is/has/do/are not? it/he/she/they | or what | innit | yeah/yes | i mean")
    table.add(ASIDE, "bit of | on? either side | relatively | generally")
    table.add(
        "_OPENING", "it is? like in? uno/snap/solitaire | it_is? nothing to do with object/thing/picture"
    )
    table.add("_CLOSING", "no mixing | but? not mix/mixture")
    table.add("_ANY", "it? does not matter what/which | with any")
    table.add("_ANYTHING", "it? does not matter what they/it/numbers are/is")
    table.add("_IN_ANY_ORDER", ",? in? any order | ,? but/and? order does not matter")
    table.add("NEGATION", "in? any order except/but/but_not", "not")
    table.add("_AND_SO_IS", ",? and so is/are/do/does/can/must/has")
    table.add("_OR_BOTH", ", at least one of_them?")
    table.add(ASIDE, "all way | in general | for sure | of course | to be honest")
    table.add("_CLOSING", "you? can not mix them? | with? no exceptions")
    table.add("_OPENING", "would it be true that | what if it is")
    table.add("_OF_ANY", ",? of/in/with? any | ,? regardless of | ,? no matter what/which?")
    table.add("TOPIC", "gap/step/jump size(s) | everything about it")
    table.add("_TIES_ALLOWED", "( repeat(s)/ties/duplicates are? allowed/ok/okay/fine )")
    table.add("_IN", "in my")
    table.add("_BE", "is/are? capable of")
    table.add("_CYCLE", "cycle~/rotate~ through? | go~ in order/cycle | repeat~ in order")
    table.add("_ANY", "another")
    table.add("_OPENING", "it is only when/if")
    table.add("_OR_BOTH", ", either one? counts/works/is_fine")
    table.add("_CLOSING", "nothing in middle/between")
    table.add(ASIDE, "both times | regardless of spelling | right now")
    # A "when" is likelier to begin a case, if the text has a clause to follow from it.
    table.add("_OPENING", "when/whenever/where", cost=3.5)
    table.add("_CLOSING", "but? not mixed | for real | is/are true")
    table.add("TOPIC", "other variables/attributes/columns/facts")
    table.add(
        "_OPENING", "would i be right in saying that? | it is to do with spelling/letters | nth term is"
    )
    table.add("NEGATION", "outside of?", "not", 0.5)
    table.add(ASIDE, "real | kind/sort/type of | or so")
    table.add("_OPENING", "would you say that? | do you think")
    table.add("_CLOSING", "it? does not matter by? how much/far")
    table.add("_COUNTING", "counting | with | where")
    table.add("_AS", "as | counting/counted as")
    table.add("_RUNNING_FIRST", "back to back | consecutive")
    table.add(ASIDE, "i am? fairly/quite/almost sure/certain that?")
    table.add("_OPENING", "seems/looks like | numbers of form")
    table.add("_NO_MATTER", "irrelevant")
    table.add("_TIES_ALLOWED", ",? but/and? doubles are? allowed/ok/okay/fine")
    table.add(ASIDE, "from one card to next | in triple")
    table.add("_OPENING", "would i be right that")
    table.add("_CLOSING", "with? each/every card")
    table.add("FOLLOW", "go~/lead~ to", "before")
    table.add("_OPENING", _OPENINGS)
    table.add("_CLOSING", _CLOSINGS)
    table.add_signs("_PAUSE", ", . ; : ? !")
    table.add_signs("_DASH", "-")
    table.add("_LIKE", "like in? | such as | eg | for example/instance | as in | including | ex")
    table.add("_AND_SO_ON", "and/or | , and/or?")
    table.add_signs("_AND_SO_ON", "- /")
    table.add("EXAMPLE", "uno/snap/solitaire/crazy_eights/crazy_8s", "a game")
    table.add(
        "_NO_MATTER",
        """do/does not matter/count | is/are irrelevant/unimportant/random
        is/are not important/relevant | make(s) no difference | can/could/may be anything/whatever/any
        can be any number/color/size/amount""",
    )
    table.add("TOPIC", "rest | others | other ones/stuff/things/features | everything else")
    table.add("TOPIC", "size/amount of gap(s)/step(s)/jump(s) | how much/big | by how much | amount")
    table.add("_TIES_ALLOWED", ",? but/and/with? repeat(s)/ties/duplicates are? allowed/ok/okay/fine")
    table.add("_TIES_ALLOWED", ",? but/and it/they can repeat/be_same/stay_same/be_equal")
    table.add("_IS_LOW", "is/are? low/lowest")
    table.add("_ANY", "any | whatever | no matter what | regardless of | of/in any")
    table.add(
        "_ANYTHING",
        """anything/everything/whatever/anyone/everyone | anything/everything goes | all
        all/any of them | any""",
    )


def _add_joints(table: PhraseTable) -> None:
    joints = {
        "and": "and | & | as well as | along with",
        "or": "or | or else",
        "nor": "nor",
        "but": "but | yet | although | while | whereas",
        "except": """except for? | apart/aside from | other than | excluding | besides | but for
            except if/when | with exception of""",
    }
    for joint, patterns in joints.items():
        table.add("JOINT", patterns, joint)
        for pattern in patterns_in(patterns):
            table.add("JOINT", f", {pattern}", "nor" if joint == "nor" else f", {joint}")
            table.add("JOINT", f"./; {pattern}", "nor" if joint == "nor" else f", {joint}")
    table.add("JOINT", ",? rather than being? | ,? instead of", "but not")
    table.add("JOINT", "plus | + | , plus", "plus", 0.5)
    table.add("JOINT", "xor | ⊕", "xor")
    table.add("JOINT", "v", "∨", 0.5)
    table.add("JOINT", ",/; so/eg | ,? in other words | ,? which/that means | , aka/meaning", ", and", 0.5)
    table.add("JOINT", ",? or failing that", ", or")
    table.add("JOINT", ",? bar | ,? not counting/including | ,? leaving out | ,? minus", "except", 0.5)
    table.add("JOINT", ",? only", "but", 1.5)
    table.add("JOINT", "nand", "nand")
    table.add("_EXCEPT", ",? except/apart_from/but/but_not/other_than for?")
    table.add("_OR_NEITHER", ",? or neither")
    table.add("JOINT", "to | →", "to")
    for sign, joint in {
        ",": ",",
        "/": "or",
        "∧": "∧",
        "∨": "∨",
        ";": ";",
        ".": ";",
        "?": ";",
        "!": ";",
    }.items():
        table.add_signs("JOINT", sign, joint)
    table.add("_NOT_BOTH", ",? but/and? not/never by/of? both at_once/at_same_time/together?")
    table.add("_NOT_BOTH", "( but? not both ) | ,? but it? can not be/have both")
    table.add("_NOT_BOTH", ",? one but not other | ,? but only one of_them?")
    table.add("_OR_BOTH", ",? or both | ( or both )")
    table.add("_EITHER", "either")
    table.add("_NEITHER", "neither")
    table.add("_BOTH", "both")
    table.add("_AND", "and | & | to | -")
    table.add("_NEXT", ", | - | and")
    table.add("THEN", ", | - | and", ",")
    table.add("THEN", ",? and? then back/it_goes_back_to/back_to? | → | ,? followed by | and back to", "then")
    table.add(
        "_REPEAT",
        ",? and? then? it? repeat(s)/start(s)_over/start(s)_again/loop(s) | ,? in that order | pattern",
    )
    table.add(
        "_REPEAT", ",? and so on | ,? over and over | ,? repeating | in turn | ,? round and round | in cycle"
    )
    table.add_signs("_OPEN", "(")
    table.add_signs("_CLOSE", ")")
    table.add_signs("_COLON", ": =")


def _add_cases(table: PhraseTable) -> None:
    table.add("_IF", "if/when/whenever")
    table.add("_THEN", ",? then | , | : | →")
    table.add("_OTHERWISE", "otherwise/else | if not then? | if it is not then/,")
    table.add("_AFTER", "after | following | on top of | straight/right/directly after")
    table.add("_MEANS", "= | means | : | → | go~ with")
    table.add("LINK", ",? if/when/whenever", "if")
    table.add("LINK", ",? only if/when", "only if", -1.5)
    table.add(
        "LINK",
        ",? if ,? and only if ,? | iff | ↔ | exactly/precisely when/if | when and only when",
        "iff",
        -1.5,
    )
    table.add("LINK", ",? unless", "unless")
    table.add("LINK", ",? as/so long as | ,? provided/providing that?", "provided")
    table.add("LINK", ",? but only if/when", "provided", -3)
    table.add("_UNLESS", "unless")
    table.add("_FALSE_THAT", "it is not case/true that | it is false/untrue that | is it false that")
    table.add("LINK", "implies that? | →", "implies")
    table.add("_OR_IF", ",? or if/when")
    table.add("_IN_WHICH_CASE", ",/; then | ,? in which case | ,? and then")
    table.add("FOLLOW", "follow~ | come~/go~/played after/on_top_of", "after")
    table.add("FOLLOW", "followed by | be followed by", "before")


def _add_negations(table: PhraseTable) -> None:
    table.add("NEGATION", "not", "not")
    table.add("NEGATION", "never | not ever", "never")
    table.add("NEGATION", "is/are not going/supposed/meant/allowed/due/expected to", "not")
    table.add("NEGATION", "not to | not allowed to", "not", 0.5)
    table.add("_NOT", "not/never")
    table.add("_NO", "no | nothing | none of | not any | zero")
    table.add("_NOTHING", "nothing | none")
    table.add("_NON", "non")
    table.add("_SIGN_FOR_NOT", "¬")
    table.add("_WITHOUT", "is_spelled/spelled? without any? | missing | lack~")
    table.add("_ONLY", "only | nothing but | exclusively")
    table.add("QUANTIFIER", "all/every/each | each/every one | every single | all 3/three", m.ALL)
    table.add("QUANTIFIER", "some | any one? of", m.SOME)
    table.add("QUANTIFIER", "none/no/neither", m.NONE)
    table.add("QUANTIFIER", "not all/every", m.opposite(m.ALL))
    half = m.worked(m.GROUP_SIZE, "*", s.Constant(Fraction(1, 2)))
    table.add("QUANTIFIER", "most/mostly/majority", s.Compare(m.EACH, ">", half))
    all_but_one = s.Compare(m.EACH, "=", s.plus(m.GROUP_SIZE, -1))
    table.add("QUANTIFIER", "all but/except one/1", all_but_one, -2)
    table.add("QUANTIFIER", "both", m.ALL, 1)
    table.add("_ALL", "all/each/every")
    table.add("_ONE_OF", "one of")


def _add_subjects(table: PhraseTable) -> None:
    table.add(
        "_IT",
        """it/they/he/she/yours/this/these
        this/your/my/next/secret/new/current? card/thing/word/day/guy/person""",
    )
    table.add(
        "_IT",
        """next one? | this/your one | rule | it_is/their/his/her name/word | name/word | weather
        pattern/sequence""",
    )
    table.add("_THEY_ARE", "there/their/they/it")
    table.add("_YOU", "you/your/u/we/people/i")
    table.add("_ITS", "it is | its/their/your/his/her/this | card/cards")
    table.add("_OBJECT", "it/them/one")
    table.add(
        "_THERE_IS", "there is/are/exist(s) | is/are there | there must/should/has_to/have_to/needs_to be"
    )
    table.add("_THAT", "that/which/who/what")
    table.add("_WHERE", "where/when/whose | in which | such that")
    table.add("VALUE", _THINGS, Description(m.ANYTHING, "head"))
    table.add("VALUE", "ones | one of ones/those", Description(m.ANYTHING, "head"))
    table.add("VALUE", "one", Description(m.ANYTHING, "one"))
    others = (
        "rest | others | all? other ones/card(s)/color(s)/thing(s)/number(s) | any/every other one/card/color"
    )
    table.add("VALUE", f"{others} | everything/anything else", Description(m.OTHERS, "plural"))
    table.add(
        "VALUE",
        """fit~/work~/count~/pass~/win~/belong~ in? | go~/get~ in/through | go~ on line/board/table
        fit~/follow~ rule""",
        Description(m.FITS, "verb"),
    )
    table.add("VALUE", "allowed/accepted/ok/okay/fine/good/valid/correct/permitted in?", Description(m.FITS))
    table.add("VALUE", "is/are in | qualify~ | is/are/get(s) yes", Description(m.FITS, "verb"))
    table.add(
        "VALUE",
        "banned/rejected/wrong/forbidden/bad/invalid/excluded | no good",
        Description(m.opposite(m.FITS)),
    )
    table.add("VALUE", "can go | can be played/used/picked", Description(m.FITS, "verb"))
    table.add("VALUE", "can not go | can not be played/used/picked", Description(m.opposite(m.FITS), "verb"))
    table.add("TITLE", "no card(s)/thing(s) fit(s) | nothing fits/works", Description(m.NOTHING, "clause"))
    table.add("VALUE", "fail~ | is/are out | is/are/get(s) no", Description(m.opposite(m.FITS), "verb"))


def _add_verbs(table: PhraseTable) -> None:
    table.add("_BE", "is/are/be/was/were/am/= | count(s) as")
    table.add(
        "_HAVE",
        """has/have/had got? | is? got | contain~/include~/need~/use~/show~/share~
        is? spelled/spelt with | come~ with | play~/put~""",
    )
    table.add("_CONTAINING", "containing/having/using/showing")
    table.add("_GOT", "only? got")
    table.add("_WITH", "with")
    table.add(
        "_IN_IT",
        "in/on it/them/him/her? | in it_is/their? name(s)/word(s)/spelling/picture | on card",
    )
    table.add("_IN_IT", "in number/sequence")
    table.add("_MODAL", "must/should/will/would/can/could/might/may/do/does/did/shall")
    table.add("_MODAL", "will/would/does/do? has/have/need/needs/ought/seem/seems to | has/have/is? got to")
    table.add("_MODAL", "is/are going/supposed/meant/allowed/due/expected/about to | can/could also")
    table.add("_MODAL", "is/are able to")
    table.add("_MODAL", "says it will | says it is going to")
    table.add("_PLAY", _PLAY_VERBS)
    table.add("_LIKES", "like(s)/want(s)/love(s)/accept(s)/allow(s)/let(s)_in | is looking for")


def _add_small_words(table: PhraseTable) -> None:
    table.add("_OF", "of | out of")
    # A bare "of" can't lead to statements, or "two of the numbers are even and…" would count statements.
    of_these = """out? of : | out? of these/following :? | of these/following is/are? true :?
        of these/following hold(s) :?"""
    table.add("_OF_THE_FOLLOWING", of_these)
    table.add("_OF_THESE", f"out? of | {of_these}")
    table.add("_OF_THEM", "of them/it/those")
    table.add("_OF_AGAIN", "of/by/than")
    table.add("_IN", "in | on")
    table.add("_FROM", "from")
    table.add("_TO", "to/until/till/through/thru/- | up to")
    table.add("_THAN", "than/then")
    table.add("_BY", "by/in | in steps/jumps of | by adding/subtracting")
    table.add("_LONG", "long | in length")
    table.add("_CALLED", "called/named")
    table.add(
        "_FOUND_AT",
        """live~/belong~/go~/grow~/come~/found/kept/used/seen/grown? in/on/at/from/inside
        find~/see~/keep~/use~/get~ it/them/one? in/on/at/from""",
    )
    table.add("_MADE_OF", "made mostly? of/from/with/out_of/out_from")
    table.add(
        "_USED_BY",
        "you/u/we/people/i can/could/would/have_to/need_to? | can/do/could/would you/u/we/people | for/to",
    )
    table.add("_NOT_USED_BY", "you/u/we/people/i can/could/would/do/should not")
