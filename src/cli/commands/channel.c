#include "cli/operation.h"
#include "cli/output.h"
#include "ops/notify/notify.h"

#define CLIENTS_OPTION FOLDER_OPTION("a folder of clients, or one client")
#define SETTING_OPTIONS                                                                    \
    {"secret-file", "FILE",                                                                \
     "a file that holds the webhook's address or the mail password; - for standard input", \
     .field = "secret"},                                                                   \
        {"to", "ADDRESS"}, {"server", "HOST"}, {"port"}, {"security"}, {"user", "NAME"},   \
        {"from", "ADDRESS"}, {                                                             \
        "client", "CLIENT"                                                                 \
    }

static Cell state_cell(const ChannelState *state, Arena *arena) {
    if (!state->is_ready)
        return (Cell){"needs its secret"};
    if (state->waiting)
        return (Cell){arena_printf(arena, "%s waiting", NUMBER((size_t)state->waiting)),
                      state->fault};
    return state->last_sent_at.text
               ? (Cell){arena_printf(arena, "last sent %s",
                                     DAY_TEXT(time_day(state->last_sent_at.at)))}
               : (Cell){"nothing sent yet", .quiet = true};
}

static void say_channels(Call *call, const void *value) {
    static const char *const TITLES[] = {"Channel", "Kind", "Clients", "State"};
    const ChannelsResult *result = value;
    if (!result->channels.count) {
        say(call, "No channel yet. `geoloop channel add --help` shows how to add one.\n");
        return;
    }
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(Page) page = page_new(output_medium(), out);
    Table *table = table_new(page);
    for (size_t i = 0; i < G_N_ELEMENTS(TITLES); i++)
        table_add_column(table, TITLES[i], i ? COLUMN_TEXT : COLUMN_KEY);
    FOR_EACH (state, result->channels) {
        const MailSettings *mail = state->channel.mail;
        table_add_text(table, state->channel.name);
        table_add_cell(
            table, (Cell){CHANNEL_KIND_NAMES[state->channel.kind],
                          mail ? arena_take(call->arena, text_list_join(mail->to, ", ")) : NULL});
        table_add_text(table, channel_state_clients(state, call->arena));
        table_add_cell(table, state_cell(state, call->arena));
    }
    page_table(page, table);
    say_rendered(call, out);
}

static void say_saved(Call *call, const void *value) {
    say_channels(call, value);
    say(call, "\nNext: geoloop channel test %s --dir %s\n",
        shell_word(call, call->operands.items[0]),
        shell_word(call, ((const ChannelsResult *)value)->scope.dir));
}

static void say_tested(Call *call, const void *value) {
    say(call, "%s took the test message. Check that it arrived.\n",
        ((const ChannelName *)value)->name);
}

static void say_delivered(const Call *call, Delivered delivered) {
    say(call, "Sent %s, and %s waiting.\n", COUNTED((size_t)delivered.sent, "message"),
        text_count((size_t)delivered.waiting, "is", "are").text);
}

static void say_retried(Call *call, const void *value) {
    say_delivered(call, ((const RetryResult *)value)->delivered);
}

static void say_digest(Call *call, const void *value) {
    const DigestResult *result = value;
    g_autoptr(GString) text = g_string_new(result->notice.text);
    say_rendered(call, text);
    if (!result->is_sent)
        return;
    say(call, "\n");
    if (result->delivered.sent || result->delivered.waiting)
        say_delivered(call, result->delivered);
    else if (!problems_errors(call->problems))
        say(call, "This very text was sent before, so it is not sent again.\n");
}

const Command COMMAND_CHANNEL_ADD = {
    .operation = &OPERATION_CHANNEL_ADD,
    .example = "channel add team --kind slack --secret-file webhook.txt --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS({"kind", "KIND"}, SETTING_OPTIONS, CLIENTS_OPTION),
    .say = say_saved,
};

const Command COMMAND_CHANNEL_EDIT = {
    .operation = &OPERATION_CHANNEL_EDIT,
    .example = "channel edit team --client acme --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(SETTING_OPTIONS, {"no-login"}, {"all-clients"}, CLIENTS_OPTION),
    .say = say_saved,
};

const Command COMMAND_CHANNEL_LIST = {
    .operation = &OPERATION_CHANNEL_LIST,
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_channels,
};

const Command COMMAND_CHANNEL_TEST = {
    .operation = &OPERATION_CHANNEL_TEST,
    .example = "channel test team --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_tested,
};

const Command COMMAND_CHANNEL_REMOVE = {
    .operation = &OPERATION_CHANNEL_REMOVE,
    .example = "channel remove team --dir clients",
    ONE_OPERAND("NAME", "name"),
    .options = OPTIONS(CLIENTS_OPTION),
    .say = say_channels,
};

const Command COMMAND_CHANNEL_RETRY = {
    .operation = &OPERATION_CHANNEL_RETRY,
    .options = OPTIONS(CLIENTS_OPTION),
    .partial_refusal = "What could be sent was sent.",
    .say = say_retried,
};

const Command COMMAND_DIGEST = {
    .operation = &OPERATION_DIGEST,
    .example = "digest --dir clients/acme",
    .options =
        OPTIONS({"send"},
                {"dir", "CLIENT",
                 "the client's folder, or one of its runs (default: where you are)", OPTION_PATH}),
    .say = say_digest,
};
