"""What a lesson or a question is made of: markup, pictures and limits. It touches no database."""
