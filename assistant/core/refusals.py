from http import HTTPStatus

from rest_framework.exceptions import APIException


class Refused(APIException):
    """A request was rejected. Nothing was stored, and the detail says what to do."""

    def __init__(self, status: HTTPStatus, code: str, detail: str, wait: int | None = None) -> None:
        super().__init__(detail, code)
        self.status_code, self.code = status, code
        self.wait = wait  # REST framework sends it as Retry-After
