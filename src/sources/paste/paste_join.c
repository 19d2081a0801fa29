#include "sources/paste/paste_join.h"

#include "base/text.h"
#include "sources/paste/paste.h"

static const CaptureSource *copy_source(Builder *builder, const CaptureSource *source) {
    return builder_add_source(builder, (FoundSource){source->url, source->title, source->passage,
                                                     source->host, source->cited});
}

static void copy_findings(Builder *builder, const Capture *piece) {
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (source, piece->sources) {
        copy_source(builder, source);
        g_hash_table_insert(by_id, (char *)source->id, source);
    }
    FOR_EACH (claim, piece->claims) {
        if (!builder_add_claim(builder, claim->text, strlen(claim->text)))
            continue;
        FOR_EACH (id, claim->source_ids)
            builder_support_claim(builder, copy_source(builder, g_hash_table_lookup(by_id, *id)));
    }
    FOR_EACH (limitation, piece->limitations)
        builder_add_limitation(builder, *limitation);
    if (piece->sources_known == MAYBE_NO)
        builder->capture->sources_known = MAYBE_NO;
    if (!builder->capture->conditions.surface)
        builder->capture->conditions.surface = piece->conditions.surface;
}

bool paste_join(Capture *answer, const Capture *next, Check *check) {
    const Capture first = *answer;
    *answer = capture_blank();
    answer->outcome = OUTCOME_ANSWERED;
    answer->text = arena_printf(check->arena, "%s\n\n%s", first.text, next->text);
    g_auto(Builder) builder = builder_start(answer, check->arena);
    copy_findings(&builder, &first);
    copy_findings(&builder, next);
    builder_add_limitation(&builder, "The answer was pasted in several pieces.");
    return paste_check_length(answer->text, check);
}
