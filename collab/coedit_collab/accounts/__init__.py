"""Accounts: who has one, and how they sign in."""
