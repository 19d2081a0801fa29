#include "workflow/import/history_import.h"

#include "ops/client/starting.h"
#include "ops/input.h"
#include "store/client.h"

#define FILE_BYTES_MAX ((size_t)4 << 30)

typedef struct {
    LIST_OF(InputFile) files;
    InputFile subjects;
    CollectionMethod method;
    CycleLength cycle;
    DateOrder date_order;
    ImportRequest request;
    const char *rivals; /* these two are for a page alone */
    const char *client_id;
} Input;

static const char *const CYCLES[] = {"month", "week", "day", NULL};

#define OPTIONAL(...) MEMBER(Input, __VA_ARGS__, .optional = true)
static const Member FIELDS[] = {
    MEMBER(Input, files, "files", &FILES_SHAPE, "the exports: CSV, xlsx, JSON or JSON Lines"),
    OPTIONAL(subjects, "subjects", &FILE_SHAPE, "a subjects.json: the brand, then its rivals"),
    OPTIONAL(request.brand, "brand", &TEXT_SHAPE, "or, for a new client, the brand's name"),
    OPTIONAL(request.domain, "domain", &TEXT_SHAPE, "the brand's site"),
    OPTIONAL(method, "method", CHOICE_OF(METHOD_NAMES), "how the engines were asked"),
    OPTIONAL(cycle, "cycle", CHOICE_OF(CYCLES),
             "the length of a cycle (default: as in the last import, else month)"),
    OPTIONAL(request.map, "map", &TEXTS_SHAPE, "the column that holds a field, like answer=Reply"),
    OPTIONAL(request.engines, "engine", &TEXTS_SHAPE,
             "what an engine's name stands for, like Google=google_ai_mode or Grok=skip"),
    OPTIONAL(date_order, "dateOrder", CHOICE_OF(DATE_ORDER_NAMES),
             "how to read a date like 3/4/2026"),
    OPTIONAL(request.at, "at", &TEXT_SHAPE, "the day of a table that has no column for it"),
    OPTIONAL(request.surface, "surface", &TEXT_SHAPE,
             "the engine of a table that has no column for it"),
    OPTIONAL(request.list, "list", &TEXT_SHAPE,
             "the member that holds the rows, in JSON with several lists of answers"),
    OPTIONAL(request.market, "market", &TEXT_SHAPE, "the country, where the rows do not say"),
    OPTIONAL(request.language, "language", &TEXT_SHAPE,
             "the language, where the rows do not say (default: told from the wording)"),
    OPTIONAL(request.dry_run, "dryRun", &BOOL_SHAPE, "say what would be done, and write nothing"),
    OPTIONAL(rivals, "rivals", &TEXT_SHAPE, "a name and a site on each line"),
    OPTIONAL(client_id, "client", &TEXT_SHAPE, "the id of the client that it goes into"),
};
enum { FIELDS_OF_PAGES_ALONE = 2 };
static const Shape UPLOAD_INPUT = {OBJECT_OF(Input, FIELDS)};
static const Shape INPUT = {SHAPE_OBJECT, .size = sizeof(Input), .members = FIELDS,
                            .member_count = G_N_ELEMENTS(FIELDS) - FIELDS_OF_PAGES_ALONE};

