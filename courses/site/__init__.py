"""The pages of students and mentors, apart from quizzes and mentoring."""
