"""Screen: what do they need to roll?"""
