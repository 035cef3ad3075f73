"""A corpus's own conventions: where its tags differ from the engines' in a systematic way."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.store.database import now
from annotator.store.project import Project
from annotator.store.records import Change, Layer
from annotator.store.repositories.conventions import Answer, Convention, Use
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.review.choices import Chooser
from resources.text import tr

MIN_WORDS = 5  # that follow a pattern, before it is asked about
_MIN_SHARE = 0.6  # of a word's uses, for the word to follow it
_MIN_REPEATED = 1 / 3  # of a pattern's uses, that must be of words which follow it repeatedly
_ONE_WAY = 3  # times as many disagreements between two tags in one direction as in the other
_MIN_ONE_WAY = 10
_CONTEXT_GAIN = 1.5  # by which a next tag must multiply the uses explained, to be part of it
_FOLLOWS = 0.999  # the probability of a convention's tag, where the file has it
_BREAKS = 0.9  # and elsewhere
_KEYS_PER_READ = 50
_MAX_NAMED = 6
_WORDS_PER_TRANSACTION = 2_000


class Pattern(NamedTuple):
    convention: Convention
    word_ids: list[int]  # that follow it, and are undecided
    exceptions: list[int]  # the undecided words to which it applies, and whose file differs

    def __str__(self) -> str:
        convention = self.convention
        words = ", ".join(convention.words[:_MAX_NAMED])
        words += "…" * (len(convention.words) > _MAX_NAMED)
        if convention.before:
            words = tr("{words}, mostly before {tag}", words=words, tag=convention.before)
        return tr(
            "{value} where the engines say {vote}: {words}",
            value=convention.value,
            vote=convention.vote,
            words=words,
        )


def find(path: Path, documents: Sequence[int], monitor: Monitor) -> list[Pattern]:
    """Return the patterns that await an answer, the largest first, and then the answered ones."""
    with access.connect(path) as project:
        report = monitor.stage(tr("Looking for conventions"))
        keys = project.conventions.disputed_keys(documents)
        uses: Counter[Use] = Counter()
        for start in range(0, len(keys), _KEYS_PER_READ):
            report(start / len(keys))
            uses += project.conventions.count_uses(keys[start : start + _KEYS_PER_READ], documents)
        answered = [c for c in project.conventions.all().values() if c.answer != Answer.OPEN]
        unanswered = Counter({u: n for u, n in uses.items() if not _is_answered(u, answered)})
        found = [_with_words(project, c, documents) for c in systematic(unanswered)]
        found.sort(key=lambda pattern: -len(pattern.word_ids))
        others = (_with_words(project, convention, documents) for convention in answered)
        return found + [p for p in others if p.word_ids or p.convention.answer == Answer.KEPT]


def systematic(uses: Mapping[Use, int]) -> Iterator[Convention]:
    """Yield the pairs of tags on which the file and the engines differ systematically.

    Either some words mostly have the one tag where the engines give the other, or the
    disagreements nearly all go one way.
    """
    totals: Counter[tuple[str, str, str]] = Counter()
    differing: defaultdict[tuple[str, str], defaultdict[str, Counter[str]]]
    differing = defaultdict(lambda: defaultdict(Counter))
    for use, count in uses.items():
        for before in {"", use.before}:
            totals[use.key, use.vote, before] += count
            if use.file_value and use.file_value != use.vote:
                differing[use.vote, use.file_value][before][use.key] += count
    for (vote, value), by_context in differing.items():
        reverse = differing[value, vote][""].total() if (value, vote) in differing else 0
        is_one_way = by_context[""].total() >= max(_MIN_ONE_WAY, _ONE_WAY * reverse)
        occasional = [key for key, _ in by_context[""].most_common()] if is_one_way else []
        followers = {
            before: Counter(
                {k: n for k, n in counts.items() if n >= _MIN_SHARE * totals[k, vote, before]}
            )
            for before, counts in by_context.items()
        }
        before = max(followers, key=lambda b: followers[b].total() / (_CONTEXT_GAIN if b else 1))
        counts = followers[before]
        repeated = sum(count for count in counts.values() if count > 1)
        if counts.total() >= MIN_WORDS and repeated >= _MIN_REPEATED * counts.total():
            yield Convention(vote, value, before, [k for k, _ in counts.most_common()], occasional)
        elif occasional:
            yield Convention(vote, value, "", [], occasional)


def answer(
    path: Path, convention: Convention, given: Answer, reviewer: str, monitor: Monitor
) -> None:
    """Run `record` as a job."""
    with access.connect(path) as project:
        record(project, convention, given, reviewer, monitor)


def record(
    project: Project, convention: Convention, given: Answer, reviewer: str, monitor: Monitor
) -> None:
    """Keep a convention, withdraw it, or note that its words are reviewed one by one."""
    earlier = project.conventions.all().get(convention.name)
    if earlier and earlier.answer == Answer.KEPT:
        if given == Answer.REVIEWED:
            return  # these are further words, and the kept ones stay kept
        convention = convention._replace(
            keys=list(dict.fromkeys([*earlier.keys, *convention.keys])),
            occasional=list(dict.fromkeys([*earlier.occasional, *convention.occasional])),
        )
    project.conventions.save(convention._replace(answer=given, reviewer=reviewer, at=now()))
    apply(project, monitor)


def changing_all(
    project: Project, chooser: Chooser, pattern: Pattern, reviewer: str
) -> list[Change]:
    """Return the decisions that give the engines' tag to a pattern's words, if still undecided."""
    words = project.words.by_id(pattern.word_ids).values()
    tag = pattern.convention.vote
    return chooser.changes([(w, Layer.UPOS, tag) for w in words if not w.upos.verdict], reviewer)


def apply(project: Project, monitor: Monitor) -> None:
    """Amend the votes that kept conventions apply to, and restore those of withdrawn ones."""
    stored = project.conventions.all()
    kept = [convention for convention in stored.values() if convention.answer == Answer.KEPT]
    keys = sorted({key for convention in stored.values() for key in convention.words})
    by_key: defaultdict[str, list[Convention]] = defaultdict(list)
    for convention in sorted(kept, key=lambda convention: not convention.before):
        for key in convention.words:
            by_key[key].append(convention)
    for start in range(0, len(keys), _KEYS_PER_READ):
        monitor.progress(tr("Applying conventions"), start / len(keys))
        changed = []
        for word, was, use in project.conventions.uses(keys[start : start + _KEYS_PER_READ]):
            applying = [c for c in by_key[use.key] if c.covers(use)]
            followed = [c for c in applying if c.value == use.file_value]
            now_under = next(iter(followed or applying), None)
            if was or now_under:
                changed.append((word, now_under))
        for first in range(0, len(changed), _WORDS_PER_TRANSACTION):
            _amend(project, dict(changed[first : first + _WORDS_PER_TRANSACTION]))


def _amend(project: Project, under: Mapping[int, Convention | None]) -> None:
    with project.cells.editing(Layer.UPOS, under) as cells:
        for word, cell in cells.items():
            if original := cell.original_vote:
                if convention := under[word]:
                    share = _FOLLOWS if cell.file_value == convention.value else _BREAKS
                    rest = {tag: p * (1 - share) for tag, p in original.probabilities.items()}
                    rest.pop(convention.value, None)
                    vote = original._replace(
                        value=convention.value, probabilities={convention.value: share} | rest
                    )
                    cell.file_odds = None  # the convention is the file's evidence
                    cell.set_vote(vote, original)
                else:
                    cell.set_vote(original)
                cell.convention = convention.name if convention else None


def _is_answered(use: Use, answered: Sequence[Convention]) -> bool:
    return any(c.value == use.file_value and c.covers(use) for c in answered)


def _with_words(project: Project, convention: Convention, documents: Collection[int]) -> Pattern:
    is_kept = convention.answer == Answer.KEPT
    uses = project.conventions.uses(convention.words)
    ids = [w for w, under, use in uses if convention.covers(use) and (is_kept or not under)]
    wanted = set(documents)
    cells = (cell for cell in project.cells.of_words(ids) if cell.layer == Layer.UPOS)
    left = [c for c in cells if c.document_id in wanted and c.kept_file_value and not c.verdict]
    following = [cell.word_id for cell in left if cell.file_value == convention.value]
    return Pattern(
        convention, following, [c.word_id for c in left if c.file_value != convention.value]
    )
