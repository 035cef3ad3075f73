"""No text is missed, in the source or in the catalogue."""

import ast
import re
import shutil
import string
import subprocess
import sys

import pytest

import resources
from annotator.ui.translation import Translated
from resources import translate
from resources.tag_guide import TAG_GUIDE
from tests import toy

ONLY_FOR_THE_COMMAND_LINE = (
    "annotator/cli/",
    "annotator/workflow/review/tables.py",
    "annotator/workflow/tagging/annotate.py",
)
# Runs of words that no user of the window reads.
NOT_PROSE = re.compile(
    r"PRAGMA |SELECT |CREATE |FROM words|ORDER BY|coalesce\(|WHEN |--cluster|A worker has"
    r"|, and not $|pip install"
    r"|dislocated expl|cop csubj|conj fixed|advmod cc|case clf"
    r"|acl advcl|# a node|start: item|pattern \{|FROM checks|FROM decisions|LEFT JOIN"
    r"|Missing empty|ser estar|sr sra|atual com|A ponte|Look in|Files of|etc al|el los|<link>"
    r"|held out from the gold|CC BY 4"
    r"|stored sentence|training was stopped|Could not decode|commands that need a review"
    r"|backing up|out of memory|value, file_|LEFT JOIN|text-align|<svg"
)


def parsed():
    for path in translate.SOURCES:
        name = path.relative_to(translate.ROOT).as_posix()
        if not name.startswith(ONLY_FOR_THE_COMMAND_LINE):
            yield name, ast.parse(path.read_bytes())


def is_call(node, *names):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in names


def literal(call):
    return getattr(call.args[0], "value", None) if isinstance(call.args[0], ast.Constant) else None


def fields(text):
    return {(name, form) for _, name, form, _ in string.Formatter().parse(text) if name is not None}


def unmarked(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return  # a docstring
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    marked = node.args[0] if is_call(node, "tr", "marked") and literal(node) else None
    for child in ast.iter_child_nodes(node):
        if child is not marked:
            yield from unmarked(child)


def test_all_prose_goes_through_tr():
    examples = {example for _, example in TAG_GUIDE.values()}
    loose = [
        (name, text)
        for name, tree in parsed()
        for text in unmarked(tree)
        if re.search(r"[A-Za-z][a-z],? &?[a-z]{2}\w*\b(?<!\d)|%n ", text)
        and not NOT_PROSE.search(text)
        and text not in examples
    ]
    assert loose == []


def test_each_text_is_in_the_catalogue_and_gets_its_values(catalogue):
    for name, tree in parsed():
        for call in (node for node in ast.walk(tree) if is_call(node, "tr", "marked")):
            if text := literal(call):
                assert text in catalogue, (name, text)
                names = {field for field, _ in fields(text)}
                assert names == {k.arg for k in call.keywords} or is_call(call, "marked")


def test_nothing_is_translated_before_the_language_is_known():
    def on_import(node):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            yield from on_import(node.args)
        else:
            yield node
            for child in ast.iter_child_nodes(node):
                yield from on_import(child)

    assert not [name for name, tree in parsed() for n in on_import(tree) if is_call(n, "tr")]


def test_each_translation_is_there_and_has_the_same_parts(catalogue, qapp):
    for english, portuguese in catalogue.items():
        assert portuguese and fields(portuguese) == fields(english), english
        assert portuguese.count("&") == english.count("&"), english
        counts = (1, 2) if "%n" in english else (None,)
        assert portuguese.count("%n") == english.count("%n") * 2, english
        compiled = "|".join(Translated("pt_BR").translate(english, n) for n in counts)
        assert compiled == portuguese


@pytest.mark.skipif(sys.platform == "win32", reason="Wine's Python has no Qt tools")
def test_the_catalogue_is_what_qts_tools_make_of_the_source(tmp_path):
    original = resources.TRANSLATIONS / "pt_BR.ts"
    copy = shutil.copy(original, tmp_path / "pt_BR.ts")
    translate.update(copy)
    assert copy.read_text("utf-8") == original.read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the language is not a variable")
@pytest.mark.parametrize(
    ("languages", "expected"),
    [("pt_BR", "pt_BR"), ("pt_PT", "pt_BR"), ("de:pt", "pt_BR"), ("en_GB:pt", "en"), ("fr", "en")],
)
def test_the_systems_language_is_followed(monkeypatch, languages, expected):
    monkeypatch.setenv("LANGUAGE", languages)
    code = "from annotator.ui.translation import of_system; print(of_system())"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=toy.ROOT, text=True)
    assert printed.strip() == expected
