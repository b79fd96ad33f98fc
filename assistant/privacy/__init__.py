"""What a student is told, what they may choose, and their download and deletion."""
