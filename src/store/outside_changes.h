/* What file-sharing programs, git and renaming do to a run's folder, told apart from a person's
 * edits. */
#pragma once

#include "base/os/digest.h"
#include "store/run.h"

/* In a new run, so that git leaves its files byte for byte as they are. */
#define RUN_GIT_ATTRIBUTES ".gitattributes"
#define RUN_GIT_ATTRIBUTES_TEXT "* -text\n"

/* Warns of each file beside one of the run's own that is named like a conflicted copy of it. */
void run_warn_of_copies(const Run *run, Problems *problems);

/* Reports that the folder is no longer where the run was opened. Returns false. */
bool run_report_moved(const Run *run, Problems *problems);

/* Where the file would have the `wanted` digest with other line ends, says so under `rule`, and
 * returns true. */
bool report_changed_line_ends(const char *path, const char *wanted, Rule rule, Problems *problems);
