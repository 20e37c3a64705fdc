"""Tells people and programs what has happened: the inbox, mail and webhooks."""
