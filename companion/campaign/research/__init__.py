"""Research projects, the pool, spell books, grimoires and designs."""
