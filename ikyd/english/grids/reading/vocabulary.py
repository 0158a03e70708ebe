"""This module lists the small words that give a clue its shape. Any other word is taken for its theme's."""

from ikyd.english.grids.reading.tokens import words

ARTICLES = words("a an the")
POSSESSIVES = words("his her its their whose 's")
DETERMINERS = ARTICLES | POSSESSIVES | words("this that these those any each every both")
PRONOUNS = words("he she it they")
RELATIVES = words("who that which whose whom whoever whichever where")
PREPOSITIONS = words("in on at with of for from by to as into during under over near inside")
COPULAS = words("is are was were be been being am")
AUXILIARIES = COPULAS | words("has have had do does did will would can could shall should must may might")
COMMON_VERBS = AUXILIARIES | words(
    """owns own likes like loves love plays play wears wear wore lives live sits sit sat stands stand stood
    drinks drink drank eats eat ate keeps keep kept got gets get goes go went comes come came belongs belong
    won wins took takes chose chooses made makes drives drove left bought buys brought ran runs paid pays
    prefers enjoys began sold saw"""
)
DISLIKES = words(
    """dislikes dislike disliked hates hate hated avoids avoid avoided detests detested loathes loathed
    despises despised refuses refused"""
)
NEGATIONS = DISLIKES | words("not never no nobody noone without except")
JOINTS = words("and or nor but either neither while whereas although though yet however")
FUNCTION_WORDS = (
    DETERMINERS | PRONOUNS | RELATIVES | PREPOSITIONS | AUXILIARIES | JOINTS | words("not no than other i")
)
TITLES = words(
    "mr mrs ms miss mx dr doctor prof professor sir lady lord capt captain officer sgt st jr sr aunt uncle"
)
# A stop after one of these doesn't end a sentence.
ABBREVIATIONS = words("mr mrs ms mx dr prof capt sgt lt col gen rev sen gov st mt mount jr sr vs ave rd dept")

# A reading that doesn't account for one of these may have missed the clue's point.
ALARMS = words(
    """unless if only twice thrice maybe perhaps probably possibly might may whether false untrue lying sum
    combined together odd even opposite instead rather else rhymes vowel consonant letter letters initial
    initials alphabet alphabetical alphabetically difference somewhat sometime somewhere than non nothing
    apart immediately directly respectively almost nearly approximately roughly diagonally failed fails
    unable unlike wishes neighbor neighbour neighbors neighbours adjacent wrong incorrect
    denies lied otherwise because"""
)
# These may mean that two items go together, or that they don't.
AVERSIONS = words(
    """allergic afraid scared frightened terrified fears feared skips skipped shuns shunned rejects rejected
    declines declined lacks lacked quit banned forbidden scares frightens terrifies disgusts sneeze sneezes
    tired unhappy hardly rarely seldom too chased chases barks"""
)
GENDERS = {
    **dict.fromkeys(words("girl girls woman women lady ladies female she her"), "female"),
    **dict.fromkeys(words("boy boys man men gentleman male he his"), "male"),
}
PEOPLE = words("person child kid girl boy man woman lady student pupil owner friend")
RELATIONS = words(
    """sister brother cousin friend twin wife husband mother father mom mum dad aunt uncle roommate classmate
    son daughter niece nephew grandmother grandfather boss teammate colleague enemy"""
)
OF_A_ROW = words("beside adjacent neighbor neighbors neighbour neighbours leftmost rightmost")
# An amount in one of these counts items along an order, whatever numbers they have.
STEPS = words(
    """place places spot spots position positions step steps door doors house houses seat seats slot slots
    space spaces size sizes rank ranks"""
)
