"""A real SMTP server on loopback: smtp_server.py MODE CERTIFICATE KEY USER PASSWORD.

MODE is tls, starttls or plain. It prints its port, then a line of JSON for each login and each
message, as Python's own mail parser reads it. It ends with its standard input.
"""

import asyncio
import email
import email.policy
import json
import logging
import ssl
import sys
import warnings

from aiosmtpd.smtp import SMTP, AuthResult

mode, certificate, key, user, password = sys.argv[1:]
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(certificate, key)
logging.disable()
warnings.simplefilter("ignore")


def tell(**event):
    print(json.dumps(event), flush=True)


def authenticate(server, session, envelope, mechanism, login):
    tell(login=login.login.decode(), encrypted=bool(server.transport.get_extra_info("ssl_object")))
    fits = (login.login.decode(), login.password.decode()) == (user, password)
    return AuthResult(success=fits, handled=False)


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        text = message.get_content().replace("\r\n", "\n")
        if "Spamwell" in text:
            return "554 That looks like spam"
        headers = {name: str(value) for name, value in message.items()}
        tell(sender=envelope.mail_from, recipients=envelope.rcpt_tos, headers=headers, text=text)
        return "250 OK"


def session():
    return SMTP(
        Handler(),
        hostname="localhost",
        tls_context=context if mode == "starttls" else None,
        authenticator=authenticate,
        auth_required=bool(user),
        auth_require_tls=mode == "starttls",
    )


async def serve():
    loop = asyncio.get_running_loop()
    server = await loop.create_server(session, "127.0.0.1", 0, ssl=context if mode == "tls" else None)
    tell(port=server.sockets[0].getsockname()[1])
    await loop.run_in_executor(None, sys.stdin.read)


asyncio.run(serve())
