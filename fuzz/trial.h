/* One input, given to one reader. A target returns when all is well, and aborts otherwise. */
#pragma once

#include "base/job.h"
#include "model/roster.h"

typedef struct {
    const char *target;
    const char *bytes; /* followed by a NUL */
    size_t length;
    const Panel *panel; /* the same for every trial, as is the roster */
    const Roster *roster;
    Arena *arena;
    Problems *problems;
    const Job *job;
} Trial;

typedef struct {
    const char *name;
    void (*run)(const Trial *trial);
    bool reads_json;
} Target;

/* Exits, listing the targets, when there is none of that name. */
const Target *target_named(const char *name);
/* Also holds every problem that the reader reported against the form of a message. */
void target_try(const Target *target, const void *bytes, size_t length);

Check trial_check(const Trial *trial);
/* The path of a file that holds the input. */
const char *trial_file(const Trial *trial);

void fuzz_records(const Trial *trial);
void fuzz_settings(const Trial *trial);
void fuzz_sheet(const Trial *trial);
void fuzz_xlsx(const Trial *trial);
void fuzz_markdown(const Trial *trial);
void fuzz_html(const Trial *trial);
void fuzz_export(const Trial *trial);
void fuzz_log(const Trial *trial);
void fuzz_history(const Trial *trial);
void fuzz_traffic(const Trial *trial);
void fuzz_adapter(const Trial *trial);
void fuzz_judge(const Trial *trial);
void fuzz_robots(const Trial *trial);
void fuzz_sitemap(const Trial *trial);
void fuzz_page(const Trial *trial);
void fuzz_form(const Trial *trial);
void fuzz_mcp(const Trial *trial);
