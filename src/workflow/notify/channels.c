#include "workflow/notify/channels.h"

#include "base/os/folder_lock.h"
#include "base/os/probe.h"
#include "base/text.h"
#include "store/client.h"
#include "store/json_file.h"
#include "store/secrets.h"

#define CHANNELS_FORMAT "geoloop-channels/1"

typedef struct {
    const char *format;
    Channels channels;
    UnknownMembers unknown;
} ChannelFile;

const char *const CHANNEL_KIND_NAMES[] = {"email", "slack", "webhook", NULL};
const char *const MAIL_SECURITY_NAMES[] = {"starttls", "tls", NULL};

static const TextForm ADDRESS_FORM = {mail_is_address, RULE_SCHEMA, "an e-mail address",
                                      "Write one bare address, like ada@example.com."};
const Shape MAIL_ADDRESS_SHAPE = {SHAPE_TEXT, .form = &ADDRESS_FORM};
static const Shape RECIPIENTS_SHAPE = {SHAPE_LIST, .filled = true, .items = &MAIL_ADDRESS_SHAPE,
                                       .most = RECIPIENTS_MAX};
static const TextForm HOST_FORM = {mail_is_host, RULE_SCHEMA, "a server's name",
                                   "Write the bare name, like smtp.example.com.", .secret = true};
static const Shape MAIL_HOST_SHAPE = {SHAPE_TEXT, .form = &HOST_FORM};

static const Member MAIL_MEMBERS[] = {
    MEMBER(MailSettings, host, "host", &MAIL_HOST_SHAPE, "the mail server"),
    MEMBER(MailSettings, port, "port", COUNT_FROM(1, PORT_MAX), "its port"),
    MEMBER(MailSettings, security, "security", CHOICE_OF(MAIL_SECURITY_NAMES), "how TLS begins"),
    MEMBER(MailSettings, user, "user", &TEXT_OR_NULL_SHAPE, "the login's user name",
           .optional = true),
    MEMBER(MailSettings, from, "from", &MAIL_ADDRESS_SHAPE, "the sender's address"),
    MEMBER(MailSettings, to, "to", &RECIPIENTS_SHAPE, "the recipients' addresses"),
};
const Shape MAIL_SETTINGS_SHAPE = {OBJECT_OF(MailSettings, MAIL_MEMBERS),
                                   KEEPING_UNKNOWN(MailSettings), .nullable = true};
static const Shape CLIENT_IDS_SHAPE = {SHAPE_LIST, .nullable = true, .items = &FILLED_TEXT_SHAPE};

static const Member CHANNEL_MEMBERS[] = {
    MEMBER(Channel, id, "id", &FILLED_TEXT_SHAPE, "an id that no other channel has"),
    MEMBER(Channel, name, "name", &FILLED_TEXT_SHAPE, "the channel's name"),
    MEMBER(Channel, kind, "kind", CHOICE_OF(CHANNEL_KIND_NAMES), "the kind of channel"),
    MEMBER(Channel, clients, "clients", &CLIENT_IDS_SHAPE, "the clients' ids, or null for all"),
    MEMBER(Channel, mail, "mail", &MAIL_SETTINGS_SHAPE,
           "the settings of an e-mail channel, else null"),
};
static const Shape CHANNEL_SHAPE = {OBJECT_OF(Channel, CHANNEL_MEMBERS), KEEPING_UNKNOWN(Channel)};
static const Shape CHANNELS_SHAPE = {SHAPE_LIST, .items = &CHANNEL_SHAPE, .most = CHANNELS_MAX};

static const Member FILE_MEMBERS[] = {
    MEMBER(ChannelFile, format, "format", &TEXT_SHAPE, "\"" CHANNELS_FORMAT "\""),
    MEMBER(ChannelFile, channels, "channels", &CHANNELS_SHAPE, "a list of channels"),
};
static const Shape FILE_SHAPE = {OBJECT_OF(ChannelFile, FILE_MEMBERS),
                                 KEEPING_UNKNOWN(ChannelFile)};

static bool check_mail_settings(Channels channels, Check *check) {
    FOR_EACH (channel, channels)
        if ((channel->kind == CHANNEL_EMAIL) != (channel->mail != NULL))
            return check_report(check, RULE_SCHEMA,
                                POINTER(check, "/channels/%td/mail", channel - channels.items),
                                "An e-mail channel has mail settings, and no other kind has.\n"
                                "Mend the channel %s, or take it out of the file.",
                                QUOTE(channel->name));
    return true;
}

