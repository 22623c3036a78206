"""Retainers: people in a character's service, with wages and a secret loyalty."""
