/* The fields with which a channel is added or changed, and the rules about them. */
#pragma once

#include "ops/input.h"
#include "ops/notify/notify.h"

typedef struct {
    const char *name;
    ChannelKind kind;
    InputFile secret;
    MailSettings mail;
    TextList clients;
    bool has_no_login;
    bool is_for_all;
} ChannelInput;

extern const Shape SHORT_LINE_SHAPE, MAIL_SERVER_SHAPE;

#define OPTIONAL_CHANNEL_FIELD(...) MEMBER(ChannelInput, __VA_ARGS__, .optional = true)
// clang-format off
#define CHANNEL_SETTING_FIELDS \
    OPTIONAL_CHANNEL_FIELD(secret, "secret", &FILE_SHAPE, \
        "a file that holds the webhook's address or the mail password", \
        .label = "Password or webhook address"), \
    OPTIONAL_CHANNEL_FIELD(mail.to, "to", &TEXTS_SHAPE, "an address that gets the e-mails"), \
    OPTIONAL_CHANNEL_FIELD(mail.host, "server", &MAIL_SERVER_SHAPE, \
        "the mail server, like smtp.example.com or smtp.example.com:465", .label = "Mail server"), \
    OPTIONAL_CHANNEL_FIELD(mail.port, "port", COUNT_FROM(1, PORT_MAX), \
        "its port (default: 587, or 465 with tls)"), \
    OPTIONAL_CHANNEL_FIELD(mail.security, "security", CHOICE_OF(MAIL_SECURITY_NAMES), \
        "how encryption begins (default: tls on port 465, else starttls)", .label = "Encryption"), \
    OPTIONAL_CHANNEL_FIELD(mail.user, "user", &SHORT_LINE_SHAPE, \
        "the user name for the mail server, if it needs a login", .label = "User name"), \
    OPTIONAL_CHANNEL_FIELD(mail.from, "from", &MAIL_ADDRESS_SHAPE, \
        "the sender's address (default: the user name)"), \
    OPTIONAL_CHANNEL_FIELD(clients, "client", &TEXTS_SHAPE, \
        "a client that it is limited to, by name, folder or id (default: all)", .label = "Clients")
// clang-format on

/* Changes `channel` by the fields that were given, saves it and its secret, and fills `result`. */
bool channel_input_save(OpCall *call, const ChannelScope *scope, Channel channel,
                        ChannelsResult *result);
