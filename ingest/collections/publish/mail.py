"""Mail a collection's report, or the cause of a failure, over SMTP."""

import smtplib
import ssl
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid

from ingest import web
from ingest.collections.catalog import Collection
from ingest.collections.publish.parcel import Parcel
from ingest.console import printable
from ingest.errors import IngestError

PORTS = {"starttls": 587, "tls": 465, "none": 25}


@dataclass
class Mail:
    host: str
    port: int
    security: str
    user: str
    password: str = field(repr=False)
    sender: str
    label: str  # The recipients, with commas between them.
    step: str = "mail"

    def contents(self, collection: Collection) -> str:
        return f"the report to {self.label}"

    def send(self, parcel: Parcel) -> str:
        message = self.message(f"ETL Report for {parcel.data_path}")
        message.set_content(parcel.report, subtype="html")
        if parcel.withdrawn_ids:
            listed = "".join(f"{record_id}\n" for record_id in parcel.withdrawn_ids)
            message.add_attachment(listed, filename="withdrawn-ids.txt")
        self.deliver(message)
        return f"sent the report to {self.label}"

    def send_failure(self, name: str, cause: str, report: str) -> None:
        message = self.message(f"ETL Failure for {name}")
        message.set_content(cause)
        if report:
            message.add_attachment(report, subtype="html", filename="report.html")
        self.deliver(message)

    def message(self, subject: str) -> EmailMessage:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        # Without its line breaks, and with no encoded word that could bring one back.
        message["Subject"] = " ".join(printable(subject).split()).replace("=?", "= ?")
        message["From"], message["To"] = self.sender, self.label
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = make_msgid(domain=message["From"].addresses[0].domain)
        return message

    def deliver(self, message: EmailMessage) -> None:
        try:
            with self.connect() as server:
                if self.security == "starttls":
                    server.starttls(context=ssl.create_default_context())
                if self.user:
                    server.login(self.user, self.password)
                refused = server.send_message(message)
        except (OSError, UnicodeError) as error:
            raise IngestError(f"the mail server {self.host}:{self.port}: {error}") from error
        if refused:
            raise IngestError(f"the mail server {self.host}:{self.port} refused {refused}")

    def connect(self) -> smtplib.SMTP:
        if self.security == "tls":
            context = ssl.create_default_context()
            return smtplib.SMTP_SSL(
                self.host, self.port, timeout=web.TIMEOUT_SECONDS, context=context
            )
        return smtplib.SMTP(self.host, self.port, timeout=web.TIMEOUT_SECONDS)
