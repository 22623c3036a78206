"""A seeded random clicker: python -m tests.clicker SEED [STEPS]

It prints each step before taking it, and ends with status 1 at the first traceback, warning, hang
or fault in the campaign. Seeds 0 to 3, 4 to 7 and so on share out every page and menu item among
four kinds of campaign, and take STEPS steps at each.
"""
