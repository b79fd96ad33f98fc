"""A student who does all that a course asks."""

from courses.completion import record_read
from courses.models import Certificate, Course, Lesson


def switch_on(course):
    Course.objects.filter(pk=course.pk).update(has_certificate=True)
    course.has_certificate = True


def read_all(user, course):
    for lesson in (
        Lesson.objects.without_assignments().filter(course=course).exclude(published=None)
    ):
        record_read(user, lesson)


def earn(user, course):
    switch_on(course)
    read_all(user, course)
    return Certificate.objects.get(user=user, course=course)


def edit(client, certificate, **changes):
    """Save the certificate's form in the admin."""
    names = ("name", "course_title", "school_name", "signer_name", "signer_title")
    form = {name: getattr(certificate, name) for name in names} | changes
    response = client.post(f"/admin/courses/certificate/{certificate.pk}/change/", form)
    certificate.refresh_from_db()
    return response
