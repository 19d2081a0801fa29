#include "store/snapshot.h"

#include "base/os/folder_lock.h"
#include "store/amendments.h"

struct Snapshot {
    GHashTable *files; /* name to RecordInput */
};

Snapshot *snapshot_take(const Run *run, const Job *job) {
    Snapshot *snapshot = g_new(Snapshot, 1);
    snapshot->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)record_input_free);
    g_autoptr(FolderLock) lock G_GNUC_UNUSED = folder_lock_shared(run->dir);
    FOR_EACH (file, RUN_FILES)
        if (fs_exists(run_path(run, file->name)))
            g_hash_table_insert(snapshot->files, (char *)file->name,
                                amendments_open_corrected(run_path(run, file->name), job));
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    g_hash_table_unref(snapshot->files);
    g_free(snapshot);
}

const RecordInput *snapshot_file(const Snapshot *snapshot, const char *name) {
    return g_hash_table_lookup(snapshot->files, name);
}

GString *snapshot_text(const Snapshot *snapshot, const char *name, Problems *problems) {
    const RecordInput *source = snapshot_file(snapshot, name);
    return source ? record_input_read_whole(source, problems) : NULL;
}
