"""The Tables tab: random tables, their results, and what a result can become."""
