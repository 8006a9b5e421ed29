"""Keeping a sitting's game on disk, without ever writing over anything else."""

from __future__ import annotations

import os
from contextlib import suppress
from hashlib import file_digest, sha256
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any, Final

from tabletop_engine.cli.outputs import is_stream
from tabletop_engine.cli.sittings.seats import Seats
from tabletop_engine.core.base.errors import SaveError
from tabletop_engine.core.base.files import replacing
from tabletop_engine.core.play.game import Game
from tabletop_engine.core.storage.saves import dumps

FREE_SECONDS: Final = 1.0
SHARE_OF_TIME: Final = 0.2
"""A save takes longer than a quick bot's move, and longer as the history grows. So a bot's move
waits for the next save whenever saving has had its free seconds and this share of the sitting."""


class Autosave:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.path: Path | None = None
        """Where the game is kept. `None` until a name has been found for it."""
        self.folder = Path()
        """Where a new name is looked for first."""
        self._ours: dict[str, bytes | None] = {}
        """The files that may be replaced, for as long as they have these digests."""
        self._noted: tuple[Path, bool] | None = None
        self._began, self._spent = monotonic(), 0.0

    def adopt(self, path: Path, digest: bytes | None) -> None:
        """Keep the game at `path`, in place of the file that has this digest."""
        self.path = path
        self.folder = Path() if is_stream(path) else path.parent
        self._ours[os.path.realpath(path)] = digest

    def has_time(self) -> bool:
        return self._spent <= FREE_SECONDS + SHARE_OF_TIME * (monotonic() - self._began)

    def save_as(self, game: Game[Any], path: Path) -> None:
        """Keep the game at `path` from now on, unless that is a pipe."""
        began = monotonic()
        try:
            self._write(dumps(game), path)
        except (OSError, ValueError) as error:
            raise SaveError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None
        finally:
            self._spent += monotonic() - began
        if is_stream(path):
            return
        self.path, self.folder = path, path.parent
        if self._noted != (path, game.is_over):
            self.seats.leave_note(game, path)
            self._noted = path, game.is_over

    def save_somewhere(self, game: Game[Any]) -> SaveError | None:
        """Save in the usual place, or else under a new name. Returns what was wrong with it."""
        trouble = None
        if self.path is not None:
            try:
                self.save_as(game, self.path)
                return None
            except SaveError as error:
                trouble = error
        for folder in (self.folder, Path(), Path(os.path.expanduser("~"))):
            try:
                self._save_under_new_name(game, folder)
                return trouble
            except SaveError as error:
                trouble = trouble or error
        raise SaveError(f"The game could not be saved anywhere. {trouble}")

    def _save_under_new_name(self, game: Game[Any], folder: Path) -> None:
        for number in count(1):
            path = folder / f"{game.name}-{number}.json"
            if not os.path.lexists(path):
                with suppress(_Taken):  # by a sitting that began at the same moment
                    self.save_as(game, path)
                    return

    def _write(self, text: str, path: Path) -> None:
        real = os.path.realpath(path)
        claimed = not os.path.exists(path)
        try:
            if claimed:
                Path(real).touch(exist_ok=False)
            elif not is_stream(path) and (real not in self._ours or self._changed(real)):
                raise FileExistsError
        except FileExistsError:
            raise _Taken(f"Cannot write {path}: something else is in that file.") from None
        digest = sha256(text.encode()).digest()
        try:
            with replacing(path) as file:
                file.write(text)
            self._ours[real] = digest
        except BaseException:
            # A signal may come just after the file was replaced.
            if digest_of(path) == digest:
                self._ours[real] = digest
            elif claimed:
                os.unlink(real)
            raise

    def _changed(self, real: str) -> bool:
        return digest_of(Path(real)) != self._ours[real]


class _Taken(SaveError):
    """The file is another program's, or another sitting's."""


def digest_of(path: Path) -> bytes | None:
    if not os.path.isfile(path):
        return None
    try:
        with path.open("rb") as file:
            return file_digest(file, sha256).digest()
    except OSError:
        return None
