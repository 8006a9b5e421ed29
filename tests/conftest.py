from hypothesis import settings

pytest_plugins = ["pytester"]

# A loaded machine must not fail a test, and the same examples are drawn on every run.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
