"""`coedit agent`: answers an agent account's requests by running a command."""
