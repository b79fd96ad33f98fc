"""The pages of students and mentors, apart from mentoring and joining."""
