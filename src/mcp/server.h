/* The Model Context Protocol, one message at a time. It serves the style with a handshake and the
 * one of 2026-07-28, in which each request names its version. It reads and prints nothing itself.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MCP_LINE_MAX = 1024 * 1024, MCP_BATCH_MAX = 100 };

typedef struct {
    const char *dir; /* a folder of clients, a client or a run */
    bool allows_writes;
    unsigned threads;
    const char *how_to_allow; /* a sentence, for a server that does not allow writes */
    const char *agreed;       /* the version of the handshake, or NULL */
} McpServer;

/* Appends the reply to one line, as one whole line. A notification or a blank line gets none. Of
 * a line that is longer than MCP_LINE_MAX, only the length is looked at. */
void mcp_answer(McpServer *server, const char *line, size_t length, GString *reply);
