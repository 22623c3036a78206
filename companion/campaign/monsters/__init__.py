"""The bestiary, lairs and captives."""
