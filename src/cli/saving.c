#include "cli/saving.h"

#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"

const char *saving_folder(Call *call, const char *default_parent) {
    const char *dir = context_output(call, default_parent, "");
    if (dir && fs_is_stdin(dir)) {
        args_refuse(call, "--out is \"-\", but must be a folder.\nName a new folder. ");
        return NULL;
    }
    return dir && new_folder_check(dir, call->problems) ? dir : NULL;
}

ResultFormat saving_format(const Call *call) {
    return args_choice(call, "format", FORMAT_ALL);
}

void saving_announce(Call *call, const GString *headline, const char *dir, const char *stem) {
    say_rendered(call, headline);
    say(call, "\nWrote:\n");
    json_put_text(&call->result, "out", dir);
    json_open_list(&call->result, "files");
    for (int format = FORMAT_HTML; format >= FORMAT_JSON; format--) {
        if (saving_format(call) != FORMAT_ALL && (int)saving_format(call) != format)
            continue;
        g_autofree char *name = g_strjoin(".", stem, RESULT_FORMAT_NAMES[format], NULL);
        g_autofree char *path = g_build_filename(dir, name, NULL);
        json_put_text(&call->result, NULL, path);
        say(call, "  %s\n", path);
    }
    json_close_list(&call->result);
}
