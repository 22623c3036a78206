"""Researching a spell, and designing one."""
