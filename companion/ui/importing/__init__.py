"""Bringing rosters and monsters into a campaign."""
