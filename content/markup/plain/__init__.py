"""What each element of a lesson means as plain text, for the index and the prompt."""
