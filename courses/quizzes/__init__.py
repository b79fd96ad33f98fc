"""Quizzes: questions, attempts and their marks."""
