"""Retainers: hiring, loyalty and morale."""
