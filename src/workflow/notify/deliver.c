/* An attempt is recorded before it is made, and its outcome after. So a disk that cannot be written
 * sends nothing, and a kill between the two can only repeat a message, under the same id. */
#include "base/text.h"
#include "store/client.h"
#include "workflow/notify/notify.h"
#include "workflow/notify/send.h"

/* A wrong password that is tried every minute may get the account locked. */
enum { PROMPT_ATTEMPTS = 3 };
#define LATER_PAUSE MICROS_AN_HOUR

typedef struct {
    const char *client_dir;
    Messages messages;
    bool may_pause;
    Delivered *delivered;
    Arena *arena;
    const Job *job;
} Round;

static bool must_pause(const Delivery *delivery, Micros now) {
    return delivery->attempts >= PROMPT_ATTEMPTS && delivery->tried_at.at <= now &&
           now < delivery->tried_at.at + LATER_PAUSE;
}

/* False when the outbox cannot be written, or the job is stopped. */
static bool attempt(const Round *round, const Channel *channel, const Message *message,
                    Delivery *delivery) {
    const Job *job = round->job;
    delivery->attempts++;
    delivery->tried_at = moment_from(job->now, round->arena);
    if (!job_may_go_on(job) || !outbox_write(round->client_dir, message, job->problems))
        return false;
    Sending sending = channel_send(channel, message, round->arena, job->problems);
    delivery->fault = sending.fault;
    delivery->is_channel_down = MAYBE_UNKNOWN;
    if (sending.fault) {
        delivery->is_channel_down = MAYBE_FROM(sending.is_channel_down);
        channel_report_fault(channel, sending.fault, "The message is kept, and is tried again. ",
                             IN_FILE(round->client_dir), job->problems);
    } else {
        delivery->sent_at = delivery->tried_at;
    }
    return outbox_write(round->client_dir, message, job->problems);
}

/* Behind a message that met a failing channel the others wait, untried and in their order. */
static bool deliver_to(const Round *round, const Channel *channel) {
    bool is_down = false;
    FOR_EACH (message, round->messages) {
        Delivery *delivery = message_delivery(message, channel->id);
        if (!delivery || delivery->sent_at.text)
            continue;
        bool waits = is_down || (round->may_pause && must_pause(delivery, round->job->now));
        if (!waits && !attempt(round, channel, message, delivery))
            return false;
        is_down |= delivery->is_channel_down == MAYBE_YES;
        round->delivered->sent += delivery->sent_at.text != NULL;
        round->delivered->waiting += delivery->sent_at.text == NULL;
    }
    return true;
}

static bool deliver(const char *client_dir, bool may_pause, Delivered *delivered, const Job *job) {
    if (!outbox_is_at(client_dir))
        return true;
    g_autoptr(Arena) arena = arena_new();
    size_t errors = problems_errors(job->problems);
    const Client *client = client_read(client_dir, arena, job->problems);
    g_autoptr(FolderLock) lock = client ? outbox_lock(client_dir, job->problems) : NULL;
    Channels channels;
    if (!lock || !channels_of_client(client_dir, client, &channels, arena, job->problems))
        return false;
    if (!channels.count)
        return true;
    /* What a killed sender recorded last may not be on the disk yet. */
    if (!folder_lock_sync_once(lock))
        return fs_fail(job->problems, "sync the outbox of", client_dir);
    Round round = {client_dir, outbox_read(client_dir, arena, job->problems),
                   may_pause,  delivered,
                   arena,      job};
    FOR_EACH (channel, channels)
        if (!deliver_to(&round, channel))
            return false;
    return problems_errors(job->problems) == errors;
}

bool notify_deliver(const char *client_dir, Delivered *delivered, const Job *job) {
    return deliver(client_dir, true, delivered, job);
}

bool notify_deliver_now(const char *client_dir, Delivered *delivered, const Job *job) {
    return deliver(client_dir, false, delivered, job);
}
