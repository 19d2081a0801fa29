#include "workflow/review/fact_check.h"

#include "base/markup/markdown.h"
#include "base/text.h"
#include "base/url.h"

enum { ID_DIGITS = 10 };

/* Text with no white space, which a selection does not keep, and with its controls spelt out as a
 * page shows them. `origins`, if given, gets the span of `text` that each byte came from. */
static const char *squeeze(const char *text, Spans *origins, Arena *arena) {
    GString *out = g_string_new("");
    for (const char *at = text; *at;) {
        size_t start = (size_t)(at - text);
        gunichar character = text_next(&at);
        if (g_unichar_isspace(character))
            continue;
        if (text_is_control(character))
            g_string_append_printf(out, "\\u%04x", character);
        else
            g_string_append_unichar(out, character);
        while (origins && origins->count < out->len)
            *LIST_ADD(arena, *origins) = (Span){start, (size_t)(at - text)};
    }
    return arena_take(arena, g_string_free(out, FALSE));
}

static Span find_words(const char *text, const char *words, Arena *arena) {
    Spans origins = {0};
    const char *within = squeeze(text, &origins, arena);
    const char *sought = squeeze(words, NULL, arena);
    const char *found = *sought ? strstr(within, sought) : NULL;
    if (!found || !origins.items)
        return (Span){0};
    const Span *first = &origins.items[found - within];
    return (Span){first->start, first[strlen(sought) - 1].end};
}

static const char *find_extract(const char *answer, const char *words, Arena *arena) {
    Span span = find_words(answer, words, arena);
    if (!span.end) {
        Markdown markdown = markdown_parse(answer, arena);
        span = markdown_trace(&(MarkdownTracer){&markdown, answer},
                              find_words(markdown.text, words, arena));
    }
    return span.end ? arena_strndup(arena, answer + span.start, span.end - span.start) : NULL;
}

static int read_choice(const char *const *names, const char *name, const char *what, Check *check) {
    for (int i = 0; names[i]; i++)
        if (text_equal(names[i], name))
            return i;
    g_autofree char *choices = text_list_join(text_list_from(names), ", ");
    check_report(check, RULE_SCHEMA, NULL, "The claim has no %s.\nChoose one of: %s.", what,
                 choices);
    return 0;
}

static TextList read_references(const char *typed, Check *check) {
    g_auto(GStrv) words = g_strsplit_set(typed ? typed : "", " \t\r\n", -1);
    TextList urls = {0};
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        *LIST_ADD(check->arena, urls) = arena_strdup(check->arena, *word);
        if (!url_is_absolute(*word))
            check_report(check, RULE_URL, NULL,
                         "The reference %s is not a whole address.\n"
                         "Give it with its scheme, like https://example.com/pricing.",
                         QUOTE(*word));
    }
    if (!urls.count)
        check_report(check, RULE_SCHEMA, NULL,
                     "The claim has no reference.\nGive the address of each page that you read.");
    return text_list_distinct(urls, check->arena);
}

static void check_support(const FactDraft *draft, Check *check) {
    if (text_is_blank(draft->version))
        check_report(
            check, RULE_SCHEMA, NULL,
            "The reference has no date.\nGive its date or version, or the day you read it.");
    bool unverifiable = text_equal(draft->verdict, VERDICT_NAMES[VERDICT_UNVERIFIABLE]);
    if (unverifiable && text_is_blank(draft->note))
        check_report(check, RULE_SCHEMA, NULL,
                     "Nothing says why the claim is unverifiable.\n"
                     "Write in the note why the reference does not settle it.");
    if (!unverifiable && !draft->copy_length)
        check_report(check, RULE_SCHEMA, NULL,
                     "The verdict has no evidence, and the reference may change.\n"
                     "Attach a screenshot, a PDF or a saved copy of it.");
}

/* A file's own ending is kept only where opening the file starts no program. */
static const char *ending_of(const FactDraft *draft, Arena *arena) {
    static const char *const KEPT[] = {"html", "htm", "mhtml", "txt", "md", "json", "csv", NULL};
    const char *picture = evidence_picture_ending(draft->copy, draft->copy_length);
    const char *dot = draft->copy_name ? strrchr(draft->copy_name, '.') : NULL;
    const char *own = arena_take(arena, g_ascii_strdown(dot ? dot + 1 : "", -1));
    return picture ? picture : g_strv_contains(KEPT, own) ? own : "bin";
}

static bool store_evidence(OpenRun *open_run, const FactDraft *draft, FactCheck *fact,
                           Arena *arena) {
    EvidenceList evidence = {0};
    if (draft->copy_length)
        *LIST_ADD(arena, evidence) =
            evidence_of(draft->copy, draft->copy_length, ending_of(draft, arena), arena);
    if (!text_is_blank(draft->note)) {
        const char *note = arena_printf(arena, "%s\n", draft->note);
        *LIST_ADD(arena, evidence) = evidence_of(note, strlen(note), FACT_NOTE_ENDING, arena);
    }
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    FOR_EACH (item, evidence) {
        if (!lock || !evidence_store(open_run->run, item, open_run->job->problems))
            return false;
        *LIST_ADD(arena, fact->evidence_refs) = item->ref;
    }
    return true;
}

FactCheck *fact_check_make(OpenRun *open_run, const char *answer, const FactDraft *draft,
                           Arena *arena) {
    Check check = {open_run->job->problems, .arena = arena};
    FactCheck *fact = ARENA_NEW(arena, FactCheck, 1);
    const char *words = draft->words ? draft->words : "";
    fact->claim = find_extract(answer ? answer : "", words, arena);
    if (text_is_blank(fact->claim))
        check_report(&check, RULE_FACT_NOT_EXTRACT, NULL,
                     "The answer does not have the words %s.\n"
                     "Select the claim in the answer, or type it letter for letter.",
                     QUOTE(words));
    fact->category =
        (FactCategory)read_choice(FACT_CATEGORY_NAMES, draft->category, "category", &check);
    fact->verdict = (Verdict)read_choice(VERDICT_NAMES, draft->verdict, "verdict", &check);
    fact->reference_urls = read_references(draft->references, &check);
    check_support(draft, &check);
    if (check.errors)
        return NULL;
    g_autofree char *unique = g_uuid_string_random();
    fact->id = arena_printf(arena, "f-%s", unique + strlen(unique) - ID_DIGITS);
    fact->reference_version = draft->version;
    fact->checked_at = moment_from(open_run->job->now, arena);
    return store_evidence(open_run, draft, fact, arena) ? fact : NULL;
}
