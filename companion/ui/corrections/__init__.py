"""The dialogs that correct the past, all with the same table of what would change."""
