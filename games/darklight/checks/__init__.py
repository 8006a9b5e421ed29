"""What packs, options and tables must pass, and how tests arrange a table."""
