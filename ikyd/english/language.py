"""This module gathers the package's functions into the one object that the rest of ikyd sees."""

from ikyd.english import headings, labels, pointing, prose, puzzles, reasons, sentences
from ikyd.english.grids import sentences as grid_sentences
from ikyd.english.logic import clauses, letters, likeness, passages, wording
from ikyd.english.logic import reading as term_reading
from ikyd.english.reading import reader
from ikyd.rules.grids.drafts import PuzzleDraft, PuzzleParts


class English:
    """English is a `Language`, and that protocol says what each of these does."""

    sentence = staticmethod(sentences.sentence)
    label = staticmethod(labels.label)
    question = staticmethod(sentences.question)
    puzzle_clue = staticmethod(puzzles.puzzle_clue)
    formula_sentence = staticmethod(letters.formula_sentence)

    grid_sentence = staticmethod(grid_sentences.grid_sentence)
    grid_clause = staticmethod(grid_sentences.grid_clause)
    grid_fact = staticmethod(grid_sentences.grid_fact)
    grid_facts = staticmethod(grid_sentences.grid_facts)
    grid_holder = staticmethod(grid_sentences.grid_holder)
    grid_item = staticmethod(grid_sentences.grid_item)
    grid_rows = staticmethod(grid_sentences.grid_rows)
    grid_not_at_an_end = staticmethod(grid_sentences.grid_not_at_an_end)

    why_it_says = staticmethod(reasons.why_it_says)
    against_clue = staticmethod(reasons.against_clue)
    deciding_facts = staticmethod(reasons.deciding_facts)

    prepare_to_read = staticmethod(reader.prepare_to_read)
    understood = staticmethod(reader.understood)
    unread = staticmethod(reader.unread)
    point_the_same_way = staticmethod(reader.point_the_same_way)

    @staticmethod
    def puzzle_drafts(text: str | PuzzleParts) -> tuple[PuzzleDraft, ...]:
        # The reader's tables take a while to load, and only a pasted puzzle needs them.
        from ikyd.english.grids.reading.puzzles import puzzle_drafts

        return puzzle_drafts(text)

    argument_sentences = staticmethod(passages.argument_sentences)
    lettered = staticmethod(clauses.lettered)
    evident_categorical = staticmethod(term_reading.evident_categorical)
    categoricals = staticmethod(term_reading.categoricals)
    likenesses = staticmethod(likeness.likenesses)
    people_doubt = staticmethod(likeness.people_doubt)
    denied_text = staticmethod(term_reading.denied_text)
    without_therefore = staticmethod(passages.without_therefore)
    phrase_likeness = staticmethod(likeness.phrase_likeness)
    unrelated_remark = staticmethod(likeness.unrelated_remark)
    kind_words = staticmethod(wording.kind_words)
    term_clause = staticmethod(wording.term_clause)
    there_is = staticmethod(wording.there_is)

    wording_of = staticmethod(headings.wording_of)
    world_wording = staticmethod(headings.world_wording)
    is_clumsy = staticmethod(headings.is_clumsy)
    card_nouns = staticmethod(headings.card_nouns)
    counted_noun = staticmethod(headings.counted_noun)

    quotation = prose.QUOTATION
    is_a_question = staticmethod(prose.is_a_question)
    asks = staticmethod(prose.asks)
    points_within_a_problem = staticmethod(pointing.points_within_a_problem)
    points_at_a_problem = staticmethod(pointing.points_at_a_problem)
    claims_in = staticmethod(prose.claims_in)
