#include "model/action_log.h"

typedef struct {
    const Action *action;
    Place place;
} Entry;

struct ActionLog {
    Arena *arena;
    Interner *ids;
    LIST_OF(Entry) entries;
};

ActionLog *action_log_new(void) {
    ActionLog *log = g_new(ActionLog, 1);
    *log = (ActionLog){arena_new(), interner_new()};
    return log;
}

void action_log_free(ActionLog *log) {
    if (!log)
        return;
    arena_free(log->arena);
    interner_free(log->ids);
    g_free(log);
}

void action_log_add(ActionLog *log, const Action *action, Check *check) {
    bool is_new = false;
    uint32_t number = interner_add(log->ids, action->id, &is_new);
    Entry *entry = is_new ? LIST_ADD(log->arena, log->entries) : &log->entries.items[number];
    if (!is_new)
        action_check_step(action, entry->action, entry->place, check);
    *entry = (Entry){shape_copy(&ACTION_SHAPE, action, log->arena),
                     {arena_strdup(log->arena, check->place.file), check->place.line}};
}

size_t action_log_count(const ActionLog *log) {
    return log->entries.count;
}

const Action *action_log_get(const ActionLog *log, size_t position) {
    return log->entries.items[position].action;
}
