from PySide6.QtWidgets import QLineEdit

from tests import toy

LETTERS = {"PRON": "r", "SCONJ": "s", "ADV": "b", "X": "x"}


def test_a_lead_and_three_annotators_from_hand_out_to_export(launch, tmp_path):
    texts = [f"a/DET casa/NOUN disse/VERB que/DET n{n}/NOUN viu/VERB ./PUNCT" for n in range(7)]
    source = toy.write(tmp_path / "corpus" / "a.conllu", toy.plain(*texts))
    lead = launch()
    lead.open(source, vote=True)
    lead.window.tabs.queue.text.setText("que")
    lead.window.tabs.queue.text.returnPressed.emit()
    lead.do("hand-out")
    [dialog] = lead.dialogs()
    dialog.names.setText("one, two, three")
    dialog.overlap.setValue(100)
    dialog.readers.setValue(3)
    dialog.blind.setChecked(True)
    lead.click("Write packets")

    # By sentence: agreed, ruled, left open, flagged, edited outside, removed, retokenized.
    script = {
        "one": ["SCONJ", "SCONJ", "PRON", "SCONJ", "SCONJ", "SCONJ", "PRON"],
        "two": ["SCONJ", "PRON", "ADV", "flag", "SCONJ", "SCONJ", "PRON"],
        "three": ["SCONJ", "SCONJ", "ADV", "SCONJ", "SCONJ", "SCONJ", "PRON"],
    }
    packets = {name: source.parent / "packets" / f"{name}.veredito-packet" for name in script}
    for name, choices in script.items():
        annotator = launch()
        annotator.open(packets[name])
        assert not annotator.window.menus.actions["preannotate"].isEnabled()
        for choice in choices:
            if choice == "flag":
                annotator.press("f")
                annotator.dialogs()[0].findChild(QLineEdit).setText("a cleft?")
                annotator.click("Flag")
            else:
                annotator.press("t", LETTERS[choice])
        assert "back to be merged" in annotator.notices()
        annotator.window.close()

    lead.do("merge", picks=packets["one"])
    texts[4] = texts[4].replace("que/DET", "que/INTJ")
    texts[6] = texts[6].replace("casa/", "ca/NOUN sa/")
    edited = toy.plain("uma/DET frase/NOUN nova/ADJ", texts[6], *texts[:5])
    toy.write(source, edited)
    for name in ("two", "three", "one"):
        lead.do("merge", picks=packets[name])
    assert "reloaded: a.conllu" in lead.notices() and len(lead.window.tabs.unplaced.word_ids) == 1

    lead.do("agreement")
    assert lead.dialogs()[0].heading.text().startswith("7 words decided by two or more")
    lead.click("Close")
    lead.do("adjudicate")
    waiting = {
        lead.review.project.words.get(item.word_id).number - 3: item for item in lead.review.items
    }
    assert {n: item.state for n, item in waiting.items()} == {
        1: "conflict",
        2: "conflict",
        3: "flagged",
        4: "flagged",
    }
    for sentence, shown, tag in (
        (1, "two: correct PRON", "SCONJ"),
        (3, "two: flag — a cleft?", "X"),
    ):
        lead.window.tabs.queue.list.picked.emit(waiting[sentence].word_id)
        assert shown in lead.window.verdict.notes.text()
        lead.press("t", LETTERS[tag])

    out = tmp_path / "out.conllu"
    lead.do("export", picks=out)
    assert "1 open conflict" in lead.dialogs()[0].text.text()
    tags = [
        tag for form, tag in zip(toy.cells(out, 1), toy.cells(out), strict=True) if form == "que"
    ]
    assert tags == ["PRON", "SCONJ", "SCONJ", "DET", "X", "INTJ"]
    assert toy.without_tags(out.read_bytes()) == toy.without_tags(edited.encode())
