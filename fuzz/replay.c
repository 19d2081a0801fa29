/* replay TARGET FILE... gives each file to a target. With no target it lists them. */
#include "trial.h"

#include <stdio.h>

int main(int count, char **words) {
    const Target *target = target_named(count > 1 ? words[1] : NULL);
    for (int i = 2; i < count; i++) {
        g_autofree char *bytes = NULL;
        size_t length;
        fprintf(stderr, "%s\n", words[i]);
        if (!g_file_get_contents(words[i], &bytes, &length, NULL))
            return 3;
        target_try(target, bytes, length);
    }
    return 0;
}
