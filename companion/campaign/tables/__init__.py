"""Random tables in a campaign: which there are, changing them, and the results kept."""