static const Member COLUMN_MEMBERS[] = {
    MEMBER(TakenColumn, field, "field", &TEXT_SHAPE, "what it was taken to hold"),
    MEMBER(TakenColumn, column, "column", &TEXT_SHAPE, "its title"),
};
static const Member ENGINE_MEMBERS[] = {
    MEMBER(TakenEngine, name, "name", &TEXT_SHAPE, "as the rows have it"),
    MEMBER(TakenEngine, surface, "surface", &TEXT_OR_NULL_SHAPE, "null where it is left out"),
    MEMBER(TakenEngine, rows, "rows", &TALLY_SHAPE, "how many rows name it"),
};
static const Member CYCLE_MEMBERS[] = {
    MEMBER(FilledCycle, dir, "dir", &TEXT_SHAPE, "its folder"),
    MEMBER(FilledCycle, is_new, "new", &BOOL_SHAPE, "whether the import makes it"),
    MEMBER(FilledCycle, filed, "filed", &TALLY_SHAPE, "the attempts that it gains"),
};
static const Member LEFT_OUT_MEMBERS[] = {
    MEMBER(LeftOut, reason, "reason", &TEXT_SHAPE, "a sentence"),
    MEMBER(LeftOut, rows, "rows", &TALLY_SHAPE, "how many"),
};
#define LIST_WITH(Item, members) LIST_SHAPE_OF((&(const Shape){OBJECT_OF(Item, members)}))
#define RESULT_MEMBER(...) MEMBER(ImportResult, __VA_ARGS__)
static const Member RESULT_MEMBERS[] = {
    RESULT_MEMBER(client_dir, "dir", &TEXT_SHAPE, "the client's folder"),
    RESULT_MEMBER(is_new_client, "newClient", &BOOL_SHAPE, "whether the import makes it"),
    RESULT_MEMBER(dry_run, "dryRun", &BOOL_SHAPE, "true when nothing was written"),
    RESULT_MEMBER(columns, "columns", LIST_WITH(TakenColumn, COLUMN_MEMBERS), "those read"),
    RESULT_MEMBER(unread_columns, "unreadColumns", &TEXTS_SHAPE, "those kept only as evidence"),
    RESULT_MEMBER(engines, "engines", LIST_WITH(TakenEngine, ENGINE_MEMBERS), "those named"),
    RESULT_MEMBER(cycles, "cycles", LIST_WITH(FilledCycle, CYCLE_MEMBERS), "those that gain rows"),
    RESULT_MEMBER(left_out, "leftOut", LIST_WITH(LeftOut, LEFT_OUT_MEMBERS), "the rows, by reason"),
    RESULT_MEMBER(rows, "rows", &TALLY_SHAPE, "how many were read"),
    RESULT_MEMBER(filed, "filed", &TALLY_SHAPE, "how many became captures"),
    RESULT_MEMBER(failed, "failed", &TALLY_SHAPE, "those of them that have no answer"),
    RESULT_MEMBER(already_filed, "alreadyFiled", &TALLY_SHAPE,
                  "the rows that the client or an earlier file has"),
    RESULT_MEMBER(panel_version, "panelVersion", &TEXT_OR_NULL_SHAPE, "the newest panel"),
    RESULT_MEMBER(new_questions, "newQuestions", &TALLY_SHAPE, "those that it gains"),
    RESULT_MEMBER(assumed, "assumed", &TEXTS_SHAPE, "what had to be assumed"),
};
static const Shape RESULT = {OBJECT_OF(ImportResult, RESULT_MEMBERS)};

static bool open_files(OpCall *call, const Input *input, ImportRequest *request) {
    FOR_EACH (file, input->files) {
        const Spool *bytes = OP_OWN(call, op_spool_file(call, file, FILE_BYTES_MAX), spool_free);
        if (!bytes)
            return false;
        *LIST_ADD(call->arena, request->files) =
            (ExportFile){file->name ? file->name : "The upload", bytes};
    }
    if (!input_file_is_given(input->subjects))
        return true;
    const InputFile *file = op_read_file(call, &input->subjects, JSON_BYTES_MAX);
    if (file)
        request->subjects = OP_OWN(
            call, roster_parse(file->bytes, file->length, file->name, call->problems), roster_free);
    return request->subjects != NULL;
}

/* A cycle stands for its client, and so does any folder that one works in. */
static const char *find_client(OpCall *call) {
    if (call->dir && !run_is_at(call->dir))
        return call->dir;
    const char *dir = arena_take(call->arena, client_locate(call->dir ? call->dir : "."));
    if (!dir)
        op_refuse(call, NULL,
                  "History goes into a client, and there is none here.\n"
                  "Name one, or a new folder, with " NAME_FIELD("dir") ".");
    return dir;
}

static bool import(OpCall *call, const Input *input, ImportRequest request, ImportResult *result) {
    WrittenTime time;
    if (request.at && !written_time_parse(request.at, &time))
        return op_refuse(call, "at",
                         NAME_FIELD("at") " is not a day or a time.\nWrite it like 2026-09-10.");
    request.method = op_given(call, "method") ? &input->method : NULL;
    request.cycle = op_given(call, "cycle") ? &input->cycle : NULL;
    request.date_order = op_given(call, "dateOrder") ? &input->date_order : NULL;
    return request.client_dir && open_files(call, input, &request) &&
           history_import(&request, result, call->arena, call->job);
}

