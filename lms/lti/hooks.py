"""What the tool has the packages below call. Importing this also registers its tasks."""

from courses.events import register_event_hook
from courses.people.deletion import register_eraser
from lms.lti import refresh  # noqa: F401
from lms.lti.grades.outbox import store_changed_results
from lms.lti.roster import remember_erasure

register_event_hook(store_changed_results)
register_eraser(remember_erasure)
