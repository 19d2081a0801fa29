#include "sources/chatgpt_export/conversation.h"

#include "base/text.h"
#include "sources/chatgpt_export/turn.h"
#include "sources/common/same_question.h"
#include "sources/paste/paste.h"

#include <math.h>

#define SECONDS_MAX 253402300799.0 /* the end of the year 9999 */

/* The branch of a conversation that the user last saw. */
typedef struct {
    const json_t *conversation;
    GPtrArray *messages;
    GHashTable *redone; /* the messages that have an edited or regenerated sibling */
    bool whole;         /* it reaches back to the conversation's start */
    bool personalised;
    ExportReading *reading;
    Place place;
    Problems *problems;
} Thread;

GHashTable *chatgpt_index_questions(const Panel *panel) {
    GHashTable *questions =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (prompt, panel->prompts) {
        g_autofree char *key = same_question_key(prompt->text);
        if (!g_hash_table_contains(questions, key))
            g_hash_table_insert(questions, g_strdup(key), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(questions, key), (char *)prompt->id);
    }
    return questions;
}

static GHashTable *count_children(json_t *mapping) {
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    const char *id;
    const json_t *node;
    json_object_foreach (mapping, id, node) {
        char *parent = (char *)json_text_at(node, "parent");
        if (parent)
            g_hash_table_insert(
                counts, parent,
                GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, parent)) + 1));
    }
    return counts;
}

static const json_t *latest_leaf(json_t *mapping, GHashTable *children) {
    const char *id;
    const json_t *node, *latest = NULL;
    json_object_foreach (mapping, id, node)
        if (!g_hash_table_contains(children, id) &&
            json_number_value(json_at(node, "message.create_time")) >=
                json_number_value(json_at(latest, "message.create_time")))
            latest = node;
    return latest;
}

static bool is_personalised(const json_t *message) {
    const char *type = json_text_at(message, "content.content_type");
    return text_equal(type, "user_editable_context") ||
           (text_equal(type, "model_editable_context") &&
            json_text_at(message, "content.model_set_context"));
}

static void follow_branch(Thread *thread) {
    json_t *mapping = json_at(thread->conversation, "mapping");
    g_autoptr(GHashTable) children = count_children(mapping);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const json_t *node =
        json_object_get(mapping, json_text_at(thread->conversation, "current_node"));
    for (node = node ? node : latest_leaf(mapping, children);
         node && g_hash_table_add(seen, (json_t *)node);) {
        json_t *message = json_at(node, "message");
        const char *parent = json_text_at(node, "parent");
        if (json_is_object(message))
            g_ptr_array_add(thread->messages, message);
        if (parent && GPOINTER_TO_INT(g_hash_table_lookup(children, parent)) > 1)
            g_hash_table_add(thread->redone, message);
        thread->personalised |= is_personalised(message);
        thread->whole = !parent;
        node = json_object_get(mapping, parent);
    }
    void **messages = thread->messages->pdata;
    for (size_t i = 0, count = thread->messages->len; i < count / 2; i++) {
        void *later = messages[i];
        messages[i] = messages[count - 1 - i];
        messages[count - 1 - i] = later;
    }
}

static bool read_time(const json_t *message, Micros *at) {
    double seconds = json_number_value(json_at(message, "create_time"));
    if (seconds <= 0 || seconds > SECONDS_MAX)
        return false;
    *at = llround(seconds * (double)MICROS_A_SECOND);
    return true;
}

static void note_conditions(const Thread *thread, const Turn *turn, Builder *builder) {
    if (json_text_at(thread->conversation, "gizmo_id"))
        builder_add_limitation(builder, "The question was asked in a project or a custom GPT.");
    if (json_array_size(json_at(turn->question, "metadata.attachments")))
        builder_add_limitation(builder, "A file was attached to the question.");
    bool redone = g_hash_table_contains(thread->redone, turn->question);
    for (size_t i = 0; i < turn->reply_count; i++)
        redone |= g_hash_table_contains(thread->redone, turn->replies[i]);
    if (redone)
        builder_add_limitation(builder, "The question was edited or the answer regenerated. Only "
                                        "the version left on the screen is filed.");
    if (thread->personalised)
        builder_add_limitation(builder, "Custom instructions or memory were in use.");
}

