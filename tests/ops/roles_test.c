/* Every operation's own check of its caller, with no route in front of it. */
#include "model/person.h"
#include "ops/table.h"
#include "store/client.h"

static bool do_nothing(G_GNUC_UNUSED OpCall *call, G_GNUC_UNUSED const void *input,
                       G_GNUC_UNUSED void *result) {
    return true;
}

static bool admits(const Operation *operation, const Person *caller, const char *dir) {
    Operation harmless = *operation;
    harmless.input = NULL;
    harmless.needs = NEEDS_NOTHING;
    harmless.run = do_nothing;
    g_autoptr(Problems) problems = problems_new();
    Job job = {problems};
    g_autoptr(OpCall) call = op_call_new(&harmless, ROLE_OWNER, &job);
    call->caller = caller;
    call->dir = dir;
    call->is_remote = true;
    bool ran = op_run(call);
    g_assert_true(ran != problems_has_rule(problems, RULE_NOT_ALLOWED));
    return ran;
}

static char *make_client(const char *folder, const char *id) {
    char *dir = g_build_filename(folder, id, NULL);
    g_autoptr(Problems) problems = problems_new();
    g_assert_true(fs_make_folder(dir, problems) &&
                  client_write(&(Client){CLIENT_FORMAT, id, id}, dir, problems));
    return dir;
}

static void test_role_and_client(void) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *own = make_client(folder, "own");
    g_autofree char *other = make_client(folder, "other");
    GrantedClient granted = {"own", "own"};
    for (const Operation *const *each = OPERATIONS; *each; each++) {
        const Operation *operation = *each;
        g_assert_cmpint(operation->role, !=, ROLE_NONE);
        for (Role role = ROLE_NONE; role <= ROLE_OWNER; role++) {
            Person of_all = {"All", role, true, .folder = folder};
            Person of_one = {"One", role, false, {&granted, 1}, .folder = folder};
            bool suffices = role >= operation->role && !operation->is_local;
            g_assert_cmpint(admits(operation, &of_all, other), ==, suffices);
            g_assert_cmpint(admits(operation, &of_one, own), ==,
                            suffices && !operation->is_for_server_owner);
            bool anywhere = suffices && operation->spans_clients;
            g_assert_cmpint(admits(operation, &of_one, other), ==, anywhere);
            g_assert_cmpint(admits(operation, &of_one, folder), ==, anywhere);
            g_assert_cmpint(admits(operation, &of_one, NULL), ==, anywhere);
        }
    }
    fs_remove_tree(folder);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/roles/role-and-client", test_role_and_client);
    return g_test_run();
}
