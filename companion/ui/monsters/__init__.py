"""Monsters: what is it, and can they beat it?"""
