"""Read and write files: documents, packages, quizzes and tables. It touches no database."""
