"""Reading a stat line as referees write it."""
