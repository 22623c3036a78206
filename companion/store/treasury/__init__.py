"""What is owned, owed and found."""
