from django.urls import path

from assistant.privacy import views

urlpatterns = [
    path("account/privacy/", views.privacy, name="privacy"),
    path("account/data/", views.download_data, name="download-data"),
    path("account/delete/", views.delete_own_account, name="delete-account"),
    path("account/deleted/", views.account_deleted, name="account-deleted"),
]
