"""Retainers: will they stand?"""
