"""The faults. Each waits for work to be in flight, and counts what it hit."""

import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import psutil
from django.db import connection
from django.db.models import Sum

from bench.faults.classroom import Classroom
from bench.faults.site import Site
from bench.live.stack import Stack, family
from budgets.models import LedgerEntry, SiteBudget
from common.connections import redis_client
from pandu.embedded.children import Child
from pandu.embedded.locks import locked
from pandu.embedded.server import Server

AIMING_SECONDS = 120
BUSY_CALLS = 3
# Longer than a request waits for a connection to the database.
DOWN_SECONDS = 15
HANG_SECONDS = 25
# How long the taps have been on their way when the fault comes.
RUSH_SECONDS = 0.1
CALLS_UNDER_THE_CAP = 3

# What was in flight, and how many of each.
Hit = dict[str, int]


@dataclass(frozen=True)
class Strikes:
    stack: Stack
    site: Site
    classroom: Classroom

    def in_turn(self) -> dict[str, Callable[[], Hit]]:
        return {
            "A web process is killed": self.kill_web,
            "A worker is killed": self.kill_worker,
            f"Redis is flushed, then down for {DOWN_SECONDS} s": self.restart_redis,
            f"PostgreSQL is down for {DOWN_SECONDS} s": self.restart_postgres,
            f"The provider hangs for {HANG_SECONDS} s": self.hang_provider,
        }

    def kill_web(self) -> Hit:
        return {"answers being written": self._kill_one_of(self.site.webs, BUSY_CALLS)}

    def kill_worker(self) -> Hit:
        return {"summaries being written": self._kill_one_of(self.site.workers, 1)}

    def restart_redis(self) -> Hit:
        self._aim(self.site.webs, BUSY_CALLS)
        redis = redis_client()
        streams, keys = redis.pubsub_channels("pandu:turn:*"), redis.dbsize()
        redis.flushall()
        # The site first has to live with an empty Redis that still answers.
        self.stack.pause(2)
        self._hold_down(self.stack.valkey)
        return {"streams listening": len(streams), "keys": keys}

    def restart_postgres(self) -> Hit:
        self._aim(self.site.webs, BUSY_CALLS)
        hit = {
            "answers being written": sum(map(self._calls, self.site.webs)),
            "taps on their way": sum(each.state is None for each in self.classroom.taps),
        }
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
        self._hold_down(self.stack.postgres)
        return hit

    def hang_provider(self) -> Hit:
        self._aim(self.site.webs, BUSY_CALLS)
        provider = self.stack.provider
        with provider.stalled():
            begun, received = sum(map(self._calls, self.site.webs)), provider.received
            self.stack.pause(HANG_SECONDS)
            return {"answers being written": begun, "new calls": provider.received - received}

    def lower_cap(self) -> None:
        """As ops would: to what is spent and reserved, and room for a few more calls."""
        entries = LedgerEntry.objects.all()
        spent = entries.aggregate(total=Sum("cost_idr", default=0))["total"]
        worst = max(entries.values_list("reserved_idr", flat=True), default=0)
        calls = entries.filter(outcome="").count() + CALLS_UNDER_THE_CAP
        SiteBudget.objects.update(monthly_cap_idr=int(spent + calls * worst))

    def _kill_one_of(self, children: Sequence[Child], least: int) -> int:
        self._aim(children, least)
        victim = max(children, key=self._calls)
        calls = self._calls(victim)
        if victim.pid:
            os.killpg(victim.pid, signal.SIGKILL)
        return calls

    def _aim(self, children: Sequence[Child], least: int) -> None:
        """Until they have this many calls open, one just begun. Then the rush for seats is on."""
        counts = [sum(map(self._calls, children))]

        def is_busy() -> bool:
            counts.append(sum(map(self._calls, children)))
            return counts[-1] >= least and counts[-1] > counts[-2]

        self.stack.wait_until(is_busy, AIMING_SECONDS, every=0.3)
        self.classroom.rush()
        self.stack.pause(RUSH_SECONDS)

    def _calls(self, child: Child) -> int:
        """Its open connections to the provider, which closes each after one reply."""
        port, calls = self.stack.provider.server_port, 0
        for process in family(child.pid):
            with suppress(psutil.NoSuchProcess):
                live = [e for e in process.net_connections("tcp4") if e.status == "ESTABLISHED"]
                calls += sum(each.raddr[1:] == (port,) for each in live)
        return calls

    def _hold_down(self, server: Server) -> None:
        """Once the gate is free, the server is started again as after any crash."""
        with locked(server.gate_lock):
            server.stop()
            self.stack.pause(DOWN_SECONDS)
        self.stack.wait_until(server.is_ready, AIMING_SECONDS, every=0.5)
