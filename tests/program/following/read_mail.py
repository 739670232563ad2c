"""Prints as JSON what Python's strict parser finds in a mail, and saves its attachments beside it."""

import email
import email.policy
import json
import pathlib
import sys

path = pathlib.Path(sys.argv[1])
mail = email.message_from_bytes(path.read_bytes(), policy=email.policy.strict)
for attachment in mail.iter_attachments():
    path.with_name("attached-" + attachment.get_filename()).write_bytes(attachment.get_content())
html = mail.get_body(("html",))
found = {
    "headers": mail.keys(),
    "defects": [str(defect) for part in mail.walk() for header in part.values() for defect in header.defects],
    "types": [part.get_content_type() for part in mail.walk()],
    "subject": mail["Subject"],
    "date": mail["Date"] and mail["Date"].datetime.timestamp(),
    "to": [[to.display_name, to.addr_spec] for header in mail.get_all("To", []) for to in header.addresses],
    "text": mail.get_body(("plain",)).get_content(),
    "html": html and html.get_content(),
}
json.dump(found, sys.stdout)
