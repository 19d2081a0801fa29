/* The latest line of each action, in order of creation. It owns them. */
#pragma once

#include "model/action.h"

typedef struct ActionLog ActionLog;

ActionLog *action_log_new(void);
void action_log_free(ActionLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ActionLog, action_log_free)

/* Copies in the next line, and reports a step that may not follow the one before. */
void action_log_add(ActionLog *log, const Action *action, Check *check);

size_t action_log_count(const ActionLog *log);
const Action *action_log_get(const ActionLog *log, size_t position);
