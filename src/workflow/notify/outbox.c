#include "workflow/notify/outbox.h"

#include "base/os/digest.h"
#include "base/os/probe.h"
#include "base/text.h"
#include "store/json_file.h"

#include <stdlib.h>

#define MESSAGE_FORMAT "geoloop-message/1"

enum { ID_DIGITS = 24, SUBJECT_MAX = 200 };

static bool is_message_id(const char *text) {
    return g_str_has_prefix(text, "m-") && strspn(text + 2, "0123456789abcdef") == ID_DIGITS &&
           !text[2 + ID_DIGITS];
}

static bool is_subject(const char *text) {
    size_t length = 0;
    while (g_ascii_isprint(text[length]))
        length++;
    return !text[length] && length <= SUBJECT_MAX;
}

/* Both become headers, and the file may have been edited. */
#define RESTORE "Restore the file, or remove it."
static const TextForm ID_FORM = {is_message_id, RULE_SCHEMA, "a message's id", RESTORE};
static const TextForm SUBJECT_FORM = {is_subject, RULE_SCHEMA, "one short line of ASCII", RESTORE};
static const Shape ID_SHAPE = {SHAPE_TEXT, .form = &ID_FORM};
static const Shape SUBJECT_SHAPE = {SHAPE_TEXT, .form = &SUBJECT_FORM};

static const Member DELIVERY_MEMBERS[] = {
    MEMBER(Delivery, channel, "channel", &FILLED_TEXT_SHAPE, "the channel's id"),
    MEMBER(Delivery, attempts, "attempts", &TALLY_SHAPE, "how often it was tried"),
    MEMBER(Delivery, tried_at, "triedAt", &TIME_OR_NULL_SHAPE, "when it was last tried"),
    MEMBER(Delivery, sent_at, "sentAt", &TIME_OR_NULL_SHAPE, "when it was sent"),
    MEMBER(Delivery, fault, "fault", &TEXT_OR_NULL_SHAPE, "why the last attempt failed"),
    MEMBER(Delivery, is_channel_down, "channelDown", &MAYBE_SHAPE,
           "whether the channel was at fault, and not the message"),
};
static const Shape DELIVERY_SHAPE = {OBJECT_OF(Delivery, DELIVERY_MEMBERS),
                                     KEEPING_UNKNOWN(Delivery)};

static const Member MEMBERS[] = {
    MEMBER(Message, format, "format", &TEXT_SHAPE, "\"" MESSAGE_FORMAT "\""),
    MEMBER(Message, id, "id", &ID_SHAPE, "the message's id"),
    MEMBER(Message, notice.kind, "kind", &FILLED_TEXT_SHAPE, "the kind of message"),
    MEMBER(Message, key, "key", &TEXT_SHAPE, "the occasion that it is about"),
    MEMBER(Message, client_id, "clientId", &FILLED_TEXT_SHAPE, "the client's id"),
    MEMBER(Message, client_name, "clientName", &FILLED_TEXT_SHAPE, "the client's name"),
    MEMBER(Message, queued_at, "queuedAt", &TIME_SHAPE, "when it was queued"),
    MEMBER(Message, notice.subject, "subject", &SUBJECT_SHAPE, "its subject"),
    MEMBER(Message, notice.text, "text", &FILLED_TEXT_SHAPE, "its text"),
    MEMBER(Message, notice.details, "details", &JSON_OR_NULL_SHAPE, "its facts, for programs"),
    MEMBER(Message, deliveries, "deliveries", LIST_SHAPE_OF(&DELIVERY_SHAPE),
           "one delivery for each channel"),
};
static const Shape SHAPE = {OBJECT_OF(Message, MEMBERS), KEEPING_UNKNOWN(Message)};

static char *folder_of(const char *client_dir) {
    return g_build_filename(client_dir, OUTBOX_FOLDER, NULL);
}

static char *path_of(const char *client_dir, const char *id) {
    return g_strdup_printf("%s/" OUTBOX_FOLDER "/%s.json", client_dir, id);
}

const char *outbox_message_id(const Client *client, const char *kind, const char *key,
                              Arena *arena) {
    Digest digest = digest_of_text(arena_printf(arena, "%s\n%s\n%s", client->id, kind, key));
    return arena_printf(arena, "m-%.*s", ID_DIGITS, digest.hex);
}

bool outbox_is_at(const char *client_dir) {
    g_autofree char *folder = folder_of(client_dir);
    return fs_exists(folder);
}

FolderLock *outbox_lock(const char *client_dir, Problems *problems) {
    g_autofree char *folder = folder_of(client_dir);
    return fs_make_folder(folder, problems) ? folder_lock_exclusive(folder, problems) : NULL;
}

bool outbox_has(const char *client_dir, const char *id, bool *has, Problems *problems) {
    g_autofree char *path = path_of(client_dir, id);
    *has = probe_is_file(path);
    if (!*has)
        return true;
    g_auto(Fd) fd = fs_open_input(path, problems);
    return fd >= 0 && fs_sync_parent(path, problems);
}

static int by_age(const void *first, const void *second) {
    const Message *a = first;
    const Message *b = second;
    int order = ORDER(a->queued_at.at, b->queued_at.at);
    return order ? order : strcmp(a->id, b->id);
}

Messages outbox_read(const char *client_dir, Arena *arena, Problems *problems) {
    g_autofree char *folder = folder_of(client_dir);
    TextList names = {0};
    Messages messages = {0};
    if (!fs_exists(folder) || !fs_list_tree(folder, &names, arena, problems))
        return messages;
    FOR_EACH (name, names) {
        /* Temporary files, and the copies that a syncing program makes, have other names. */
        if (!g_str_has_suffix(*name, ".json"))
            continue;
        const char *id = arena_strndup(arena, *name, strlen(*name) - strlen(".json"));
        if (!is_message_id(id))
            continue;
        Message *message = json_file_read(arena_take(arena, path_of(client_dir, id)), &SHAPE,
                                          MESSAGE_FORMAT, arena, problems);
        if (message && text_equal(message->id, id))
            *LIST_ADD(arena, messages) = *message;
    }
    if (messages.count)
        qsort(messages.items, messages.count, sizeof(Message), by_age);
    return messages;
}

bool outbox_write(const char *client_dir, const Message *message, Problems *problems) {
    g_autofree char *path = path_of(client_dir, message->id);
    Message written = *message;
    written.format = MESSAGE_FORMAT;
    return json_file_write(path, &SHAPE, &written, problems);
}

Delivery *message_delivery(const Message *message, const char *channel_id) {
    FOR_EACH (delivery, message->deliveries)
        if (text_equal(delivery->channel, channel_id))
            return delivery;
    return NULL;
}
