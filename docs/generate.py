"""An MkDocs hook: the pages of rules, cards, vocabulary, reference and observations."""

from html import escape
from itertools import groupby
from typing import Any

from mkdocs.structure.files import File, Files

import tabletop_engine as tt
from tabletop_engine.cli.reference import reference_page
from tabletop_engine.cli.schema import vocabulary_page
from tabletop_engine.core.content.shape import card_sections
from tabletop_engine.core.play.ledger import read_ledger
from tabletop_engine.core.play.registry import find_game


def _text(words: str) -> str:
    return (
        escape(words, quote=False).replace("|", "&#124;").replace("[", "&#91;").replace("\n", " ")
    )


def rules_page(name: str) -> str:
    lines = [
        f"# {find_game(name).title}: rules and rulings\n",
        "Every rule that the engine enforces, in our words, with its section of the rulebook. A "
        "ruling is what we do where the rulebook is silent or unclear. All are "
        "[model-labelled](../limits.md#what-it-is-not).",
    ]
    for topic, entries in groupby(read_ledger(name), lambda entry: entry.id.partition(".")[0]):
        lines.append(f"\n## {topic.replace('-', ' ').capitalize()}\n")
        for entry in entries:
            section = f" ({_text(entry.section)})" if entry.section else ""
            ruling = f" **Ruling:** {_text(entry.ruling)}" if entry.ruling else ""
            lines.append(f"- `{entry.id}`{section}: {_text(entry.text)}{ruling}")
    return "\n".join(lines)


def cards_page(name: str) -> str:
    game = tt.new_game(name, 0)
    lines = [
        f"# {game.rules.spec.title}: cards\n",
        "The text is generated from the data. The origin `rulebook` is the publisher's figures, "
        "`reported` is from a public source, and `original` is our own design.",
    ]
    for section in card_sections(game.rules.spec):
        lines += [f"\n## {section}\n", "| Name | Id | Origin | Text |", "|---|---|---|---|"]
        for card in getattr(game.content, section).values():
            lines.append(
                f"| {_text(card.name)} | `{card.id}` | {card.origin} | {_text(card.text)} |"
            )
    return "\n".join(lines)


def observation_page(name: str) -> str:
    game = tt.new_game(name, 0)
    layout = game.view(0).encode().layout
    lines = [
        f"# {game.rules.spec.title}: observations\n",
        f"On default options there are {len(game.catalogue):,} actions, and an observation is "
        f"{layout.size:,} numbers from 0 to 1, in these parts. This is version "
        f"{game.rules.spec.version}.\n",
        "| Part | Shape | Along the last axis |\n|---|---|---|",
    ]
    for part_name, part in layout.parts.items():
        shape = " by ".join(f"{len(labels)} {axis}" for axis, labels in part.axes.items())
        last = [*map(str, [(), *part.axes.values()][-1])]
        shown = ", ".join(last[:4]) + ", ..." * (len(last) > 4)
        lines.append(f"| `{part_name}` | {_text(shape) or 1} | {_text(shown)} |")
    return "\n".join(lines)


PAGES = {
    "rules": rules_page,
    "cards": cards_page,
    "vocabulary": lambda name: vocabulary_page(find_game(name)),
    "reference": lambda name: reference_page(find_game(name)),
    "observations": observation_page,
}


def on_config(config: Any) -> None:
    next(part for part in config.nav if "Games" in part)["Games"] = [
        {
            find_game(name).title: [
                {"Overview": f"games/{name}.md"},
                *({page.capitalize(): f"games/{name}-{page}.md"} for page in PAGES),
            ]
        }
        for name in tt.list_games()
    ]


def on_files(files: Files, config: Any) -> None:
    for name in tt.list_games():
        for page, write in PAGES.items():
            files.append(File.generated(config, f"games/{name}-{page}.md", content=write(name)))
