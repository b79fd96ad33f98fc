from courses.quizzes import question_admin, quiz_admin

__all__ = ["question_admin", "quiz_admin"]
