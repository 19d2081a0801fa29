/* Messages to `geoloop mcp`, one a line. The served folder is a file, so no tool finds a client. */
#include "base/json/shape.h"
#include "base/text.h"
#include "mcp/server.h"
#include "trial.h"

static void expect_reply(const json_t *reply) {
    g_assert_cmpstr(json_string_value(json_object_get(reply, "jsonrpc")), ==, "2.0");
    g_assert_nonnull(json_object_get(reply, "id"));
    g_assert_true(!json_object_get(reply, "result") != !json_object_get(reply, "error"));
}

static void try_line(McpServer *server, const char *line, size_t length) {
    g_autoptr(GString) text = g_string_new("");
    mcp_answer(server, line, length, text);
    if (!text->len)
        return;
    g_assert_cmpuint(strcspn(text->str, "\r\n"), ==, text->len - 1);
    g_autoptr(json_t) reply = json_loads(text->str, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, NULL);
    for (size_t i = 0; i < json_array_size(reply); i++)
        expect_reply(json_array_get(reply, i));
    if (!json_array_size(reply))
        expect_reply(reply);
}

void fuzz_mcp(const Trial *trial) {
    McpServer server = {trial_file(trial), .allows_writes = true, .threads = 1};
    const char *end = trial->bytes + trial->length;
    for (const char *line = trial->bytes; line < end;) {
        const char *stop = memchr(line, '\n', (size_t)(end - line));
        stop = stop ? stop : end;
        try_line(&server, line, (size_t)(stop - line));
        line = stop + 1;
    }
}
