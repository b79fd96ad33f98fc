"""A real SMTP server on loopback, which keeps what it is sent."""

import socket
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from courses.mail import deliver_mail


class Inbox:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.server = Controller(self, hostname="127.0.0.1", port=self.port)
        self.received = []

    async def handle_DATA(self, server, session, envelope):
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def take(self):
        """Do the worker's round, and return the messages that arrived since the last time."""
        deliver_mail()
        arrived, self.received = self.received, []
        return arrived


def text_of(message):
    return message.get_body(["plain"]).get_content()
