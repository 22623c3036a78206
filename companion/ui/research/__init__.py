"""Research: what will this spell cost?"""
