/* What the commands that write results share: their options, and what they say. */
#pragma once

#include "cli/command.h"

// clang-format off
#define RUN_OPERANDS .operands = "[RUN…]", .operands_most = SIZE_MAX, .operand_field = "runs"
#define OUT_OPTIONS {"out", "FOLDER"}, {"format", "FORMAT"}
#define WORDING_OPTIONS {"subject", "ID"}, {"lang", "LANGUAGE"}, {"title"}, {"public"}
/* report_options_prepare fills the notes. */
#define PRESENTATION_OPTIONS WORDING_OPTIONS, {"logo"}, \
    {"notes", "FILE", "your own remarks, as a text or Markdown file, or typed in its place", \
     OPTION_PATH, .field = ""}
// clang-format on

void report_options_prepare(Call *call);
/* Prints the headline of SavedResults, and names the files. */
void report_options_say(Call *call, const void *result);
