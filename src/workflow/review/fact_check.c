#include "workflow/review/fact_check.h"

#include "base/markup/markdown.h"
#include "base/text.h"
#include "base/url.h"
#include "model/typed_address.h"
#include "workflow/review/consistency.h"
#include "workflow/run/dating.h"

enum { ID_DIGITS = 10 };

/* Text with no white space, which a selection does not keep, and with its controls spelt out as a
 * page shows them. `origins`, if given, gets the span of `text` that each byte came from. */
static const char *without_spaces(const char *text, Spans *origins, Arena *arena) {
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
    const char *within = without_spaces(text, &origins, arena);
    const char *sought = without_spaces(words, NULL, arena);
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

static TextList read_references(const char *typed, Problems *problems, Arena *arena) {
    g_auto(GStrv) words = g_strsplit_set(typed, " \t\r\n", -1);
    TextList urls = {0};
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        const char *url = typed_address_complete(*word, arena);
        *LIST_ADD(arena, urls) = url;
        if (!url_is_absolute(url))
            problems_add(problems, RULE_URL, AT_FIELD("references"),
                         "The reference %s is not a whole address.\n"
                         "Give it with its scheme, like https://example.com/pricing.",
                         QUOTE(*word));
    }
    return text_list_distinct(urls, arena);
}

static void check_support(const FactDraft *draft, Problems *problems) {
    bool unverifiable = draft->verdict == VERDICT_UNVERIFIABLE;
    if (unverifiable && text_is_blank(draft->note))
        problems_add(problems, RULE_SCHEMA, AT_FIELD("note"),
                     "Nothing says why the claim is unverifiable.\n"
                     "Write in the note why the reference does not settle it.");
    if (!unverifiable && !draft->copy_length)
        problems_add(problems, RULE_SCHEMA, AT_FIELD("copy"),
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

FactCheck *fact_check_draft(const FactDraft *draft, EvidenceList *evidence, Problems *problems,
                            Arena *arena) {
    size_t errors = problems_errors(problems);
    FactCheck *fact = ARENA_NEW(arena, FactCheck, 1);
    g_autofree char *unique = g_uuid_string_random();
    *fact = (FactCheck){arena_printf(arena, "f-%s", unique + strlen(unique) - ID_DIGITS),
                        draft->words,
                        draft->category,
                        draft->verdict,
                        read_references(draft->references, problems, arena),
                        draft->version};
    check_support(draft, problems);
    if (draft->copy_length)
        *LIST_ADD(arena, *evidence) =
            evidence_of(draft->copy, draft->copy_length, ending_of(draft, arena), arena);
    if (!text_is_blank(draft->note)) {
        const char *note = arena_printf(arena, "%s\n", draft->note);
        *LIST_ADD(arena, *evidence) = evidence_of(note, strlen(note), FACT_NOTE_ENDING, arena);
    }
    FOR_EACH (item, *evidence)
        *LIST_ADD(arena, fact->evidence_refs) = item->ref;
    return problems_errors(problems) > errors ? NULL : fact;
}

static bool store_evidence(OpenRun *open_run, EvidenceList evidence) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    FOR_EACH (item, evidence)
        if (!lock || !evidence_store(open_run->run, item, open_run->job->problems))
            return false;
    return true;
}

static void check_owner(const OpenRun *open_run, const Capture *answer, const char *subject_id,
                        const char *claim, Arena *arena) {
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    Check check = {open_run->job->problems, AT_FIELD("about"), arena};
    consistency_check_claim(&(AnswerCheck){open_run, suggester, answer, &check}, subject_id, claim);
}

FactCheck *fact_check_make(OpenRun *open_run, const Capture *answer, const FactDraft *draft,
                           Arena *arena) {
    Problems *problems = open_run->job->problems;
    size_t errors = problems_errors(problems);
    const char *claim = find_extract(answer->text ? answer->text : "", draft->words, arena);
    if (text_is_blank(claim))
        problems_add(problems, RULE_FACT_NOT_EXTRACT, AT_FIELD("claim"),
                     "The answer does not have the words %s.\n"
                     "Select the claim in the answer, or type it letter for letter.",
                     QUOTE(draft->words));
    else if (draft->subject_id)
        check_owner(open_run, answer, draft->subject_id, claim, arena);
    EvidenceList evidence = {0};
    FactCheck *fact = fact_check_draft(draft, &evidence, problems, arena);
    if (problems_errors(problems) > errors)
        return NULL;
    fact->claim = claim;
    fact->checked_at = dating_not_before(answer->observed_at.at, "check", open_run->job, arena);
    return store_evidence(open_run, evidence) ? fact : NULL;
}
