"""What lessons, quizzes and assignments have in common: each is finished, and has a result."""
