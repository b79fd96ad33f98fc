from tests.quizzes.gift import english  # noqa: F401
