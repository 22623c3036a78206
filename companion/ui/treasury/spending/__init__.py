"""The ways to spend: downtime, the shop, deposits, strongholds and goals."""
