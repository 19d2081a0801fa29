#include "store/bag.h"

#include "base/os/fs.h"

bool bag_holds_folder(const char *dir) {
    g_autofree char *declaration = g_strconcat(dir, "/../" BAG_DECLARATION, NULL);
    return fs_exists(declaration);
}
