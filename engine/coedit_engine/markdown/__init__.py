"""What a text means as markdown: its blocks, what it shows, and its exports."""
