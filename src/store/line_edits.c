#include "store/line_edits.h"

#include "base/phrase.h"

enum { PIECE = 16 * 1024 * 1024 };

bool line_edits_equal(LineEdits a, LineEdits b) {
    bool equal = a.count == b.count;
    for (size_t i = 0; equal && i < a.count; i++)
        equal = a.items[i].offset == b.items[i].offset &&
                g_strcmp0(a.items[i].old_line, b.items[i].old_line) == 0 &&
                g_strcmp0(a.items[i].new_line, b.items[i].new_line) == 0;
    return equal;
}

static int64_t end_of(const LineEdit *edit) {
    return edit->offset + (int64_t)strlen(edit->old_line) + 1;
}

static bool holds_old_line(Fd from, const LineEdit *edit) {
    g_autofree char *wanted = g_strconcat(edit->offset ? "\n" : "", edit->old_line, "\n", NULL);
    size_t length = strlen(wanted);
    g_autofree char *held = g_malloc(length);
    return fs_read_at(from, held, length, MAX(edit->offset - 1, 0)) == (ssize_t)length &&
           memcmp(held, wanted, length) == 0;
}

bool line_edits_fit(LineEdits edits, Fd from) {
    FOR_EACH (edit, edits)
        if ((edit != edits.items && edit->offset < end_of(edit - 1)) || !holds_old_line(from, edit))
            return false;
    return true;
}

typedef struct {
    Fd from;
    int64_t length;
    Fd to;
    const Job *job;
} Copying;

static bool end_piece(const Copying *copying, int64_t end) {
    return !copying->job ||
           (fs_sync(copying->to) && job_advance(copying->job, PHRASE("Writing the correction"),
                                                (uint64_t)end, (uint64_t)copying->length));
}

static bool copy_span(const Copying *copying, int64_t start, int64_t end) {
    while (start < end) {
        int64_t next = MIN(end, (start / PIECE + 1) * PIECE);
        if (!fs_copy(copying->from, start, next - start, copying->to) ||
            (next % PIECE == 0 && !end_piece(copying, next)))
            return false;
        start = next;
    }
    return true;
}

bool line_edits_copy(LineEdits edits, Fd from, int64_t length, Fd to, const Job *job) {
    const Copying copying = {from, length, to, job};
    int64_t copied = 0;
    FOR_EACH (edit, edits) {
        g_autofree char *line = edit->new_line ? g_strconcat(edit->new_line, "\n", NULL) : NULL;
        if (!copy_span(&copying, copied, edit->offset) ||
            (line && !fs_write(to, line, strlen(line))))
            return false;
        copied = end_of(edit);
    }
    return copy_span(&copying, copied, length) && end_piece(&copying, length);
}
