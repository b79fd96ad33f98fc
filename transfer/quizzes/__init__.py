"""Store quiz files as quizzes."""
