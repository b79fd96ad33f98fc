"""What the tool has the packages below call. Importing this also registers its tasks."""

from courses.events import register_event_hook
from courses.people.deletion import register_eraser
from courses.rest.results import register_lms_user_lookup
from lms.lti import refresh  # noqa: F401
from lms.lti.grades.outbox import store_changed_results
from lms.lti.people import lms_users
from lms.lti.roster import remember_erasure

register_event_hook(store_changed_results)
register_eraser(remember_erasure)
register_lms_user_lookup(lms_users)
