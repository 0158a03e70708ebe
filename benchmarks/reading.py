"""This measures the figures in docs/benchmarks.md: python benchmarks/reading.py [PHRASINGS.tsv]

It reads each of the model-written phrasings, checks the readings against their meanings, and times them
beside the rule language's own reader. It then times the longest and most tangled texts that are allowed.
It fails if a target is missed.
"""

import csv
import sys
import time
from collections import Counter
from functools import cache
from pathlib import Path
from statistics import median, quantiles

import ikyd
from ikyd.english.reading.reader import MOST_WORDS
from ikyd.inference.induction.twins import mean_the_same
from ikyd.rules.binding import read_formula
from ikyd.rules.human_language import language

LEAST_UNDERSTOOD = 0.9
MOST_MS, MOST_MS_FOR_THE_LONGEST = 30, 300
TANGLES = [
    ("characters", "pink or cat and 3 or"),
    ("characters", "not pink"),
    ("characters", "pink cats that are odd or"),
    ("characters", "same color as the last card or a different number and"),
    ("characters", "pnik or bleu or gren or piza and"),
    ("characters", "it is pink and it is odd, or it is blue and the number is more than 3, or"),
    ("numbers", "1 2 3 or 4 and over 5,"),
    ("things", "has legs or lives in water and starts with b or"),
    ("triples", "all even and going up in twos or"),
    ("triples", "first plus second times third minus"),
    ("triples", "1 +"),
]
load_deck = cache(ikyd.load_deck)


def timed(call, *arguments):
    start = time.perf_counter()
    result = call(*arguments)
    return result, 1000 * (time.perf_counter() - start)


def verdict(readings, meanings):
    if not readings:
        return "refused" if meanings else "rightly refused"
    are_right = [any(mean_the_same(reading, meaning) for meaning in meanings) for reading in readings]
    if not any(are_right):
        return "misread"
    return "read at once" if len(readings) == 1 else "among the choices"


def longest(words):
    """Returns the words repeated for as long as a text may be, without a joint at the end."""
    repeated = (words.replace(",", " ,").split() * MOST_WORDS)[:MOST_WORDS]
    while repeated[-1] in ("or", "and", ",", "not", "+", "minus", "plus", "times", "are", "that"):
        repeated.pop()
    return " ".join(repeated)


def main(path):
    with path.open(encoding="utf-8") as file:
        rows = [*csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")]
    _none, first_ms = timed(load_deck("shapes").readings, "not at all red")
    for name in {row["deck"] for row in rows}:
        load_deck(name).readings("the vocabulary is built once")
    verdicts = Counter()
    times, formal_times = [], []
    for row in rows:
        deck = load_deck(row["deck"])
        texts = [text for text in row["meanings"].split(" | ") if text.strip()]
        readings, ms = timed(deck.readings, row["typed"])
        times.append(ms)
        formal_times += [timed(read_formula, text, deck)[1] for text in texts[:1]]
        found = verdict(readings, [*map(deck.rule, texts)])
        verdicts[found] += 1
        if found in ("misread", "refused"):
            print(f"{found}: {row['deck']}: {row['typed']} {[rule.text for rule in readings] or ''}")
    understood = verdicts["read at once"] + verdicts["among the choices"]
    share = understood / sum(bool(row["meanings"].strip()) for row in rows)
    print(f"\n{dict(verdicts)}\nUnderstood: {share:.1%} of those that have a meaning")

    p95 = quantiles(times, n=20)[-1]
    ratio = median(times) / median(formal_times)
    print(
        f"A reading: median {median(times):.1f} ms ({ratio:.0f} times the rule language's), p95 {p95:.1f} ms"
    )
    print(f"The first reading, which loads the grammar: {first_ms:.0f} ms")
    texts = [(longest(words), load_deck(name)) for name, words in TANGLES]
    slowest = max(timed(language().understood, *pair)[1] for pair in texts)
    slowest_refusal = max(timed(language().unread, *pair)[1] for pair in texts)
    print(f"The longest texts: {slowest:.0f} ms at worst, and {slowest_refusal:.0f} ms to explain a refusal")
    is_quick = p95 <= MOST_MS and max(slowest, slowest_refusal) <= MOST_MS_FOR_THE_LONGEST
    return is_quick and share >= LEAST_UNDERSTOOD and not verdicts["misread"]


if __name__ == "__main__":
    given = sys.argv[1:] or [Path(__file__).with_name("phrasings.tsv")]
    sys.exit(0 if main(Path(given[0])) else "A target was missed.")
