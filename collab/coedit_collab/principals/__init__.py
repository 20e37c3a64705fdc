"""What accounts and hosts' users may do: members, passes, and ending their access."""
