"""House rules: every setting, ruling and table of this campaign."""
