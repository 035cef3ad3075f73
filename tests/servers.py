"""Stand-ins for the services that Veredito talks to."""

import hashlib
import json
import unicodedata
import urllib.parse

REVISION = "1" * 40


class UDPipe2:
    """Tags by the previous word, with the real service's limits and habits."""

    def __init__(self, examples):
        self.requests = []
        self.break_after = None
        self._tags = {}
        for example in examples:
            for before, form, tag in zip(
                ("", *example.forms), example.forms, example.tags, strict=False
            ):
                self._tags[form] = self._tags[before, form] = tag

    def __call__(self, method, path, body):
        fields = dict(urllib.parse.parse_qsl(body.decode(), keep_blank_values=True))
        self.requests.append(fields)
        blocks = [
            b.split("\n") for b in unicodedata.normalize("NFC", fields["data"]).split("\n\n") if b
        ]
        if (
            (method, path) != ("POST", "/process")
            or fields["input"] != "conllu"
            or "tokenizer" in fields
        ):
            return 400, {}, b"Bad request."
        if len(body) > 4 << 20 or any(len(block) > 1000 for block in blocks):
            return 400, {}, b"Too large."
        if fields.get("model") not in ("toy", "pt"):
            return 400, {}, b"The requested model does not exist."
        result = "# generator = stand-in\n"
        for block in blocks:
            before = ""
            for row in (line.split("\t") for line in block):
                if "tagger" in fields:
                    row[3] = self._tags.get((before, row[1]), self._tags.get(row[1], "NOUN"))
                result = result + "\t".join(row) + "\n"
                before = row[1]
            result += "\n"
        reply = json.dumps({"model": "toy", "result": result}).encode()
        broken = self.break_after is not None and len(self.requests) > self.break_after
        return 200, {}, reply[: len(reply) // 2] if broken else reply


class Hub:
    """A model hub with one repository, `toy/encoder`."""

    def __init__(self, folder):
        self.files = {path.name: path.read_bytes() for path in folder.iterdir()}
        self.downloads = []
        self.is_up = True

    def __call__(self, method, path, body):
        path = urllib.parse.urlsplit(path).path
        if self.is_up and path.startswith("/api/models/toy/encoder"):
            siblings = [{"rfilename": name} for name in (*self.files, "flax_model.msgpack")]
            return (
                200,
                {},
                json.dumps({"id": "toy/encoder", "sha": REVISION, "siblings": siblings}).encode(),
            )
        name = path.removeprefix(f"/toy/encoder/resolve/{REVISION}/")
        if not self.is_up or name not in self.files:
            return 404, {}, b"Not found"
        if method == "GET":
            self.downloads.append(name)
        tag = hashlib.sha256(self.files[name]).hexdigest()
        return 200, {"ETag": f'"{tag}"', "X-Repo-Commit": REVISION}, self.files[name]
