"""Random tables as referees have them.

`recognising` tells the forms apart. `foundry` and `hex_describe` read their own. Anything else is
a document. Once `layouts` has undone what copying did, `grids` finds the tables in its cells
and `lists` those in its lines, each as a `Sketch`, which `documents` names and makes a table of.
"""
