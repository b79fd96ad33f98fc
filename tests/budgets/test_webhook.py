import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from budgets.alerts import notify_ops
from budgets.alerts.webhook import deliver_webhooks


def test_alert_has_what_slack_and_discord_each_want(site, settings):
    text, seen = "@everyone " + "x" * 3000, {}

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            seen["agent"] = self.headers["User-Agent"]
            seen.update(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        Thread(target=server.handle_request, daemon=True).start()
        settings.PANDU_ALERT_WEBHOOK_URL = f"http://127.0.0.1:{server.server_port}/hook"
        notify_ops("long", None, lambda: text)
        deliver_webhooks()

    assert (seen["text"], seen["content"]) == (text, text[:2000])
    assert (seen["allowed_mentions"], seen["agent"]) == ({"parse": []}, "Pandu")
