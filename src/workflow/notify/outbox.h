/* A client's messages, sent or not: one file each in its folder `outbox`. A file's name comes from
 * the message's key, and the file stays for ever, which is how a message is queued only once. */
#pragma once

#include "base/json/shape.h"
#include "base/os/folder_lock.h"
#include "model/client.h"
#include "render/notice/notice.h"

#define OUTBOX_FOLDER "outbox"

/* A message's way to one channel. */
typedef struct {
    const char *channel; /* its id */
    int64_t attempts;
    Moment tried_at;
    Moment sent_at;
    const char *fault;     /* of the last attempt, or NULL */
    Maybe is_channel_down; /* with a fault: any other message would have failed too */
    UnknownMembers unknown;
} Delivery;

typedef struct {
    const char *format;
    const char *id;
    const char *key;
    const char *client_id; /* these two are NULL in a test, which is never stored */
    const char *client_name;
    Moment queued_at;
    Notice notice;
    LIST_OF(Delivery) deliveries;
    UnknownMembers unknown;
} Message;

typedef LIST_OF(Message) Messages;

/* The same for the same client, kind and key, on any machine. */
const char *outbox_message_id(const Client *client, const char *kind, const char *key,
                              Arena *arena);
bool outbox_is_at(const char *client_dir);
/* It is apart from the client's own lock, so that a slow server holds up no other work. */
FolderLock *outbox_lock(const char *client_dir, Problems *problems);

/* Sets `has`. A message that is there is durable by then. */
bool outbox_has(const char *client_dir, const char *id, bool *has, Problems *problems);
/* Oldest first. A message that cannot be read is reported and left out. */
Messages outbox_read(const char *client_dir, Arena *arena, Problems *problems);
/* Only under the outbox's lock. */
bool outbox_write(const char *client_dir, const Message *message, Problems *problems);

/* NULL when the message is not for that channel. */
Delivery *message_delivery(const Message *message, const char *channel_id);
