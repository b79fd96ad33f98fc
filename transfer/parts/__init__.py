"""The files of a course folder that aren't lessons. Each module registers how its own is stored."""
