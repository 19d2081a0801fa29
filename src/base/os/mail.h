/* Sends one plain-text e-mail by SMTP, with libcurl. There is no way to send without TLS, and the
 * server's certificate is always verified, so a password never travels in clear. */
#pragma once

#include "base/list.h"
#include "base/moment.h"

typedef enum {
    MAIL_STARTTLS, /* the connection is upgraded before anything else is said */
    MAIL_TLS,      /* it is encrypted from its first byte */
} MailSecurity;

typedef struct {
    const char *host; /* passes mail_is_host */
    int64_t port;
    MailSecurity security;
    const char *user; /* NULL for a server that takes no login */
    const char *password;
} MailServer;

/* Only `text` may hold outside text. All else goes into headers as it is. */
typedef struct {
    const char *id;   /* letters, digits and hyphens; the same id gives the same Message-ID */
    const char *from; /* these pass mail_is_address */
    TextList to;
    const char *subject; /* printable ASCII */
    Micros date;
    const char *text;
} Mail;

typedef enum {
    MAIL_SENT,
    MAIL_REFUSED, /* the server read this message and would not take it */
    MAIL_FAILED,  /* any other message would have failed too */
} MailEnd;

/* A bare ASCII address like ada@example.com, with nothing that could start another header. */
bool mail_is_address(const char *text);
/* A bare host name or IP address. */
bool mail_is_host(const char *text);

/* Every recipient gets the message, or none does. Unless it is sent, `fault` says why, in words
 * that hold nothing of the login or of the server's reply but its number. The caller frees it. */
MailEnd mail_send(const MailServer *server, const Mail *mail, int64_t timeout_seconds,
                  char **fault);
