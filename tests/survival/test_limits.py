"""Input past the stated limits is refused quickly, by a process that may have 2 GB."""

import pytest

from tests import toy

ROW = b"\ta" + b"\t_" * 8 + b"\n"
INPUTS = {
    "the line is longer than the limit of 1,000,000 bytes": lambda: [b"1\t", b"a" * 50_000_000],
    "more than the limit of 100,000 words": lambda: (b"%d" % n + ROW for n in range(1, 1_000_000)),
    "over the limit of 300,000 lines": lambda: [b"\n" * 50_000_000],
    "or 32,000,000 bytes": lambda: [b"#" * 999_000 + b"\n"] * 50,
}


@pytest.mark.parametrize("told", INPUTS)
def test_it_is_refused(command, limited, default_pack, tmp_path, told):
    source = tmp_path / "huge.conllu"
    with source.open("wb") as stream:
        stream.writelines(INPUTS[told]())
        stream.truncate(5_000_000_000 if "line is" in told else None)  # sparse, and never read
    done = command("annotate", source, "-o", tmp_path / "out", through=limited("--as=2000000000"))
    source.unlink()
    assert done.returncode == 1 and told in done.stderr and not list(tmp_path.iterdir())


def test_the_longest_sentence_allowed_is_tagged(command, limited, default_pack, tmp_path):
    source = toy.write(tmp_path / "a.conllu", b"".join(b"%d" % n + ROW for n in range(1, 100_001)))
    done = command("annotate", source, "-o", source, through=limited("--as=2000000000"))
    assert done.returncode == 0 and set(toy.cells(source)) <= {"DET", "ADP"}
