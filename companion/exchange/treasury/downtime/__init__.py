"""Players' messages about their spending.

`messages` takes each of the `rows` through the others: `speakers` finds whose it is, `clauses`
parts it and finds each amount, and `purposes` says what that is for. A list of `wares` needs no
amount. Whatever could be read two ways becomes one of the `doubts`, never a guess.
"""
