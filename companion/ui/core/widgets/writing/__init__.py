"""The one editor of recaps, notes and every notes field."""
