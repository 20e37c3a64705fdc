"""Review from a terminal: `coedit review`, `coedit comments` and `coedit reply`."""
