"""A person's sheet, for characters and retainers alike."""
