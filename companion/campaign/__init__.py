"""What a referee does (actions, which take a `Tx`) and asks (queries, which take a `Reader`)."""
