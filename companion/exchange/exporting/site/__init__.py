"""The campaign as a static web site."""
