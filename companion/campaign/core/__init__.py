"""The machinery of this floor, which knows no subject."""
