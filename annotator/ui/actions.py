"""The one table of menus, actions and shortcuts."""

# A row of the table is a line, however long.
# ruff: noqa: E501

from functools import partial
from typing import TYPE_CHECKING

from annotator.store.records import Layer
from annotator.ui.formatting import LAYER_TITLES
from annotator.ui.menus import Entry, Scope
from annotator.ui.panels.verdict import MAX_KEYS
from annotator.workflow import packs
from annotator.workflow.review.revising import Reviser
from resources.text import tr

if TYPE_CHECKING:
    from annotator.ui.window import MainWindow


# fmt: off
def table(window: "MainWindow") -> dict[str, list[Entry | None]]:
    """Return the entries of each menu. None is a separator."""
    files = window.files
    engines = window.engines
    reviewing = window.reviewing
    tabs = window.tabs
    always = Scope.ALWAYS
    lead = Scope.LEAD
    sentence = Scope.SENTENCE
    decision = Scope.DECISION
    session = window.session
    view = window.view
    editing = reviewing.editing
    revision = Scope.REVISION
    return {
        tr("&File"): [
            Entry("open", tr("&Open files…"), lambda: files.open(files.pick_files()), "Ctrl+O", always),
            Entry("open-folder", tr("Open &folder…"), lambda: files.open(files.pick_folder()), "Ctrl+Shift+O", always),
            Entry("sample", tr("Open the &sample"), files.open_sample, scope=always),
            None,
            Entry("export", tr("&Export reviewed CoNLL-U…"), files.export, "Ctrl+E", scope=lead),
            Entry("export-log", tr("Export the &log as CSV…"), files.export_log),
            None,
            Entry("split-again", tr("Split the &text again…"), files.split_again, scope=lead),
            Entry("references", tr("Re&ference files…"), files.references, scope=lead),
            Entry("porttinari", tr("&Add Porttinari as a reference…"), files.add_porttinari, scope=lead),
            Entry("show-project", tr("Show the &project's folder"), window.status.show_project),
            Entry("close", tr("&Close"), lambda: session.open(None), "Ctrl+W"),
            Entry("quit", tr("&Quit"), window.close, "Ctrl+Q", always),
        ],
        tr("&Review"): [
            Entry("confirm", tr("&Confirm"), reviewing.confirm, "Return; Enter; Space", decision),
            *(Entry(f"candidate-{n + 1}", tr("Choose candidate {n}", n=n + 1), partial(reviewing.candidate, n), str(n + 1), decision, in_menu=False) for n in range(MAX_KEYS)),
            Entry("accept-sentence", tr("Confirm the rest of the s&entence"), reviewing.accept_sentence, "Shift+Return; Shift+Enter", decision),
            Entry("skip", tr("&Skip"), reviewing.skip, "S", decision),
            Entry("flag", tr("&Flag with a note…"), reviewing.flag, "F", decision),
            None,
            Entry("undo", tr("&Undo"), reviewing.undo, "Ctrl+Z; Backspace", decision),
            Entry("redo", tr("&Redo"), reviewing.redo, "Ctrl+Shift+Z; Ctrl+Y", decision),
            None,
            Entry("bulk", tr("&Bulk edit the search's hits…"), tabs.concordance.bulk_edit, "Ctrl+B"),
            Entry("retag", tr("Reta&g unreviewed words…"), reviewing.retag, scope=lead),
            Entry("conventions", tr("Con&ventions…"), reviewing.conventions, scope=lead),
            Entry("outside-edits", tr("&Outside edits…"), reviewing.settle_outside_edits, scope=lead),
            Entry("ignore", tr("&Ignore this word's advice"), reviewing.ignore_problems, "I", revision),
            Entry("rules", tr("Vali&dation rules…"), reviewing.rules, scope=lead),
            Entry("spot-check", tr("S&pot check…"), reviewing.spot_check, scope=lead),
            None,
            Entry("morphology", tr("Update &lemma and features with the tag"), reviewing.update_morphology, "L", decision, checked=True),
            Entry("words", tr("Ambiguous &words…"), reviewing.edit_words, scope=lead),
            Entry("reviewer", tr("Reviewer's &name…"), reviewing.rename, scope=always),
        ],
        tr("E&dit"): [
            Entry("edit", tr("This layer's &value…"), editing.edit, "E", decision),
            Entry("other-tag", tr("&Tag…"), partial(editing.edit, Layer.UPOS), "T", decision),
            Entry("lemma", tr("Le&mma…"), partial(editing.edit, Layer.LEMMA), "M", decision),
            Entry("features", tr("Feat&ures…"), partial(editing.edit, Layer.FEATS), "U", decision),
            Entry("arc", tr("&Head and relation…"), partial(editing.edit, Layer.TREE), "H", decision),
            Entry("text-columns", tr("&XPOS, MISC and comments…"), editing.edit_text_columns, "X", revision),
            None,
            Entry("edit-word", tr("Respell or split the &word…"), editing.edit_words, "W", revision),
            Entry("merge-words", tr("Merge with the &next word…"), partial(editing.edit_words, True), "Shift+W", revision),
            Entry("split-sentence", tr("&Break the sentence before this word"), partial(editing.change_break, Reviser.split_sentence), "B", revision),
            Entry("join-sentences", tr("&Join the next sentence"), partial(editing.change_break, Reviser.join_next), "Shift+B", revision),
        ],
        tr("&Go"): [
            *(Entry(f"layer-{layer}", tr(LAYER_TITLES[layer]), partial(window.show_layer, layer), f"Ctrl+{key}") for key, layer in enumerate(Layer, 1)),
            Entry("layer-all", tr("All layers"), partial(window.show_layer, None), "Ctrl+5"),
            None,
            Entry("next", tr("&Next in the list"), partial(tabs.step, 1), "Down; J", sentence),
            Entry("previous", tr("&Previous in the list"), partial(tabs.step, -1), "Up; K", sentence),
            Entry("next-word", tr("Next &word"), partial(session.step_word, 1), "Right", sentence),
            Entry("previous-word", tr("Previous wo&rd"), partial(session.step_word, -1), "Left", sentence),
            Entry("next-sentence", tr("Next &sentence"), partial(session.step_sentence, 1), "PgDown", sentence),
            Entry("previous-sentence", tr("Previous sen&tence"), partial(session.step_sentence, -1), "PgUp", sentence),
            None,
            Entry("queue", tr("Back to the &queue"), window.back_to_queue, "Esc"),
            Entry("filter", tr("&Filter the queue"), tabs.filter, "Ctrl+L"),
            Entry("ambiguous-only", tr("&Ambiguous words only, or all"), tabs.queue.ambiguous_only.click, "A", decision),
            Entry("search", tr("S&earch"), tabs.search, "Ctrl+F"),
            Entry("look-up", tr("&Concordance of this word"), tabs.look_up_word, "C", decision),
            Entry("problems", tr("Pro&blems"), tabs.show_problems, "Ctrl+M", lead),
            Entry("inconsistencies", tr("&Inconsistencies"), tabs.find_inconsistencies, "Ctrl+I"),
            Entry("log", tr("&Log"), lambda: tabs.setCurrentWidget(tabs.log), "Ctrl+G"),
        ],
        tr("&Engines"): [
            Entry("preannotate", tr("&Pre-annotate"), engines.preannotate, "Ctrl+R", scope=lead),
            Entry("batch", tr("&Batch pre-annotate files…"), lambda: files.open(files.pick_files(), engines.batch), scope=always),
            Entry("batch-folder", tr("Batch pre-annotate a &folder…"), lambda: files.open(files.pick_folder(), engines.batch), scope=always),
            Entry("audit", tr("&Audit the existing tags…"), engines.audit, scope=lead),
            Entry("learn", tr("&Learn from my decisions"), reviewing.set_learning, checked=True, scope=lead),
            None,
            Entry("configure", tr("Engines and &vote…"), engines.configure, scope=lead),
            Entry("choose-pack", tr("&Choose pack…"), engines.choose_pack, scope=lead),
            Entry("built-in", tr("Use the built-&in pack"), lambda: engines.use(packs.built_in()), scope=lead),
            None,
            Entry("train", tr("&Train a pack…"), engines.train, scope=always),
            Entry("set-up", tr("&Set up BERTimbau…"), engines.set_up, scope=always),
            Entry("evaluate", tr("&Evaluate on gold files…"), engines.evaluate, scope=always),
        ],
        tr("&Team"): [
            Entry("hand-out", tr("&Hand out work…"), window.team.hand_out, scope=lead),
            Entry("merge", tr("&Merge packets or copies…"), window.team.merge, scope=lead),
            Entry("packets", tr("&Who has what"), window.team.packets, scope=lead),
            Entry("agreement", tr("A&greement"), window.team.agreement, scope=lead),
            Entry("adjudicate", tr("&Adjudicate"), tabs.adjudicate, scope=lead),
        ],
        tr("&View"): [
            Entry("progress", tr("&Progress"), reviewing.progress, "Ctrl+P"),
            None,
            Entry("larger", tr("&Larger text"), partial(view.step_text_size, 1), "Ctrl++; Ctrl+=", always),
            Entry("smaller", tr("&Smaller text"), partial(view.step_text_size, -1), "Ctrl+-", always),
            Entry("usual-size", tr("&Reset text size"), partial(view.set_text_size, 1), "Ctrl+0", always),
            Entry("larger-sentence", tr("La&rger sentence"), partial(window.sentence.zoom, 1.1), "]", sentence),
            Entry("smaller-sentence", tr("S&maller sentence"), partial(window.sentence.zoom, 1 / 1.1), "[", sentence),
            None,
            Entry("dark", tr("Light or &dark"), view.switch_theme, "Ctrl+D", always),
            Entry("notices", tr("N&otices"), window.banner.show_all, scope=always),
            Entry("notice-action", tr("Take the notice's &action"), window.banner.accept, "Ctrl+N", always),
            Entry("language", tr("La&nguage…"), view.choose_language, scope=always),
        ],
        tr("&Help"): [
            Entry("manual", tr("&Manual"), view.manual, "Shift+F1", always),
            Entry("guidelines", tr("UD's &guidelines for this label"), lambda: view.guidelines(session.focus), "Ctrl+F1"),
            Entry("shortcuts", tr("&Shortcuts"), window.show_shortcuts, "F1", always),
            Entry("about", tr("&About Veredito"), view.about, scope=always),
        ],
    }
