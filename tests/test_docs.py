"""Every example in the README and the manual runs.

The blocks of a page run in order, in one namespace and one empty folder. A block with a title is
written to that file first. A block titled "output" must be part of what the page has printed.
Commands play a few games, however many they ask for.
"""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from tabletop_engine.cli import main

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.stem
)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {"__name__": page.stem}
    for language, title, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title == "output":
            assert code.strip() in capsys.readouterr().out
        elif title:
            Path(title).parent.mkdir(exist_ok=True)
            Path(title).write_text(code, encoding="utf-8")
        if language == "python" and not code.startswith("--8<--"):
            exec(compile(code, str(page), "exec"), names)
            for name in [name for name in names if name.startswith("test_")]:
                names.pop(name)()
        for line in code.splitlines() if language in ("sh", "bash", "console") else ():
            if line.removeprefix("$ ").startswith("tabletop-engine "):
                few = f"--games {16 if ' train ' in line else 2}"
                words = shlex.split(re.sub(r"--games \d+", few, line), comments=True)
                result = CliRunner().invoke(
                    main, words[words.index("tabletop-engine") + 1 :], input=""
                )
                assert result.exit_code == 0, f"{line}\n{result.output}"
