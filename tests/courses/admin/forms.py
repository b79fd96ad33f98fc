"""Open an admin form and send it back as a browser would."""

from bs4 import BeautifulSoup
from django.contrib import admin
from django.urls import reverse


def page_of(row, view="change"):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_{view}", args=[row.pk])


def every_page(request):
    """The list, the add page and a change page of each model, as far as this user has them."""
    yield reverse("admin:index")
    for app in admin.site.get_app_list(request):
        for entry in app["models"]:
            yield from filter(None, [entry["admin_url"], entry["add_url"]])
            if row := admin.site.get_model_admin(entry["model"]).get_queryset(request).first():
                yield page_of(row)


class Form:
    def __init__(self, client, url, response=None):
        self.client, self.url = client, url
        self.response = response or client.get(url)
        self.soup = BeautifulSoup(self.response.content, "html.parser")
        self.values = {}
        for field in self.soup.select("#content form :is(input, select, textarea)[name]"):
            self.values.setdefault(field["name"], []).extend(_values(field))

    def send(self, **changes):
        return self.client.post(self.url, self.values | changes)

    def refused(self, **changes):
        """The form as it comes back."""
        response = self.send(**changes)
        assert response.status_code == 200
        return Form(self.client, self.url, response)

    def save(self, **changes):
        response = self.send(**changes)
        assert response.status_code == 302, response.context["errors"]
        return response

    def texts(self, selector):
        return [each.get_text().strip() for each in self.soup.select(selector)]


def edit(client, row):
    return Form(client, page_of(row))


def _values(field):
    if field.name == "textarea":
        return [field.get_text().removeprefix("\n").replace("\n", "\r\n")]
    if field.name == "select":
        return [each["value"] for each in field.select("option[selected]")]
    if field.get("type") in ("checkbox", "radio"):
        return [field.get("value", "on")] if field.has_attr("checked") else []
    return [] if field.get("type") == "file" else [field.get("value", "")]
