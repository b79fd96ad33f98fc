import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pandu.settings")
application = get_wsgi_application()

from assistant.runtime.runner import warm_up  # noqa: E402  (needs Django to be set up)

# The first student shouldn't wait for the models to load.
warm_up()
