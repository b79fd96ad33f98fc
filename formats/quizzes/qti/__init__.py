"""QTI 1.2, in which Canvas and Common Cartridges hold quizzes."""
