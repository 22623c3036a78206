"""The sheet's page of gear, and the supplies used in a session."""
