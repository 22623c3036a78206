"""Sessions, the notebook and reminders."""
