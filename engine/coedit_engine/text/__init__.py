"""Plain text: ranges, characters, differences, merges and the forms that files take."""
