"""What someone wears and carries, and the armour class, load and move that follow."""
