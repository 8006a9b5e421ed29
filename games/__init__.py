"""The games, a subpackage each. They use the core and never each other."""
