import pytest
from click.testing import CliRunner

from tabletop_engine.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder, at 80 columns, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def invoke(command, typed="", status=0):
        words = command.split() if isinstance(command, str) else command
        result = CliRunner().invoke(main, words, input=typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return invoke