static bool pass_over(const Thread *thread, const char *prompt_id, const char *why) {
    problems_add(thread->problems, RULE_EXPORT_SKIPPED, thread->place,
                 "An answer to %s was passed over: %s.\n"
                 "Copy that answer from ChatGPT, and file it as a paste.",
                 QUOTE(prompt_id), why);
    return true;
}

static bool offer_turn(const Thread *thread, const Turn *turn, const GPtrArray *prompt_ids,
                       bool first) {
    const char *prompt_id = prompt_ids->pdata[0];
    const json_t *last = chatgpt_turn_answer(turn);
    const char *id = json_text_at(last ? last : turn->question, "id");
    Micros at;
    if (!read_time(last, &at) && !read_time(turn->question, &at))
        return pass_over(thread, prompt_id, "the export gives it no time");
    if (at < thread->reading->since) {
        thread->reading->too_early++;
        return true;
    }
    if (prompt_ids->len > 1)
        return pass_over(thread, prompt_id, "another question of the panel has the same wording");
    if (!id || !turn->conversation_id)
        return pass_over(thread, prompt_id, "the export gives it no id");

    g_autoptr(Arena) arena = arena_new();
    ExportedAnswer answer = {capture_blank(), turn->conversation_id,
                             chatgpt_turn_evidence(turn, arena)};
    Capture *capture = &answer.capture;
    capture->prompt_id = prompt_id;
    capture->observed_at = moment_from(at, arena);
    capture->source = (Supplier){"chatgpt-export", id};
    capture->conditions.surface = SURFACE_CHATGPT;
    if (!first || thread->whole)
        capture->conditions.context =
            first ? CONTEXT_FRESH_LOGGED_IN : CONTEXT_EXISTING_CONVERSATION;
    g_auto(Builder) builder = builder_start(capture, arena);
    chatgpt_turn_read(turn, &builder);
    note_conditions(thread, turn, &builder);
    if (capture->text && strlen(capture->text) > ANSWER_BYTES_MAX)
        return pass_over(thread, prompt_id, "it is too long");
    if (capture->text)
        paste_add_links(&builder, capture->text);
    return thread->reading->take(&answer, thread->reading->context);
}

static bool offer_turns(Thread *thread, GHashTable *questions) {
    const char *id = json_text_at(thread->conversation, "conversation_id");
    id = id ? id : json_text_at(thread->conversation, "id");
    json_t **messages = (json_t **)thread->messages->pdata;
    size_t count = thread->messages->len;
    bool first = true;
    for (size_t i = 0; i < count; i++) {
        if (!chatgpt_message_shows(messages[i], "user"))
            continue;
        size_t end = i + 1;
        while (end < count && !chatgpt_message_shows(messages[end], "user"))
            end++;
        g_autofree char *text = chatgpt_message_text(messages[i]);
        g_autofree char *key = same_question_key(text);
        const GPtrArray *prompt_ids = g_hash_table_lookup(questions, key);
        Turn turn = {id, messages[i], messages + i + 1, end - i - 1};
        if (prompt_ids && !offer_turn(thread, &turn, prompt_ids, first))
            return false;
        first = false;
    }
    return true;
}

bool chatgpt_conversation_read(const json_t *conversation, GHashTable *questions,
                               ExportReading *reading, Place place, Problems *problems) {
    g_autoptr(GPtrArray) messages = g_ptr_array_new();
    g_autoptr(GHashTable) redone = g_hash_table_new(NULL, NULL);
    Thread thread = {conversation,       messages,       redone,
                     .reading = reading, .place = place, .problems = problems};
    follow_branch(&thread);
    return offer_turns(&thread, questions);
}
