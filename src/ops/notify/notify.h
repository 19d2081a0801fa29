/* What the operations on channels and digests share: finding a channel, and their results. */
#pragma once

#include "ops/context.h"
#include "workflow/client/found_clients.h"
#include "workflow/notify/channels.h"
#include "workflow/notify/notify.h"

/* The folder that a call is about, with its clients and every channel that bears on them. */
typedef struct {
    const char *dir;
    FoundClients clients;
    Channels channels;
} ChannelScope;

/* A run stands for its client. A client that cannot be read is left out, with a warning. */
bool op_channel_scope(OpCall *call, ChannelScope *scope);
/* The one with that name or id. NULL after a problem at the field `name`. */
const Channel *op_find_channel(OpCall *call, const ChannelScope *scope, const char *name);

typedef struct {
    const char *name;
} ChannelName;
extern const Shape CHANNEL_NAME_SHAPE;

typedef struct {
    Channel channel;
    TextList client_names; /* missing for every client */
    bool is_ready;         /* its secret is stored */
    int64_t waiting;
    const char *fault; /* of a message that waits, or NULL */
    Moment last_sent_at;
} ChannelState;

typedef struct {
    LIST_OF(ChannelState) channels;

    ChannelScope scope;
} ChannelsResult;

/* Whom it is for: "Acme, Brindle", or "all in the folder “clients”". */
const char *channel_state_clients(const ChannelState *state, Arena *arena);

extern const Shape CHANNELS_RESULT_SHAPE;
/* Describes the channels as they are now. */
bool channels_result_fill(OpCall *call, ChannelsResult *result);

typedef struct {
    Notice notice;
    Delivered delivered;

    bool is_sent;
} DigestResult;

#define DELIVERED_MEMBERS(Struct, field)                         \
    MEMBER(Struct, field.sent, "sent", &TALLY_SHAPE,             \
           "the messages that went now, once for each channel"), \
        MEMBER(Struct, field.waiting, "waiting", &TALLY_SHAPE, "those that still wait")

typedef struct {
    Delivered delivered;
} RetryResult;
