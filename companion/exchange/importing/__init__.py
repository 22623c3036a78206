"""What referees bring.

`recognising` turns any text into drafts: tables of cells that the preview shows and the referee
mends. It tries `structured` data, `notes`, `tables` and `stat_lines` in turn.

`people` and `monsters` read a draft's rows, and `booking` enters them.
"""
