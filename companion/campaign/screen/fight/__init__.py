"""Fights at the table, and the numbers that people bring to them."""
