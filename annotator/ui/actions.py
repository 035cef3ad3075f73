"""The one table of menus, actions and shortcuts."""

# A row of the table is a line, however long.
# ruff: noqa: E501

from functools import partial
from typing import TYPE_CHECKING

from annotator.ui.menus import Entry, Scope
from annotator.ui.verdict_panel import MOST_KEYS
from annotator.workflow import packs

if TYPE_CHECKING:
    from annotator.ui.window import MainWindow


# fmt: off
def table(window: "MainWindow") -> dict[str, list[Entry | None]]:
    """None is a separator."""
    files, engines, reviewing, tabs = window.files, window.engines, window.reviewing, window.tabs
    always, lead, sentence, decision = Scope.ALWAYS, Scope.LEAD, Scope.SENTENCE, Scope.DECISION
    session = window.session
    return {
        "&File": [
            Entry("open", "&Open files…", lambda: files.open(files.pick_files()), "Ctrl+O", always),
            Entry("open-folder", "Open &folder…", lambda: files.open(files.pick_folder()), "Ctrl+Shift+O", always),
            Entry("sample", "Open the &sample", files.open_sample, scope=always),
            None,
            Entry("export", "&Export reviewed CoNLL-U…", files.export, "Ctrl+E", scope=lead),
            Entry("export-log", "Export the &log as CSV…", files.export_log),
            None,
            Entry("references", "Re&ference files…", files.references, scope=lead),
            Entry("show-project", "Show the &project's folder", window.status.show_project),
            Entry("close", "&Close", lambda: session.open(None), "Ctrl+W"),
            Entry("quit", "&Quit", window.close, "Ctrl+Q", always),
        ],
        "&Review": [
            Entry("confirm", "&Confirm the tag", reviewing.confirm, "Return; Enter; Space", decision),
            *(Entry(f"candidate-{n + 1}", f"Choose candidate {n + 1}", partial(reviewing.candidate, n), str(n + 1), decision, in_menu=False) for n in range(MOST_KEYS)),
            Entry("other-tag", "Other &tag…", reviewing.other_tag, "T", decision),
            Entry("skip", "&Skip", reviewing.skip, "S", decision),
            Entry("flag", "&Flag with a note…", reviewing.flag, "F", decision),
            None,
            Entry("undo", "&Undo", reviewing.undo, "Ctrl+Z; Backspace", decision),
            Entry("redo", "&Redo", reviewing.redo, "Ctrl+Shift+Z; Ctrl+Y", decision),
            None,
            Entry("bulk", "&Bulk edit the search's hits…", tabs.concordance.bulk_edit, "Ctrl+B"),
            Entry("retag", "Reta&g unreviewed words…", reviewing.retag, scope=lead),
            Entry("spot-check", "S&pot check…", reviewing.spot_check, scope=lead),
            None,
            Entry("morphology", "Update &lemma and features with the tag", reviewing.update_morphology, "L", decision, checked=True),
            Entry("words", "Ambiguous &words…", reviewing.edit_words, scope=lead),
            Entry("reviewer", "Reviewer's &name…", reviewing.rename, scope=always),
        ],
        "&Go": [
            Entry("next", "&Next in the list", partial(tabs.step, 1), "Down; J", sentence),
            Entry("previous", "&Previous in the list", partial(tabs.step, -1), "Up; K", sentence),
            Entry("next-word", "Next &word", partial(session.step_word, 1), "Right", sentence),
            Entry("previous-word", "Previous wo&rd", partial(session.step_word, -1), "Left", sentence),
            Entry("next-sentence", "Next &sentence", partial(session.step_sentence, 1), "PgDown", sentence),
            Entry("previous-sentence", "Previous sen&tence", partial(session.step_sentence, -1), "PgUp", sentence),
            None,
            Entry("queue", "Back to the &queue", window.back_to_queue, "Esc"),
            Entry("filter", "&Filter the queue", tabs.filter, "Ctrl+L"),
            Entry("all-words", "Queue &all words, or ambiguous ones", tabs.queue.all_words.click, "A", decision),
            Entry("search", "S&earch", tabs.search, "Ctrl+F"),
            Entry("look-up", "&Concordance of this word", tabs.look_up_word, "C", decision),
            Entry("inconsistencies", "&Inconsistencies", tabs.find_inconsistencies, "Ctrl+I"),
            Entry("log", "&Log", lambda: tabs.setCurrentWidget(tabs.log), "Ctrl+G"),
        ],
        "&Engines": [
            Entry("preannotate", "&Pre-annotate", engines.preannotate, "Ctrl+R", scope=lead),
            Entry("batch", "&Batch pre-annotate files…", lambda: files.open(files.pick_files(), engines.batch), scope=always),
            Entry("batch-folder", "Batch pre-annotate a &folder…", lambda: files.open(files.pick_folder(), engines.batch), scope=always),
            Entry("audit", "&Audit the existing tags…", engines.audit, scope=lead),
            Entry("learn", "&Learn from my decisions", reviewing.set_learning, checked=True, scope=lead),
            None,
            Entry("configure", "Engines and &vote…", engines.configure, scope=lead),
            Entry("choose-pack", "&Choose pack…", engines.choose_pack, scope=lead),
            Entry("built-in", "Use the built-&in pack", lambda: engines.use(packs.built_in()), scope=lead),
            None,
            Entry("train", "&Train a pack…", engines.train, scope=always),
            Entry("set-up", "&Set up BERTimbau…", engines.set_up, scope=always),
            Entry("evaluate", "&Evaluate on gold files…", engines.evaluate, scope=always),
        ],
        "&Team": [
            Entry("hand-out", "&Hand out work…", window.team.hand_out, scope=lead),
            Entry("merge", "&Merge returned packets…", window.team.merge, scope=lead),
            Entry("agreement", "A&greement", window.team.agreement, scope=lead),
            Entry("adjudicate", "&Adjudicate", tabs.adjudicate, scope=lead),
        ],
        "&View": [
            Entry("progress", "&Progress", reviewing.progress, "Ctrl+P"),
            None,
            Entry("larger", "&Larger text", partial(window.sentence.zoom, 1.1), "Ctrl++; Ctrl+="),
            Entry("smaller", "&Smaller text", partial(window.sentence.zoom, 1 / 1.1), "Ctrl+-"),
        ],
        "&Help": [
            Entry("shortcuts", "&Shortcuts", window.show_shortcuts, "F1", always),
        ],
    }
