"""Loopback servers that a collection is published to: the DLME site, and a mail server."""

import json
import ssl
import time
from email import message_from_bytes, policy

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support import provider
from tests.support.mariadb import free_port

TOKEN, PASSWORD = "token-0f-the-site", "pa55-of-the-mail"


class HarvestApi(provider.Handler):
    def do_POST(self):
        site, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.answer(401)
        if site.refusals:
            return self.answer(*site.refusals.pop(0))
        text = body.get("content") or ("url" in body and (site.folder / body["url"]).read_text())
        if not text:
            return self.answer(400, b'{"error": "no file and no content"}')
        ids = [json.loads(line)["id"] for line in text.split("\n") if line]
        if len(set(ids)) < len(ids):
            return self.answer(422, b'{"error": "duplicate ids"}')
        # Like the real site, it saves posted content under the minute, and queues only the name.
        name = body.get("url") or int(time.time() // site.minute_seconds)
        site.files[self.path, name] = text
        site.queue.append((self.path, name))
        site.received.append((self.path, text))
        return self.answer(202, b'{"message": "Harvest successfully initiated"}')


class DlmeSite(provider.Provider):
    def __init__(self):
        super().__init__()
        self.RequestHandlerClass, self.received, self.refusals = HarvestApi, [], []
        self.minute_seconds, self.files, self.queue = 60, {}, []

    def indexed_ids(self):
        """Run the queue, as late as the real site might."""
        lines = (line for name in self.queue for line in self.files[name].splitlines())
        return {json.loads(line)["id"] for line in lines}

    @property
    def variables(self):
        review = {"API_ENDPOINT": f"{self.url}/review", "API_TOKEN": TOKEN}
        return review | {
            "PRODUCTION_API_ENDPOINT": f"{self.url}/production",
            "PRODUCTION_API_TOKEN": TOKEN,
        }


class Mailbox:
    """Takes mail only over TLS, and only with the password."""

    def __init__(self, folder, security="starttls"):
        authority, self.messages = trustme.CA(), []
        authority.cert_pem.write_to_path(folder / "authority.pem")
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        tls = {
            "starttls": {"tls_context": context, "require_starttls": True},
            "tls": {"ssl_context": context, "auth_require_tls": False},
        }
        self.server = Controller(
            self,
            "127.0.0.1",
            free_port(),
            authenticator=self.authenticate,
            auth_required=True,
            **tls[security],
        )
        self.variables = {
            **{
                "SMTP_HOST": "127.0.0.1",
                "SMTP_PORT": str(self.server.port),
                "SMTP_SECURITY": security,
            },
            **{
                "SMTP_USER": "etl",
                "SMTP_PASSWORD": PASSWORD,
                "SSL_CERT_FILE": str(folder / "authority.pem"),
            },
            **{
                "MAIL_FROM": "etl@library.example",
                "MAIL_TO": "data@library.example, web@library.example",
            },
        }

    def authenticate(self, *arguments):
        return AuthResult(success=arguments[-1].password == PASSWORD.encode(), handled=False)

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        message.recipients = envelope.rcpt_tos
        self.messages.append(message)
        return "250 OK"

    def subjects(self):
        return [message["Subject"] for message in self.messages]

    def __enter__(self):
        self.server.start()
        return self

    def __exit__(self, *_):
        self.server.stop()
