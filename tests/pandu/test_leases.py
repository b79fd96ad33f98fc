from uuid import uuid4

import pytest
from django.utils import timezone

from pandu import leases
from pandu.leases import hold_lease
from pandu.models import Lease
from tests.chat import eventually

pytestmark = pytest.mark.usefixtures("transactional_db")


def is_free(name):
    with hold_lease(name, 0) as is_held:
        return is_held


def test_lease_stays_with_its_holder_and_ends_with_the_block():
    with hold_lease("a", 0):
        assert [is_free("a"), is_free("a"), is_free("b")] == [False, False, True]
    assert is_free("a")


def test_leases_of_a_dead_process_lapse_and_are_cleared():
    for name in "ab":
        Lease.objects.create(name=name, holder=uuid4(), expires_at=timezone.now())
    assert is_free("a")
    assert not Lease.objects.exists()


def test_lease_is_renewed_while_its_holder_works(monkeypatch):
    monkeypatch.setattr(leases, "RENEW_SECONDS", 0.01)
    with hold_lease("a", 0):
        Lease.objects.update(expires_at=timezone.now())
        assert eventually(Lease.objects.filter(expires_at__gt=timezone.now()).exists)
        assert not is_free("a")
