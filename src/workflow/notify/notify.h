/* Telling the consultant about a client: its outbox, and the sending of what waits there.
 *
 * Every function is safe to call again, at any time and from several processes. A message is queued
 * once, for the channels that the client has at that moment, even if it has none: a channel that is
 * added later never gets it. Nor does a channel get a digest with figures that it has had.
 * Queueing uses no network. None of this takes the lock of the client or
 * writes in a run. Times come from the job's `now`. */
#pragma once

#include "base/job.h"
#include "render/notice/notice.h"
#include "store/run.h"

/* The digest of the finished cycle in `run_dir`, whose report was saved in the folder `report_dir`
 * (or NULL). The run's id is its key, and the figures are only worked out when it is new. */
bool notify_queue_digest(const char *client_dir, const char *run_dir, const char *report_dir,
                         const Job *job);

/* `key` tells this occasion from others of the same kind and client, like a month for the cap, or
 * a run's id and an engine. An alert whose key was queued before is dropped. */
bool notify_queue_alert(const char *client_dir, const char *key, const Alert *alert,
                        const Job *job);

/* The digest of a cycle as it stands, for a person who asks. With `is_queued`, it is also queued,
 * unless the very same text was before. */
bool notify_make_digest(const char *client_dir, const Run *run, bool is_queued, Notice *notice,
                        Arena *arena, const Job *job);

/* A message counts once for each channel. */
typedef struct {
    int64_t sent;
    int64_t waiting;
} Delivered;

/* Sends what waits, oldest first, and adds to `delivered`. A channel that fails is reported with
 * the rule `service` and stops no other. What it missed is tried at the next call, and from the
 * third failure on only once an hour. False after any problem. */
bool notify_deliver(const char *client_dir, Delivered *delivered, const Job *job);
/* The same for a person who asks, with no pause after failures. */
bool notify_deliver_now(const char *client_dir, Delivered *delivered, const Job *job);
