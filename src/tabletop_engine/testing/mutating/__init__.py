"""Planting faults in rule code, to find out how many the tests notice."""
