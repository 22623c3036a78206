"""Journal: what happened, and what comes next?"""
