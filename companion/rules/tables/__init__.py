"""Random tables: what one is, how it is written, its odds and faults, and rolling it."""
