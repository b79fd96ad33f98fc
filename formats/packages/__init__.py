"""Archives of whole courses, each turned into an ordinary course folder."""
