/* One line of an access log, in any format. No reader gives the visitor's address. */
#pragma once

#include "base/json/parser.h"
#include "base/moment.h"

typedef enum {
    LINE_UNREADABLE,
    LINE_REQUEST,
    LINE_WITHOUT_AGENT, /* a request, in a format that leaves out who made it */
    LINE_OTHER,         /* the server's own note, or a connection that asked for nothing */
    LINE_KINDS,
} LineKind;

/* Its texts last until the next line is read. */
typedef struct {
    Micros at;
    int status;
    const char *host; /* perhaps with a port; empty where the log names none */
    const char *method;
    const char *target;  /* with its query */
    const char *referer; /* NULL where the log has no such field */
    const char *agent;
} LogRequest;

/* Apache's and nginx's format. It cuts `line`, which a NUL closes at `end`, into its fields. */
LineKind log_read_combined(char *line, char *end, LogRequest *request);

/* Caddy's and Cloudflare's formats. JSON_PADDING bytes must be readable after `end`. */
LineKind log_read_json(const char *line, const char *end, JsonParser *parser, LogRequest *request);
