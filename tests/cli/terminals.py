"""A real process on a terminal of its own."""

import os
import select
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "tabletop_engine.cli"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


class Terminal:
    def __init__(self, command):
        self.keyboard, screen = os.openpty()
        self.process = subprocess.Popen(
            [*COMMAND, *command.split()], preexec_fn=lambda: os.login_tty(screen)
        )
        os.close(screen)
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.keyboard is not None:
            os.close(self.keyboard)
            self.keyboard = None

    def read_until(self, text):
        while text.encode() not in self.unread:
            assert select.select([self.keyboard], [], [], 30)[0], self.unread
            self.unread += os.read(self.keyboard, 2**16)
        read, found, self.unread = self.unread.partition(text.encode())
        return (read + found).decode()

    def read_prompt(self):
        return self.read_until("\n> ")

    def type(self, line):
        os.write(self.keyboard, f"{line}\n".encode())

    def answer(self, line):
        self.read_prompt()
        self.type(line)
