"""Works out what a save meant. There is no disk here, and no server."""
