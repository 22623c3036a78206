"""Shrines, rituals and vials.

No refusal, public event or count of dice thrown depends on what is true: only secret events do.
"""
