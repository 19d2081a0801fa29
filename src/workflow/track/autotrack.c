#include "workflow/track/autotrack.h"

#include "base/os/folder_lock.h"
#include "base/text.h"
#include "store/client.h"
#include "store/state_file.h"

#define SWITCH_FILE "autotrack.json"

typedef struct {
    bool on;
    const char *inode;
    UnknownMembers unknown;
} Switch;

static const Member MEMBERS[] = {
    MEMBER(Switch, on, "on", &BOOL_SHAPE, "whether the workbench tracks"),
    MEMBER(Switch, inode, "inode", &TEXT_OR_NULL_SHAPE, "the number of the folder"),
};
static const Shape SWITCH = {OBJECT_OF(Switch, MEMBERS), KEEPING_UNKNOWN(Switch)};

bool autotrack_is_on(const char *folder, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *path = g_build_filename(folder, SWITCH_FILE, NULL);
    const Switch *stored = state_file_read(path, &SWITCH, arena, problems);
    return stored && stored->on && text_equal(stored->inode, client_inode_of(folder, arena));
}

bool autotrack_set(const char *folder, bool on, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *path = g_build_filename(folder, SWITCH_FILE, NULL);
    g_autoptr(FolderLock) lock = folder_lock_exclusive(folder, problems);
    Switch *stored = lock ? state_file_read(path, &SWITCH, arena, problems) : NULL;
    if (!stored)
        return false;
    stored->on = on;
    stored->inode = client_inode_of(folder, arena);
    return state_file_write(path, &SWITCH, stored, problems);
}