static bool run(OpCall *call, const void *given, void *result) {
    const Input *input = given;
    ImportRequest request = input->request;
    request.client_dir = find_client(call);
    return import(call, input, request, result);
}

/* The brand and its rivals, as a subjects.json would give them. NULL after a problem. */
static const Roster *make_subjects(OpCall *call, const Input *input) {
    Check check = {call->problems, AT_FIELD("domain"), call->arena};
    ListedRival brand = {input->request.brand};
    *LIST_ADD(call->arena, brand.sites) = subject_check_typed_domain(input->request.domain, &check);
    ListedRivals all = {0};
    *LIST_ADD(call->arena, all) = brand;
    check.place = (Place){START_RIVALS, .field = "rivals"};
    ListedRivals rivals = rival_list_read(input->rivals, &check);
    FOR_EACH (rival, rivals) {
        check.place.line = rival->line;
        if (listed_rival_check(rival, &check))
            *LIST_ADD(call->arena, all) = *rival;
    }
    if (check.errors)
        return NULL;
    Roster roster = {0};
    FOR_EACH (each, all) {
        const char *site = each->sites.items[0];
        Tracked *tracked = LIST_ADD(call->arena, roster.subjects);
        tracked->subject =
            (Subject){subject_make_id(each->name, site, call->arena), each->name, NULL, site};
        tracked->aliases = text_list_distinct(each->aliases, call->arena);
        tracked->other_domains = (TextList){each->sites.items + 1, each->sites.count - 1};
    }
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_ONE_LINE);
    roster_write(&roster, &writer, NULL);
    return OP_OWN(call, roster_parse(text->str, text->len, NULL, call->problems), roster_free);
}

/* A brand that is a client already is not made a second time, so sending twice is harmless. */
static bool choose_client(OpCall *call, const Input *input, ImportRequest *request) {
    if (call->run) {
        request->client_dir = find_client(call);
        return request->client_dir != NULL;
    }
    if (!call->dir || !request->brand || !request->domain)
        return op_refuse(call, request->brand ? "domain" : "brand",
                         "A new client needs its brand's name and site.\nGive both.");
    request->subjects = make_subjects(call, input);
    if (!request->subjects)
        return false;
    const Subject *brand = &roster_client(request->subjects)->subject;
    request->client_dir = input->client_id
                              ? op_find_client(call, input->client_id, call->problems)
                              : op_find_client_of_brand(call, brand->name, brand->domain);
    if (!request->client_dir && input->client_id)
        return op_refuse(call, "client", "That client is gone.\nLook at the list of clients.");
    g_autofree char *wanted = g_build_filename(call->dir, brand->id, NULL);
    if (!request->client_dir)
        request->client_dir = arena_take(call->arena, fs_free_path(wanted, ""));
    return true;
}

/* A dry run that is refused still gives what it has read, from which a page asks its questions. */
static bool run_upload(OpCall *call, const void *given, void *result) {
    const Input *input = given;
    ImportRequest request = input->request;
    return choose_client(call, input, &request) &&
           (import(call, input, request, result) || request.dry_run);
}

const Operation OPERATION_HISTORY_IMPORT = {
    "history.import",
    "Bring in the answers that another tool collected",
    "It makes the client, its panel and its cycles as needed, and files every row or none. A row "
    "that the client has already is passed over. The other tool's scores are never taken.",
    .input = &INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .writes = true,
    .is_long = true,
    .is_local = true,
    .run = run,
};

const Operation OPERATION_HISTORY_UPLOAD = {
    "history.upload",
    "Bring in another tracker's export",
    "It goes into the run's client. Outside a run, it goes into the client with that brand and "
    "site, which is made if there is none.",
    .input = &UPLOAD_INPUT,
    .result = &RESULT,
    .role = ROLE_OWNER,
    .writes = true,
    .is_long = true,
    .is_for_pages = true,
    .run = run_upload,
};
