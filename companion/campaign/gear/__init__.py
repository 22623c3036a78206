"""Wearing, packing and using up what people have, and what a party can carry."""
