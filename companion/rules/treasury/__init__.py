"""Treasury: where did the gold go, and what did it earn?"""
