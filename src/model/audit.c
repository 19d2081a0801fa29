#include "model/audit.h"

#define FIELD(...) MEMBER(AuditEntry, __VA_ARGS__)
static const Member FIRST_MEMBERS[] = {
    FIELD(draw, "draw", &COUNT_SHAPE, "the number of the draw, from 1"),
    FIELD(drawn_at, "drawnAt", &TIME_SHAPE, "the time of the draw"),
    FIELD(capture_id, "captureId", &FILLED_TEXT_SHAPE, "the id of a capture"),
    FIELD(drawn, "drawn", &BOOL_SHAPE, "whether it is in the sample"),
    FIELD(subject_ids, "subjectIds", &TEXTS_SHAPE, "the subjects that it is judged for"),
};

const Shape *audit_entry_shape(void) {
    static Member members[G_N_ELEMENTS(FIRST_MEMBERS) + LABEL_COUNT];
    static Shape shape = {OBJECT_OF(AuditEntry, members)};
    static gsize is_filled;
    if (!g_once_init_enter(&is_filled))
        return &shape;
    memcpy(members, FIRST_MEMBERS, sizeof FIRST_MEMBERS);
    shape.member_count = G_N_ELEMENTS(FIRST_MEMBERS);
    for (LabelId id = 0; id < LABEL_COUNT; id++)
        if (LABELS[id].suggested)
            members[shape.member_count++] =
                (Member){LABELS[id].name, strlen(LABELS[id].name),
                         offsetof(AuditEntry, suggested) + id * sizeof(TextList), &TEXTS_SHAPE,
                         "the subjects that this label was suggested for"};
    g_once_init_leave(&is_filled, 1);
    return &shape;
}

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
    const AuditEntry *copy = shape_copy(audit_entry_shape(), entry, audit->arena);
    *LIST_ADD(audit->arena, audit->entries) = *copy;
    if (entry->drawn)
        interner_add(audit->drawn, entry->capture_id, NULL);
}

bool audit_has_drawn(const Audit *audit, const char *capture_id) {
    return interner_find(audit->drawn, capture_id) != NOT_INTERNED;
}
