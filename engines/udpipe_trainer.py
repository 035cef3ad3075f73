"""The process in which UDPipe trains: `udpipe_trainer.py DATA MODEL ITERATIONS`."""

import json
import sys
from pathlib import Path

from ufal import udpipe

_UPOS_ONLY = (
    "use_lemma=0;provide_lemma=0;use_xpostag=0;provide_xpostag=0;use_feats=0;provide_feats=0"
)


def main(data: str, model: str, iterations: str) -> None:
    sentences = udpipe.Sentences()
    for forms, tags in json.loads(Path(data).read_bytes()):
        sentence = udpipe.Sentence()
        for form, tag in zip(forms, tags, strict=True):
            sentence.addWord(form).upostag = tag
        sentences.push_back(sentence)
    error = udpipe.ProcessingError()
    tagger = f"{_UPOS_ONLY};iterations={iterations}"
    trained = udpipe.Trainer.train(
        "morphodita_parsito", sentences, udpipe.Sentences(), "none", tagger, "none", error
    )
    if not trained:
        sys.exit(error.message)
    Path(model).write_bytes(trained)


if __name__ == "__main__":
    main(*sys.argv[1:])
