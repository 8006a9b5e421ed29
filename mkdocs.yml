site_name: tabletop_engine
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: black }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: black }
hooks: [docs/generate.py]
exclude_docs: "*.py"
validation: { anchors: warn }
markdown_extensions:
  - tables
  - toc: { permalink: true }
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets: { check_paths: true }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_source: false
            show_root_heading: true
            show_if_no_docstring: true
            show_signature_annotations: true
            separate_signature: true
            filters: ["!^_"]
nav:
  - Quick start: index.md
  - Guides:
      - Write a bot: bots.md
      - Stronger bots: strength.md
      - Learning: adapters.md
      - Test a rule: testing.md
      - Your own cards: cards.md
      - House rules: house-rules.md
      - What is a card worth?: balance.md
      - Play and replay: play.md
      - Add a game: add-a-game.md
  - Games: [] # filled in by docs/generate.py
  - Reference:
      - Concepts: concepts.md
      - Architecture: architecture.md
      - Saves: saves.md
      - API: api.md
      - Performance: performance.md
      - Limits: limits.md
