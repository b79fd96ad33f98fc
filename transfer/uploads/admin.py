from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin
from unfold.decorators import display

from common.connections import release_connection
from courses.adminkit.base import CourseFilter, EditorAccess
from courses.models import Upload, UploadState
from courses.views import request_user
from formats.base.errors import ImportRefused
from formats.base.progress import Stage
from transfer.uploads import files
from transfer.uploads.decisions import Decision, decide, start_upload
from transfer.uploads.forms import UploadForm, upload_limit_text
from transfer.uploads.guides import GUIDES

_COLOURS = {
    UploadState.READY: "warning",
    UploadState.PUBLISHED: "success",
    UploadState.FAILED: "danger",
}


@admin.register(Upload)
class UploadAdmin(EditorAccess, ModelAdmin):
    actions = None
    list_display = ["name", "course", "shown_state", "author", "created_at"]
    list_filter = [("course", CourseFilter), "state"]
    list_before_template = "admin/imports/tools.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Upload]:
        rows = Upload.objects.editable_by(request_user(request))
        return rows.select_related("course", "author").defer("report")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description=_("files"))
    def name(self, upload: Upload) -> str:
        return str(upload)

    @display(description=_("state"), label=_COLOURS)
    def shown_state(self, upload: Upload) -> tuple[str, str]:
        return upload.state, upload.get_state_display()

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        user = request_user(request)
        if request.method != "POST":
            form = UploadForm(
                user, initial={name: request.GET.get(name) for name in ("kind", "course")}
            )
        elif (form := UploadForm(user, request.POST, request.FILES)).is_valid():
            try:
                return self._redirect(request, self._save_upload(request, form))
            except ImportRefused as error:
                form.add_error("files", str(error))
        if form.errors and _wants_json(request):
            faults = [text for errors in form.errors.values() for text in errors]
            return JsonResponse({"error": " ".join(map(str, faults))}, status=400)
        return self._page(
            request, "add", _("Import"), form=form, limits=upload_limit_text(), guides=GUIDES
        )

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (upload := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method == "POST":
            self._decide(request, upload)
            return redirect(upload)
        if _wants_json(request):
            return JsonResponse(_progress(upload))
        return self._page(request, "upload", str(upload), original=upload, **_progress(upload))

    def _save_upload(self, request: HttpRequest, form: UploadForm) -> Upload:
        upload = form.upload()
        release_connection()  # sending a large file on to S3 takes minutes
        upload.files = files.store(form.cleaned_data["files"])
        start_upload(upload)
        self.log_addition(request, upload, [{"added": {}}])
        return upload

    def _redirect(self, request: HttpRequest, upload: Upload) -> HttpResponse:
        address = upload.get_absolute_url()
        return JsonResponse({"url": address}) if _wants_json(request) else redirect(address)

    def _decide(self, request: HttpRequest, upload: Upload) -> None:
        asked = request.POST.get("decision")
        decision = next((option for option in Decision if option == asked), None)
        if decision and decide(upload, decision, saw_overwrite="overwrite" in request.POST):
            self.log_change(request, upload, [{"changed": {"fields": ["state"]}}])
        else:
            messages.warning(request, _("This import has moved on meanwhile. Look again."))

    def _page(self, request: HttpRequest, name: str, title: Any, **more: Any) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"title": title, "opts": self.opts}
        return TemplateResponse(request, f"admin/imports/{name}.html", context | more)


def _wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _progress(upload: Upload) -> dict[str, Any]:
    if Upload.objects.leased().filter(pk=upload.pk).exists():
        doing = Stage(upload.stage or Stage.READING).label
        done, total = upload.done, upload.total
    else:
        doing, done, total = _("Waiting for the worker"), 0, 0
    return {"state": upload.state, "doing": doing, "done": done, "total": total}
