"""The commands and their options. Nothing heavy is imported here, so that --help is instant."""

import argparse
import glob
import os
from collections.abc import Sequence
from pathlib import Path

from annotator import __version__
from engines.layers import LAYERS
from engines.registry import ENGINES, LIGHT, PORTUGUESE_ENCODER
from engines.runtime import DEVICES

_Parser = argparse.ArgumentParser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="veredito",
        usage="veredito [PATH...]\n       veredito COMMAND ...",
        description="Get a corpus's annotation right. With no command, the window opens "
        "on the CoNLL-U files, folder or project given.",
    )
    parser.add_argument("--version", action="version", version=f"veredito {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="veredito")
    for module, table in (("project_commands", _PROJECT_COMMANDS), ("commands", _FILE_COMMANDS)):
        for name, (summary, define) in table.items():
            command = commands.add_parser(name, help=summary, description=summary)
            function = f"{name}_" if name in ("open", "packets") else name.replace("-", "_")
            command.set_defaults(function=f"{module}.{function}")
            define(command)
    if argv and (argv[0] in commands.choices or any(word.startswith("-") for word in argv)):
        arguments = parser.parse_args(argv)
    else:
        arguments = argparse.Namespace(command=None, paths=[Path(word) for word in argv])
    for name, value in vars(arguments).items():
        if isinstance(value, list) and all(isinstance(each, Path) for each in value):
            setattr(arguments, name, [found for path in value for found in _expanded(path)])
    return arguments


def _expanded(path: Path) -> list[Path]:
    """Return the paths that `*` and `?` stand for, since Windows's shells leave that undone."""
    pattern = str(path).replace("[", "[[]")
    found = [] if os.path.lexists(path) else sorted(glob.glob(pattern))  # noqa: PTH207
    return list(map(Path, found)) or [path]


def _annotate(parser: _Parser) -> None:
    parser.add_argument("inputs", metavar="IN", nargs="+", type=Path, help="files or folders")
    _output(parser, "OUT", "a file for one input file, and a folder otherwise")
    _voting(parser)
    _method(parser)
    _splitting(parser)
    parser.add_argument(
        "--scope", choices=("all", "ambiguous"), default="all", help="the words to fill"
    )
    _layers(parser, ("upos",), "the columns to fill; default: upos")
    parser.add_argument("--retag", action="store_true", help="replace those layers' values too")
    parser.add_argument("--votes", metavar="FILE", type=Path, help="write the votes as JSON Lines")
    parser.add_argument(
        "--cluster", metavar="ADDRESS", help="a Dask scheduler to send the words to"
    )


def _train(parser: _Parser) -> None:
    add = parser.add_argument
    add("gold", metavar="GOLD", nargs="+", type=Path, help="tagged files or folders")
    _output(parser, "PACK", "a new folder")
    add("--dev", metavar="FILE", type=Path, help="default: sentences held out from GOLD")
    add(
        "--hold-out",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="more gold, of which a tenth joins dev; may be repeated",
    )
    _engines(parser)
    add("--encoder", metavar="NAME_OR_FOLDER", help="default: BERTimbau for Portuguese, else XLM-R")
    add(
        "--set",
        metavar="ENGINE.OPTION=VALUE",
        type=_option,
        action="append",
        default=[],
        help="an engine's option, such as lff.output=crf; may be repeated",
    )
    add("--language", metavar="CODE", help="default: pt if the words are Portuguese")
    add("--dictionary", metavar="FOLDER", type=Path, help="TAG.tsv tables of closed-class words")
    add(
        "--unlabelled",
        metavar="PATH",
        type=Path,
        action="append",
        default=[],
        help="text for the transformers to teach the light networks on; may be repeated",
    )
    add("--tokenizer", metavar="FILE", type=Path, help="CoNLL-U to learn to split plain text from")
    add("--name", help="default: the folder's")
    add("--credit", metavar="TEXT", help="the data's authors and licence, for the manifest")
    add("--replace", action="store_true", help="replace a pack that is already at PACK")


def _evaluate(parser: _Parser) -> None:
    parser.add_argument("gold", metavar="GOLD", nargs="+", type=Path, help="tagged files")
    _voting(parser)
    parser.add_argument("--words", metavar="FILE", type=Path, help="ambiguous words, one a line")
    _layers(parser, None, "default: all that the gold and the engines have")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def _audit(parser: _Parser) -> None:
    parser.add_argument(
        "inputs", metavar="IN", nargs="+", type=Path, help="tagged files or folders"
    )
    parser.add_argument(
        "--top", metavar="PERCENT", type=float, default=2, help="of the words to list"
    )
    _voting(parser)


def _open(parser: _Parser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", type=Path, help="files, folders or a project")
    add("--pre-annotate", action="store_true", help="let the engines vote")
    _layers(parser, (), "layers to add to the project, which starts with upos")
    add(
        "--carry-over",
        action=argparse.BooleanOptionalAction,
        help="whether a file that looks like a known one gets that one's decisions",
    )
    add("--words", metavar="FILE", type=Path, help="the project's ambiguous words, one a line")
    add("--reference", metavar="GOLD", type=Path, action="append", help="a file for precedents")
    add("--porttinari", action="store_true", help="download Porttinari, for precedents")
    _voting(parser)
    _method(parser)
    _splitting(parser)


def _status(parser: _Parser) -> None:
    _project(parser)
    parser.add_argument("--json", action="store_true", help="print the counts as JSON")


def _decide(parser: _Parser) -> None:
    _step(parser)
    add = parser.add_argument
    add(
        "table",
        metavar="TABLE",
        type=Path,
        help="tab-separated: file, sentence, word, column, value",
    )
    add("--spot-check", action="store_true", help="the rows answer the latest spot check")
    add("--keep-morphology", action="store_true", help="change no lemma or features with a tag")


def _step(parser: _Parser) -> None:
    _project(parser)
    add = parser.add_argument
    add("--as", dest="reviewer", metavar="NAME", type=_name, help="default: your reviewer's name")
    add("--no-learning", dest="learn", action="store_false", help="leave the votes as they are")


def _edit(parser: _Parser) -> None:
    _step(parser)
    parser.add_argument("file", metavar="FILE", help="as `status` lists it")
    parser.add_argument("sentence", metavar="SENTENCE", help="from 1")
    parser.add_argument("word", metavar="WORD", help="its ID")
    parser.add_argument("--through", metavar="ID", type=int, help="the last word for --words")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--words", metavar="TEXT", help="the tokens to put in its place, such as 'do=de+o mar'")
    add("--split", action="store_true", help="start a new sentence at the word")
    add("--join", action="store_true", help="join the next sentence to the word's")
    add("--xpos", metavar="TEXT")
    add("--misc", metavar="TEXT")
    add("--comments", metavar="FILE", type=Path, help="all of the sentence's comment lines")


def _queue(parser: _Parser) -> None:
    _project(parser)
    _layer(parser)


def _rules(parser: _Parser) -> None:
    _project(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--add", nargs=2, metavar=("NAME", "PATTERN"), help="make a pattern's matches problems")
    add("--remove", metavar="NAME", action="append", default=[])


def _search(parser: _Parser) -> None:
    add = parser.add_argument
    add("pattern", metavar="PATTERN", help="a Grew-match pattern, or words and tags: 'para [VERB]'")
    add("paths", metavar="PATH", nargs="+", type=Path, help="files or folders, or a project")
    columns = ("file", "form", "lemma", "upos", "feats", "deprel")
    add("--count", choices=columns, help="count the matches by a column, and list none")


def _validate(parser: _Parser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", type=Path, help="files or folders, or a project")
    add("--language", metavar="CODE", help="of files; default: pt, unless plainly in another")
    add("--ud-only", action="store_true", help="no Portuguese checks, and no saved rules")


def _layer(parser: _Parser, choices: Sequence[str] = LAYERS) -> None:
    parser.add_argument("--layer", choices=choices, default="upos", help="default: upos")


def _spot_check(parser: _Parser) -> None:
    _queue(parser)
    parser.add_argument("--draw", action="store_true", help="begin a new one")


def _conventions(parser: _Parser) -> None:
    _step(parser)
    answers = parser.add_mutually_exclusive_group()
    for option, meaning in (
        ("--keep", "keep it as a convention"),
        ("--change", "give its words the engines' tag, as one undo step"),
        ("--review", "leave its words in the queue, and stop asking"),
        ("--withdraw", "stop keeping it"),
    ):
        answers.add_argument(option, metavar="NAME", action="append", help=meaning)


def _log(parser: _Parser) -> None:
    _project(parser)
    _output(parser, "FILE", "a CSV file")


def _export(parser: _Parser) -> None:
    _project(parser)
    _output(parser, "OUT", "a file for one document, and a folder otherwise")


def _hand_out(parser: _Parser) -> None:
    _project(parser)
    _output(parser, "FOLDER", "where the packets go")
    add = parser.add_argument
    add("--to", metavar="a,b", type=_names, required=True, help="the annotators' names")
    _layer(parser, (*LAYERS, "all"))
    add("--by", choices=("file", "word"), default="file")
    add("--overlap", metavar="PERCENT", type=float, default=20, help="of the words; default: 20")
    add(
        "--readers",
        metavar="N",
        type=int,
        default=2,
        help="of each word of the overlap; default: 2",
    )
    add("--blind", action="store_true", help="no votes, and no column that reveals the tag")
    add("--all-words", action="store_true", default=True, help="the whole queue, as by default")
    add("--ambiguous-only", dest="all_words", action="store_false", help="just its ambiguous words")


def _merge(parser: _Parser) -> None:
    _project(parser)
    parser.add_argument(
        "others", metavar="OTHER", nargs="+", type=Path, help="packets, or copies of the project"
    )


def _setup_bertimbau(parser: _Parser) -> None:
    parser.add_argument("--gold", metavar="FILE", type=Path, help="default: download Porttinari")
    parser.add_argument("--encoder", metavar="NAME_OR_FOLDER", default=PORTUGUESE_ENCODER)
    _device(parser)


def _project(parser: _Parser) -> None:
    parser.add_argument(
        "project", metavar="PROJECT", type=_project_file, help="a .veredito file, or its folder"
    )


def _project_file(name: str) -> Path:
    from annotator.workflow.project import access

    return access.in_folder(Path(name)) if Path(name).is_dir() else Path(name)


def _output(parser: _Parser, name: str, meaning: str) -> None:
    parser.add_argument("-o", "--output", metavar=name, type=Path, required=True, help=meaning)


def _voting(parser: _Parser) -> None:
    parser.add_argument("--pack", metavar="P", type=Path, help="default: the Portuguese pack")
    _engines(parser)
    parser.add_argument("--exact", action="store_true", help="slower: every engine on every word")
    parser.add_argument("--int8", action="store_true", help="8-bit encoders even on a CPU with AMX")


def _layers(parser: _Parser, default: tuple[str, ...] | None, meaning: str) -> None:
    def read(text: str) -> tuple[str, ...] | None:
        names = [name.lower() for name in _names(text)]
        if not names or set(names) - {*LAYERS, "all"}:
            raise argparse.ArgumentTypeError(f"choose from {', '.join(LAYERS)}, or all")
        return None if "all" in names else tuple(layer for layer in LAYERS if layer in names)

    metavar = f"{','.join(LAYERS)} | all"
    parser.add_argument("--layers", metavar=metavar, type=read, default=default, help=meaning)


def _splitting(parser: _Parser) -> None:
    parser.add_argument(
        "--split",
        choices=("auto", "lines", "text"),
        help="of plain text: lines makes each line a sentence, and text joins wrapped lines",
    )
    parser.add_argument(
        "--abbreviations", metavar="FILE", type=Path, help="more abbreviations, one a line"
    )


def _method(parser: _Parser) -> None:
    parser.add_argument(
        "--vote", choices=("fitted", "majority"), default="fitted", help="default: fitted"
    )


def _engines(parser: _Parser) -> None:
    listed = f"of {', '.join(ENGINES)}; light names those that need no download"
    parser.add_argument("--engines", metavar="a,b", type=_engine_names, help=listed)
    _device(parser)
    parser.add_argument("--server", metavar="URL", help="a UDPipe 2 server to send the words to")
    parser.add_argument("--server-model", metavar="NAME", help="default: the pack's language's")


def _device(parser: _Parser) -> None:
    parser.add_argument("--device", choices=DEVICES, default="auto")


def _name(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("the name is empty")
    return text.strip()


def _names(text: str) -> tuple[str, ...]:
    names = tuple(name.strip() for name in text.split(",") if name.strip())
    if not names:
        raise argparse.ArgumentTypeError("name at least one")
    return names


def _engine_names(text: str) -> tuple[str, ...]:
    return tuple(each for name in _names(text) for each in (LIGHT if name == "light" else [name]))


def _option(text: str) -> tuple[str, str, str]:
    target, equals, value = text.partition("=")
    engine, dot, name = target.partition(".")
    if not (equals and dot):
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form ENGINE.OPTION=VALUE")
    return engine, name, value


_PROJECT_COMMANDS = {
    "open": ("open files as the window does, and print their project's path", _open),
    "status": ("count a project's decided, flagged and unplaced words", _status),
    "decide": ("apply a table of decisions, as one undo step", _decide),
    "queue": ("list a layer's doubtful cells, as a table for decide", _queue),
    "edit": ("change words, sentence breaks, XPOS, MISC or comments, as one undo step", _edit),
    "rules": ("list, add or remove a project's own validation rules", _rules),
    "undo": ("undo a reviewer's latest step", _step),
    "redo": ("redo the step that a reviewer undid last", _step),
    "retag": ("give the unreviewed words the vote's tags", _step),
    "reinstate": ("put back the decisions that outside edits have overridden", _step),
    "accept-edits": ("keep those outside edits, and clear their flags", _step),
    "conventions": (
        "list or answer the ways in which a corpus differs from the vote",
        _conventions,
    ),
    "spot-check": ("list a spot check's unanswered words, and tell its estimate", _spot_check),
    "export": ("write a project's reviewed CoNLL-U", _export),
    "log": ("write a project's log as CSV", _log),
    "restore": ("restore a project's work from its backups", _project),
    "hand-out": ("split a project's queue into packets for annotators", _hand_out),
    "merge": ("merge returned packets, or copies of the project", _merge),
    "agreement": ("report how far a project's reviewers agree", _queue),
    "packets": ("list who has each packet, and how far they are", _project),
}
_FILE_COMMANDS = {
    "annotate": (
        "fill in the columns of CoNLL-U files, or split and annotate plain text",
        _annotate,
    ),
    "search": ("list the matches of a pattern in files or a project", _search),
    "validate": ("check files or a project against UD's rules, and Portuguese ones", _validate),
    "train": ("make a pack of engines from gold CoNLL-U", _train),
    "evaluate": ("score a pack against gold CoNLL-U", _evaluate),
    "audit": ("list a corpus's most doubtful tags, judged by its other parts", _audit),
    "setup-bertimbau": ("download BERTimbau and train a full Portuguese pack", _setup_bertimbau),
    "setup-gpu": ("install the build of torch that suits this machine's card", lambda parser: None),
}
