from django.db.models import Model
from django.http import HttpRequest

from courses.views import request_user


class OpsAccess:
    """Mixin that gives ops full access and others none. List it before `ModelAdmin`."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request_user(request).is_ops

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission
