"""What a release wrote, kept in `samples/`. These files are never written again."""

import json
import lzma
from functools import cache
from pathlib import Path
from typing import NamedTuple

SAMPLES = Path(__file__).parent / "samples"


class Released(NamedTuple):
    """A save, with the game that it was made of as that release saw it."""

    text: str
    history: list[str]
    tape: list[dict]
    decisions: int
    question: list | None
    table: dict


@cache
def released_saves(name):
    found = []
    for path in sorted(SAMPLES.glob(f"format_*/{name}.jsonl.xz")):
        for line in lzma.decompress(path.read_bytes()).splitlines():
            record = json.loads(line)
            save = record.pop("save")
            labels = [each if isinstance(each, str) else each[0] for each in save["history"]]
            found.append(Released(json.dumps(save), labels, save["tape"], **record))
    return found


def released_names(name):
    paths = SAMPLES.glob(f"format_*/{name}.names.txt")
    return {line for path in paths for line in path.read_text(encoding="utf-8").splitlines()}
