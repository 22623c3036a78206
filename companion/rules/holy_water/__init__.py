"""Holy water: the rituals that make it, their odds, and what a vial can do."""