/* A folder with no such file has no channel. */
static ChannelFile *read_file(const char *dir, Arena *arena, Problems *problems) {
    const char *path = arena_take(arena, g_build_filename(dir, CHANNELS_FILE, NULL));
    if (!probe_is_file(path)) {
        ChannelFile *none = ARENA_NEW(arena, ChannelFile, 1);
        none->format = CHANNELS_FORMAT;
        LIST_SET_EMPTY(arena, none->channels);
        return none;
    }
    ChannelFile *file = json_file_read(path, &FILE_SHAPE, CHANNELS_FORMAT, arena, problems);
    Check check = {problems, IN_FILE(path), arena};
    return file && check_mail_settings(file->channels, &check) ? file : NULL;
}

static bool has_channel(Channels channels, const char *id) {
    FOR_EACH (channel, channels)
        if (text_equal(channel->id, id))
            return true;
    return false;
}

bool channel_is_for(const Channel *channel, const char *client_id) {
    return !channel->clients.items || text_list_has(channel->clients, client_id);
}

/* With no client's id, it takes the channels of every client. */
static bool add_at_and_above(const char *start, const char *client_id, Channels *channels,
                             Arena *arena, Problems *problems) {
    const char *dir = arena_take(arena, fs_real_path(start));
    for (int level = 0; level <= CLIENTS_DEPTH_MAX; level++) {
        const ChannelFile *file = read_file(dir, arena, problems);
        if (!file)
            return false;
        FOR_EACH (channel, file->channels) {
            channel->dir = dir;
            bool applies = !client_id || channel_is_for(channel, client_id);
            if (applies && !has_channel(*channels, channel->id))
                *LIST_ADD(arena, *channels) = *channel;
        }
        dir = arena_take(arena, g_path_get_dirname(dir));
    }
    return true;
}

bool channels_of_client(const char *client_dir, const Client *client, Channels *channels,
                        Arena *arena, Problems *problems) {
    *channels = (Channels){0};
    return add_at_and_above(client_dir, client->id, channels, arena, problems);
}

bool channels_around(const char *dir, TextList client_dirs, Channels *channels, Arena *arena,
                     Problems *problems) {
    *channels = (Channels){0};
    bool is_read = add_at_and_above(dir, NULL, channels, arena, problems);
    FOR_EACH (client_dir, client_dirs)
        is_read = is_read && add_at_and_above(*client_dir, NULL, channels, arena, problems);
    return is_read;
}

/* Under the lock of the channel's folder. A changed channel keeps its place. */
static bool rewrite_file(const Channel *changed, bool is_kept, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const ChannelFile *old = read_file(changed->dir, arena, problems);
    if (!old)
        return false;
    ChannelFile file = *old;
    LIST_SET_EMPTY(arena, file.channels);
    FOR_EACH (channel, old->channels) {
        bool is_it = text_equal(channel->id, changed->id);
        if (is_kept || !is_it)
            *LIST_ADD(arena, file.channels) = is_it ? *changed : *channel;
    }
    if (is_kept && !has_channel(file.channels, changed->id))
        *LIST_ADD(arena, file.channels) = *changed;
    g_autofree char *path = g_build_filename(changed->dir, CHANNELS_FILE, NULL);
    if (file.channels.count > CHANNELS_MAX)
        return problems_add(problems, RULE_LIMIT, IN_FILE(path),
                            "A folder can have %d channels.\nRemove one first.", CHANNELS_MAX);
    return json_file_write(path, &FILE_SHAPE, &file, problems);
}

bool channel_save(const Channel *channel, const char *secret, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(FolderLock) lock = folder_lock_exclusive(channel->dir, problems);
    return lock && rewrite_file(channel, true, problems) &&
           (!secret ||
            secrets_put(channel->id, channel_destination(channel, arena), secret, problems));
}

bool channel_remove(const Channel *channel, Problems *problems) {
    g_autoptr(FolderLock) lock = folder_lock_exclusive(channel->dir, problems);
    return lock && secrets_remove(channel->id, problems) && rewrite_file(channel, false, problems);
}

const char *channel_destination(const Channel *channel, Arena *arena) {
    const MailSettings *mail = channel->mail;
    if (!mail)
        return "webhook";
    return arena_printf(arena, "smtp %s:%d %s", mail->host, (int)mail->port,
                        mail->user ? mail->user : "");
}
