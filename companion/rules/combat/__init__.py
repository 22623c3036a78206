"""Fighting: weapons, blows, initiative and the optional rules."""
