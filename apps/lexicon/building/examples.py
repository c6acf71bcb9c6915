"""Each word's easiest sentences: those whose other words a learner will know soonest."""

from collections import defaultdict
from collections.abc import Callable

from ..limits import MAX_EXAMPLES, MAX_SENTENCES
from .counting import Counts
from .senses import Senses
from .staging import RECORDS_PER_REPORT, Staging

GOOD_LENGTHS = range(3, 13)
POOR = 10_000_000
"""More than any rank."""
ENOUGH = 12
"""A word with this many sentences that show its meaning lists no others."""


def difficulty(
    *, hardest_other_rank: int, length: int, is_translated: bool, shows_meaning: bool
) -> int:
    """Where the translation lacks the word's meanings, it may be another word that looks alike."""
    faults = (length not in GOOD_LENGTHS) + 2 * (not shows_meaning) + 4 * (not is_translated)
    return hardest_other_rank + POOR * faults


def easiest_sentences(
    staging: Staging, counts: Counts, senses: Senses, report: Callable[[float], object]
) -> dict[str, list[int]]:
    """Their numbers, by lemma. A rare name makes a sentence as odd as a rare word does."""
    ranks = {lemma: rank for rank, (lemma, _) in enumerate(counts.uses.most_common(), start=1)}
    # A difficulty and a number in one integer take a third of the memory of a pair.
    base, total = MAX_SENTENCES + 1, staging.count("SELECT 1 FROM split")
    found: defaultdict[str, list[int]] = defaultdict(list)
    for number, text, split, translation in staging.db.execute("""
        SELECT number, text, lemmas,
            (SELECT group_concat(text, ' ') FROM translation WHERE sentence = number)
        FROM split JOIN sentence USING (number)
    """):
        lemmas = split.split()
        ranked = {lemma: ranks[lemma] for lemma in lemmas if lemma in ranks}
        confirmed = senses.observe(number, text, ranked, translation)
        hardest, second, *_ = [*sorted(ranked.values(), reverse=True), 0, 0]
        for lemma, rank in ranked.items():
            score = difficulty(
                hardest_other_rank=second if rank == hardest else hardest,
                length=len(lemmas),
                is_translated=bool(translation),
                shows_meaning=lemma in confirmed,
            )
            found[lemma].append(score * base + number)
            if len(found[lemma]) == 2 * MAX_EXAMPLES:
                found[lemma] = sorted(found[lemma])[:MAX_EXAMPLES]
        if number % RECORDS_PER_REPORT == 0:
            report(number / total)
    for lemma, scored in found.items():
        sure = [each for each in scored if each < 2 * POOR * base]
        if senses.unlisted(lemma):  # Then the dictionary's meanings are the unusual ones.
            sure = [each for each in scored if each >= 2 * POOR * base]
        best = sorted(sure if len(sure) >= ENOUGH else scored)[:MAX_EXAMPLES]
        scored[:] = [each % base for each in best]
    return dict(found)
