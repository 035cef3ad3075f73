import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from annotator.errors import FileError
from annotator.workflow.team import packets, returning
from annotator.workflow.team.packets import HandOut
from tests import toy

PEOPLE = ["first", "second", "third"]


@pytest.fixture
def lead(review_of, tmp_path):
    """Every `que` and `se` has a tag that the vote doubts."""
    for name, seed in (("a", 1), ("b", 2)):
        text = toy.conllu(20, seed).replace("\tSCONJ\t", "\tINTJ\t").replace("\tPRON\t", "\tINTJ\t")
        toy.write(
            tmp_path / "corpus" / f"{name}.conllu",
            text.replace("# text", "# gloss = secret\n# text"),
        )
    return review_of(tmp_path / "corpus", vote=True)


@pytest.fixture
def hand_out(lead, tmp_path, monitor):
    def write(people=PEOPLE, **options):
        return list(
            packets.hand_out(
                lead.project.path, HandOut(people, tmp_path / "packets", **options), monitor
            )
        )

    return write


def ids(review):
    return [item.word_id for item in review.items]


def words(review):
    return list(review.project.words.by_id(ids(review)).values())


def test_every_word_is_handed_out_and_the_overlap_twice(lead, hand_out, review_of):
    counts = Counter(word.uid for path in hand_out(overlap=0.25) for word in words(review_of(path)))
    assert set(counts) == {word.uid for word in words(lead)}
    assert Counter(counts.values())[2] == round(len(counts) / 4) and max(counts.values()) == 2


@pytest.mark.parametrize(("by_word", "unit"), [(True, "key"), (False, "document_id")])
def test_a_split_keeps_words_or_files_together(lead, hand_out, review_of, by_word, unit):
    shares = [words(review_of(path)) for path in hand_out(PEOPLE[:2], overlap=0, by_word=by_word)]
    assert min(len({getattr(word, unit) for word in share}) for share in shares) == 1


def test_a_blind_packet_gives_nothing_away(hand_out, review_of):
    path = hand_out(blind=True)[0]
    assert not any(
        leak in path.read_bytes()
        for leak in (b"nsubj", b"Gender", b"secret", b"markov", b"\tINTJ", b"corpus")
    )
    packet = review_of(path)
    words = packet.project.words.by_id(range(10_000)).values()
    assert {(w.tag, w.upos.vote_value, w.upos.risk, w.lemma, w.upos.pair) for w in words} == {
        (None, None, None, "_", None)
    }
    assert packet.items and packet.reviewer == "first"


def test_merging_keeps_authors_and_times_and_is_repeatable(
    lead, hand_out, review_of, tmp_path, monitor
):
    path = hand_out(blind=True)[0]
    packet = review_of(path)
    uids = [packet.project.words.get(word).uid for word in ids(packet)[:2]]
    kept, undone = map(lead.project.words.ids_by_uid(uids).get, uids)
    packet.choose("INTJ")
    packet.choose("X")
    earlier = shutil.copy(path, tmp_path / "earlier")
    returning.merge(lead.project.path, [path], monitor)
    packet.undo()
    merged, _ = returning.merge(lead.project.path, [path, path, earlier], monitor)
    assert merged[:3] == [
        "first: 1 new decision",
        "first: 0 new decisions",
        "first: 0 new decisions",
    ]
    logs = (
        [(d.at, d.reviewer, d.origin) for d in r.project.log.between(1, 99)] for r in (lead, packet)
    )
    assert next(logs) == next(logs)
    assert [lead.project.words.get(word).upos.state for word in (kept, undone)] == [
        "confirmed",
        "unseen",
    ]


def test_a_foreign_or_altered_packet_is_refused(lead, hand_out, review_of, tmp_path, monitor):
    path = hand_out()[0]
    review_of(path).choose("X")
    other = review_of(toy.write(tmp_path / "other" / "c.conllu", toy.conllu(3, seed=8)))
    assert "another project" in returning.merge(other.project.path, [path], monitor)[1][0]
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "DROP TRIGGER decisions_no_update; UPDATE decisions SET new = 'X' || char(9)"
        )
    assert "damaged" in returning.merge(lead.project.path, [path], monitor)[1][0]
    assert lead.project.log.count() == other.project.log.count() == 0


def test_a_packet_is_never_written_over(hand_out):
    hand_out()
    with pytest.raises(FileError, match="someone's work"):
        hand_out()


def test_the_commands(lead, veredito, review_of, tmp_path):
    folder = tmp_path / "out"
    veredito("hand-out", lead.project.path, "-o", folder, "--to", "one,two", "--overlap", "100")
    for path, tags in zip(sorted(folder.iterdir()), ("X X SYM SYM", "X SYM SYM SYM"), strict=True):
        packet = review_of(path)
        for tag in tags.split():
            packet.choose(tag)
    assert (
        "1 conflict to adjudicate" in veredito("merge", lead.project.path, *folder.iterdir()).stdout
    )
    printed = veredito("agreement", lead.project.path).stdout
    assert "alpha: 0.533" in printed and printed.split("one and two")[1].split()[:3] == [
        "4",
        "75.00",
        "0.500",
    ]
    assert (
        "1 open conflict" in veredito("export", lead.project.path, "-o", tmp_path / "done").stdout
    )
