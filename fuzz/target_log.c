/* An access log, plain or gzipped. */
#include "base/text.h"
#include "properties.h"
#include "sources/logs/reader.h"
#include "workflow/traffic/log_file.h"

static const TextList SITES = {(const char *[]){"brindle.example"}, 1};

static void expect_bare(const char *page) {
    for (; page && *page; page++)
        g_assert_true(g_ascii_isgraph(*page) && !strchr("?#;", *page));
}

/* Where the pieces end changes nothing. */
static void expect_same_in_pieces(const Trial *trial, const TrafficImport *whole) {
    g_autoptr(LogReader) reader = log_reader_new("log", SITES, trial->problems);
    size_t step = trial->length % 61 + 1;
    for (size_t at = 0; at < trial->length; at += step)
        g_assert_true(log_reader_add(reader, trial->bytes + at, MIN(step, trial->length - at)));
    TrafficImport again = {0};
    g_assert_true(log_reader_finish(reader, &again, trial->arena));
    g_assert_cmpint(again.last.at, ==, whole->last.at);
    g_assert_cmpuint(again.crawls.count, ==, whole->crawls.count);
    g_assert_cmpuint(again.referrals.count, ==, whole->referrals.count);
}

void fuzz_log(const Trial *trial) {
    if (!log_recognise(trial->bytes, trial->length))
        return;
    g_autoptr(Spool) file = spool_new();
    spool_add(file, trial->bytes, trial->length, trial->problems);
    TrafficImport import = {"id", "log", moment_from(trial->job->now, trial->arena)};
    bool is_read = log_file_read(file, "log", SITES, &import, trial->arena, trial->job);
    expect_explained(trial, is_read, 0);
    if (!is_read)
        return;
    FOR_EACH (row, import.crawls) {
        expect_bare(row->page);
        g_assert_true(strcmp(import.from, row->day) <= 0 && strcmp(row->day, import.to) <= 0);
    }
    FOR_EACH (row, import.referrals)
        expect_bare(row->page);
    expect_round_trip(&TRAFFIC_IMPORT_SHAPE, &import, trial->arena);
    if (*trial->bytes != '\x1f')
        expect_same_in_pieces(trial, &import);
}
