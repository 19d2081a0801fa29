/* All that the program prints. Text from outside never reaches the terminal raw. */
#pragma once

#include "cli/command.h"
#include "render/report/documents.h"

/* Prints for a person, and so not under --json. Only the format can break a line. */
void say(const Call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The same, for text that a renderer has already made safe. */
void say_rendered(const Call *call, const GString *text);
/* Prints the program's own text as the command's product; under --json it is the member "text". */
void say_product(Call *call, const GString *text);
/* Prints JSON as the command's product; under --json it becomes the member `key`. */
void say_json(Call *call, const char *key, const json_t *value);
/* Says that the panel is sample data, where it is. */
void say_if_sample(const Call *call);

/* `word` as a shell needs it. It lives as long as the call. */
const char *shell_word(const Call *call, const char *word);

Medium output_medium(void);
/* Draws a bar on a terminal, once the work has lasted long enough to need one. */
void output_progress(void *context, const char *task, uint64_t done, uint64_t total);

/* Prints the problems that long work has met so far, which the end then does not repeat. */
void output_problems_so_far(Call *call);

/* Prints the problems, or the --json object, and gives the exit status. */
int output_finish(Call *call);
