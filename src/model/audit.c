#include "model/audit.h"

#define FIELD(...) MEMBER(AuditEntry, __VA_ARGS__)
static const Member MEMBERS[] = {
    FIELD(draw, "draw", &COUNT_SHAPE, "the number of the draw, from 1"),
    FIELD(drawn_at, "drawnAt", &TIME_SHAPE, "the time of the draw"),
    FIELD(capture_id, "captureId", &FILLED_TEXT_SHAPE, "the id of a capture"),
    FIELD(drawn, "drawn", &BOOL_SHAPE, "whether it is in the sample"),
    FIELD(subject_ids, "subjectIds", &TEXTS_SHAPE, "the subjects that it is judged for"),
    FIELD(mentioned, "mentioned", &TEXTS_SHAPE, "those suggested as mentioned"),
    FIELD(recommended, "recommended", &TEXTS_SHAPE, "those suggested as recommended"),
    FIELD(cited, "cited", &TEXTS_SHAPE, "those suggested as cited"),
};

const Shape AUDIT_ENTRY_SHAPE = {OBJECT_OF(AuditEntry, MEMBERS)};

Audit *audit_new(void) {
    Audit *audit = g_new0(Audit, 1);
    audit->drawn = interner_new();
    audit->arena = arena_new();
    return audit;
}

void audit_free(Audit *audit) {
    if (!audit)
        return;
    interner_free(audit->drawn);
    arena_free(audit->arena);
    g_free(audit);
}

void audit_add(Audit *audit, const AuditEntry *entry) {
    if (entry->draw != audit->draw) {
        arena_reset(audit->arena);
        interner_free(audit->drawn);
        *audit = (Audit){entry->draw, .drawn = interner_new(), audit->arena};
    }
    const AuditEntry *copy = shape_copy(&AUDIT_ENTRY_SHAPE, entry, audit->arena);
    *LIST_ADD(audit->arena, audit->entries) = *copy;
    if (entry->drawn)
        interner_add(audit->drawn, entry->capture_id, NULL);
}

bool audit_has_drawn(const Audit *audit, const char *capture_id) {
    return interner_find(audit->drawn, capture_id) != NOT_INTERNED;
}
