#include "base/os/digest.h"
#include "base/text.h"
#include "store/client.h"
#include "workflow/notify/channels.h"
#include "workflow/notify/digest.h"
#include "workflow/notify/notify.h"
#include "workflow/notify/outbox.h"

/* A digest's last line says only where its report or its cycle is. */
static const char *figures_of(const Notice *digest, Arena *arena) {
    char *text = g_strchomp(arena_strdup(arena, digest->text));
    char *last_line = strrchr(text, '\n');
    if (last_line)
        *last_line = '\0';
    return text;
}

/* The channels for which a digest with the same figures was queued. A message that cannot be read
 * is for the delivery to report. */
static TextList channels_told(const char *client_dir, const Notice *notice, Arena *arena) {
    TextList told = {0};
    if (!text_equal(notice->kind, NOTICE_DIGEST))
        return told;
    const char *figures = figures_of(notice, arena);
    g_autoptr(Problems) ignored = problems_new();
    Messages messages = outbox_read(client_dir, arena, ignored);
    FOR_EACH (message, messages)
        if (text_equal(figures_of(&message->notice, arena), figures))
            FOR_EACH (delivery, message->deliveries)
                *LIST_ADD(arena, told) = delivery->channel;
    return told;
}

static bool queue(const char *client_dir, const Client *client, const char *key, Notice notice,
                  const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    Message message = {
        .id = outbox_message_id(client, notice.kind, key, arena),
        .key = key,
        .client_id = client->id,
        .client_name = client->name,
        .queued_at = moment_from(job->now, arena),
        .notice = notice,
    };
    g_autoptr(FolderLock) lock = outbox_lock(client_dir, job->problems);
    bool is_queued = false;
    if (!lock || !outbox_has(client_dir, message.id, &is_queued, job->problems))
        return false;
    if (is_queued)
        return true;
    Channels channels;
    if (!channels_of_client(client_dir, client, &channels, arena, job->problems))
        return false;
    LIST_SET_EMPTY(arena, message.deliveries);
    TextList told = channels_told(client_dir, &notice, arena);
    FOR_EACH (channel, channels)
        if (!text_list_has(told, channel->id))
            LIST_ADD(arena, message.deliveries)->channel = channel->id;
    return outbox_write(client_dir, &message, job->problems);
}

bool notify_queue_digest(const char *client_dir, const char *run_dir, const char *report_dir,
                         const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    const Client *client = client_read(client_dir, arena, job->problems);
    g_autoptr(Run) run = client ? run_open(run_dir, job->problems) : NULL;
    bool is_queued = false;
    if (!run || !outbox_has(client_dir, outbox_message_id(client, NOTICE_DIGEST, run->id, arena),
                            &is_queued, job->problems))
        return false;
    Notice notice;
    return is_queued || (digest_write(client, run, report_dir, &notice, arena, job) &&
                         queue(client_dir, client, run->id, notice, job));
}

bool notify_make_digest(const char *client_dir, const Run *run, bool is_queued, Notice *notice,
                        Arena *arena, const Job *job) {
    const Client *client = client_read(client_dir, arena, job->problems);
    if (!client || !digest_write(client, run, NULL, notice, arena, job))
        return false;
    const char *key = arena_printf(arena, "%s %s", run->id, digest_of_text(notice->text).hex);
    return !is_queued || queue(client_dir, client, key, *notice, job);
}

bool notify_queue_alert(const char *client_dir, const char *key, const Alert *alert,
                        const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    const Client *client = client_read(client_dir, arena, job->problems);
    return client &&
           queue(client_dir, client, key, notice_of_alert(client->name, alert, arena), job);
}
