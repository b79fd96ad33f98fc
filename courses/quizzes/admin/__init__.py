"""The admin's pages for quizzes and questions."""
