from celery import shared_task


@shared_task
def back_up_nightly() -> None:
    from pandu.backups.nightly import back_up_if_due

    back_up_if_due()
