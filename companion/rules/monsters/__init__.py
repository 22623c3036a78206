"""Monsters: stat blocks, building them, lairs, captives, and fights by the thousand."""
