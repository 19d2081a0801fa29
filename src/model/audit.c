#include "model/audit.h"

#include "base/text.h"

static const Member JUDGE_MEMBERS[] = {
    MEMBER(AuditJudge, model, "model", &FILLED_TEXT_SHAPE, "the model that was asked"),
    MEMBER(AuditJudge, subject_ids, "subjectIds", &TEXTS_SHAPE, "the subjects that it labelled"),
};
static const Shape JUDGE = {OBJECT_OF(AuditJudge, JUDGE_MEMBERS)};

#define FIELD(...) MEMBER(AuditEntry, __VA_ARGS__)
static const Member FIRST_MEMBERS[] = {
    FIELD(draw, "draw", &COUNT_SHAPE, "the number of the draw, from 1"),
    FIELD(drawn_at, "drawnAt", &TIME_SHAPE, "the time of the draw"),
    FIELD(capture_id, "captureId", &FILLED_TEXT_SHAPE, "the id of a capture"),
    FIELD(drawn, "drawn", &BOOL_SHAPE, "whether it is in the sample"),
    FIELD(subject_ids, "subjectIds", &TEXTS_SHAPE, "the subjects that it is judged for"),
    FIELD(judges, "judges", LIST_SHAPE_OF(&JUDGE), "the judges that labelled it", .optional = true),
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

unsigned audit_entry_relabel(const AuditEntry *entry, const char *subject_id, unsigned marks) {
    for (LabelId id = 0; id < LABEL_COUNT; id++) {
        unsigned hit = LABELS[id].suggested ? LABELS[id].metric.hit : 0;
        marks = text_list_has(entry->suggested[id], subject_id) ? marks | hit : marks & ~hit;
    }
    return marks;
}

Audit *audit_new(void) {
    Audit *audit = g_new0(Audit, 1);
    audit->drawn = interner_new();
    audit->positions = g_hash_table_new(g_str_hash, g_str_equal);
    audit->arena = arena_new();
    return audit;
}

void audit_free(Audit *audit) {
    if (!audit)
        return;
    interner_free(audit->drawn);
    g_hash_table_unref(audit->positions);
    arena_free(audit->arena);
    g_free(audit);
}

void audit_add(Audit *audit, const AuditEntry *entry) {
    if (entry->draw != audit->draw) {
        g_hash_table_remove_all(audit->positions);
        arena_reset(audit->arena);
        interner_free(audit->drawn);
        *audit = (Audit){entry->draw, .drawn = interner_new(), audit->positions, audit->arena};
    }
    const AuditEntry *copy = shape_copy(audit_entry_shape(), entry, audit->arena);
    *LIST_ADD(audit->arena, audit->entries) = *copy;
    g_hash_table_insert(audit->positions, (char *)copy->capture_id,
                        GSIZE_TO_POINTER(audit->entries.count));
    if (entry->drawn)
        interner_add(audit->drawn, entry->capture_id, NULL);
}

const AuditEntry *audit_find(const Audit *audit, const char *capture_id) {
    size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(audit->positions, capture_id));
    return position ? &audit->entries.items[position - 1] : NULL;
}

bool audit_has_drawn(const Audit *audit, const char *capture_id) {
    return interner_find(audit->drawn, capture_id) != NOT_INTERNED;
}
