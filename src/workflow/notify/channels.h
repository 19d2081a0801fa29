/* Where the messages about a folder's clients go. The folder's own file holds all of a channel but
 * its secret, which is in store/secrets.h under the channel's id. */
#pragma once

#include "base/os/mail.h"
#include "model/client.h"

#define CHANNELS_FILE "digest-channels.json"

enum { CHANNELS_MAX = 100, RECIPIENTS_MAX = 50, PORT_MAX = 65535 };

typedef enum { CHANNEL_EMAIL, CHANNEL_SLACK, CHANNEL_WEBHOOK } ChannelKind;
extern const char *const CHANNEL_KIND_NAMES[], *const MAIL_SECURITY_NAMES[];

typedef struct {
    const char *host;
    int64_t port;
    MailSecurity security;
    const char *user; /* or NULL */
    const char *from;
    TextList to;
    UnknownMembers unknown;
} MailSettings;

typedef struct {
    const char *id; /* lasts through every change */
    const char *name;
    ChannelKind kind;
    TextList clients;   /* their ids; missing for every client */
    MailSettings *mail; /* only for e-mail */
    UnknownMembers unknown;

    const char *dir; /* the folder whose file it was read from */
} Channel;

typedef LIST_OF(Channel) Channels;

extern const Shape MAIL_SETTINGS_SHAPE, MAIL_ADDRESS_SHAPE;

bool channel_is_for(const Channel *channel, const char *client_id);

/* Those that a client's messages go to, from its own folder and the folders above it. */
bool channels_of_client(const char *client_dir, const Client *client, Channels *channels,
                        Arena *arena, Problems *problems);

/* Those of the folder, of the folders above it, and of these clients in it. */
bool channels_around(const char *dir, TextList client_dirs, Channels *channels, Arena *arena,
                     Problems *problems);

/* A channel is saved before its secret and removed after it, so that a crash never leaves a secret
 * that nothing shows. With a NULL secret, the stored one stays. */
bool channel_save(const Channel *channel, const char *secret, Problems *problems);
bool channel_remove(const Channel *channel, Problems *problems);

/* The one destination that the channel's secret is stored for. */
const char *channel_destination(const Channel *channel, Arena *arena);
