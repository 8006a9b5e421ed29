"""Judging options and positions: heuristics with open weights, and learned values."""
