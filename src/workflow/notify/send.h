/* One attempt to hand one message to one channel. It stores nothing. */
#pragma once

#include "workflow/notify/channels.h"
#include "workflow/notify/outbox.h"

typedef struct {
    const char *fault;    /* NULL when it was sent. It never holds a secret */
    bool is_channel_down; /* any other message would have failed too */
} Sending;

/* Only a failure of the machine goes to `problems` too. */
Sending channel_send(const Channel *channel, const Message *message, Arena *arena,
                     Problems *problems);
/* Reports the fault of an attempt, with `consequence` before the remedy. Returns false. */
bool channel_report_fault(const Channel *channel, const char *fault, const char *consequence,
                          Place place, Problems *problems);

/* Whether a webhook may have this address: HTTPS, or plain HTTP to this machine. */
bool webhook_is_address(const char *text);
