/* The forms in which an answer arrives. Each turns bytes into a capture, with no I/O. */
#pragma once

#include "model/capture.h"

enum { REPLY_BYTES_MAX = 32 * 1024 * 1024 };

/* A paste, a saved page or a service's reply. */
typedef struct {
    const char *bytes; /* exactly as received, and followed by a NUL */
    size_t length;
    const Prompt *prompt; /* the question that it is filed under */
    const char *surface;  /* where the user says that it came from, or NULL */
    int http_status;      /* or 0 */
    bool names_a_wait;    /* it came with a Retry-After header */
} Reply;

typedef struct {
    const char *name;   /* for --from */
    const char *ending; /* of its evidence file, like "md" */
    bool (*recognises)(const Reply *reply);
    /* Fills a blank capture, in the check's arena, with what the reply itself says. An attempt that
     * failed is still a capture; false means that the bytes cannot be filed at all. */
    bool (*read)(const Reply *reply, Capture *capture, Check *check);
} Format;

/* The formats' and the adapters' names: all that one answer can be read as. */
TextList format_names(Arena *arena);

/* The format called `name`, or with NULL the one that the reply is in. NULL, after a problem, when
 * that cannot be told. */
const Format *format_choose(const char *name, const Reply *reply, Check *check);
