/* Where the damage went. `reasons` has the losses and then the improvements, each with the largest first. */
#include "reports/describe/gate.h"

#include <math.h>

enum { MAIN_REASONS = 3 };

typedef enum direction { WORSE, BETTER } direction;

static void add_cost(document *doc, double cost) {
    doc->files_only = true;
    document_add(doc, BLOCK_ITEM_TEXT,
                 TEXT(doc, "That %s about %.1f damage a match.", cost < 0 ? "gains" : "costs", fabs(cost)));
    doc->files_only = false;
}

static void add_reason(document *doc, const json_t *reason, int32_t rank) {
    const json_t *evidence = json_object_get(reason, "evidence");
    document_add_item(doc, rank + 1, get_text(reason, "text"));
    add_cost(doc, get_number(reason, "cost"));
    if (*get_text(evidence, "text"))
        document_add(doc, BLOCK_ITEM_TEXT, get_text(evidence, "text"));
    describe_evidence_fight(evidence, doc);
    if (*get_text(evidence, "command"))
        document_add(doc, BLOCK_ITEM_COMMAND, get_text(evidence, "command"));
}

/* `first` and `end` are ranks among the reasons that point this way. */
static void add_reasons(const json_t *results, document *doc, direction way, int32_t first, int32_t end,
                        const char *heading) {
    int32_t rank = 0;
    EACH(reason, results, "reasons") {
        if ((get_number(reason, "cost") < 0) != (way == BETTER))
            continue;
        if (rank == first)
            document_add(doc, BLOCK_HEADING, heading);
        if (rank >= first && rank < end)
            add_reason(doc, reason, rank);
        rank++;
    }
}

/* The reasons come from live play, so they are no answer to why anything else failed. */
static bool live_play_failed(const json_t *results) {
    EACH(check, results, "checks") {
        if (check_is(check, "regression") && rbk_choices_find("pooled balance vs ghost", get_text(check, "kind")) >= 0)
            return true;
    }
    return false;
}

void describe_main_reasons(const json_t *results, document *doc) {
    bool passed = check_is(results, "pass");
    if (passed)
        add_reasons(results, doc, BETTER, 0, MAIN_REASONS, "What got better");
    add_reasons(results, doc, WORSE, 0, MAIN_REASONS,
                live_play_failed(results) ? "Why" : "What got worse in live play");
    if (!passed)
        add_reasons(results, doc, BETTER, 0, MAIN_REASONS, "What got better");
}

void describe_lesser_reasons(const json_t *results, document *doc) {
    add_reasons(results, doc, WORSE, MAIN_REASONS, INT32_MAX, "Smaller losses");
    add_reasons(results, doc, BETTER, MAIN_REASONS, INT32_MAX, "Smaller gains");
}
