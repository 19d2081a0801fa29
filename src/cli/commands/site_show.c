#include "cli/commands/site_show.h"

#include "base/text.h"
#include "cli/operation.h"
#include "cli/output.h"

enum { CITED_SHOWN = 20, URLS_SHOWN = 5 };

static void say_block(Call *call, const ShownBlock *block) {
    if (block->ruling.rule)
        say(call, "      line %lld: %s\n", (long long)block->ruling.line, block->ruling.rule);
    else
        say(call, "      robots.txt replies with a server's error, which forbids everything\n");
    for (size_t i = 0; i < MIN(block->urls.count, URLS_SHOWN); i++)
        say(call, "        %s\n", block->urls.items[i]);
    if (block->urls.count > URLS_SHOWN)
        say(call, "        and %zu more\n", block->urls.count - URLS_SHOWN);
}

static void say_crawlers(Call *call, const SiteShown *shown) {
    TextList trainers = {0};
    say(call, "\nWhat robots.txt allows, on the home page and the cited pages\n");
    FOR_EACH (crawler, shown->crawlers) {
        if (crawler->purpose == CRAWLER_TRAINING) {
            if (crawler->blocked)
                *LIST_ADD(call->arena, trainers) = crawler->token;
            continue;
        }
        say(call, "  %-11s %-21s %-7s ", crawler->engine ? crawler->engine : crawler->owner,
            crawler->token, CRAWLER_PURPOSE_NAMES[crawler->purpose]);
        int64_t count = crawler->blocked ? crawler->blocked : crawler->allowed;
        int64_t all = crawler->allowed + crawler->blocked + crawler->unknown;
        if (count)
            say(call, "%s on %lld of %lld\n", crawler->blocked ? "blocked" : "allowed",
                (long long)count, (long long)all);
        else
            say(call, "not known: robots.txt was not read\n");
        FOR_EACH (block, crawler->blocks)
            say_block(call, block);
    }
    if (trainers.count)
        say(call, "  Kept out of training, which is a choice and no fault: %s\n",
            arena_take(call->arena, text_list_join(trainers, ", ")));
}

static void say_page(Call *call, const ShownFetch *page) {
    if (page->answers)
        say(call, "  %s, cited by %s\n", page->url, COUNTED((size_t)page->answers, "answer"));
    else
        say(call, "  %s\n", page->url);
}

static void say_dead(Call *call, const SiteShown *shown) {
    if (shown->dead.count)
        say(call, "\nCited addresses that are dead\n");
    FOR_EACH (dead, shown->dead) {
        say_page(call, &dead->page);
        say(call, "      Dead: %s. ", dead->page.reason);
        if (dead->last_read_at.text)
            say(call, "It still worked on %s.\n", DAY_TEXT(time_day(dead->last_read_at.at)));
        else
            say(call, "%s\n",
                dead->is_in_sitemap ? "The sitemap still lists it." : "It may be invented.");
    }
}

static void say_own(Call *call, const SiteShown *shown) {
    size_t sound = 0;
    say(call, "\nThe site's pages\n");
    FOR_EACH (own, shown->own) {
        if (!own->faults.count && !own->page.reason) {
            sound++;
            continue;
        }
        say_page(call, &own->page);
        FOR_EACH (fault, own->faults)
            say(call, *fault->evidence ? "      %s (%s)\n" : "      %s%s\n", fault->text,
                fault->evidence);
        if (!own->faults.count)
            say(call, "      Not read: %s.\n", own->page.reason);
    }
    say(call, "  Read with no fault: %s.\n", COUNTED(sound, "page"));
}

static void say_cited(Call *call, const SiteShown *shown) {
    if (shown->cited.count || shown->unfetched)
        say(call, "\nWhat the cited third-party pages say\n");
    for (size_t i = 0; i < MIN(shown->cited.count, CITED_SHOWN); i++) {
        const ShownCited *cited = &shown->cited.items[i];
        say_page(call, &cited->page);
        if (cited->page.reason)
            say(call, "      %s: %s.\n", cited->verdict, cited->page.reason);
        else
            say(call, "      %s.\n", cited->verdict);
    }
    if (shown->cited.count > CITED_SHOWN)
        say(call, "  and %zu more, which --json lists\n", shown->cited.count - CITED_SHOWN);
    if (shown->unfetched)
        say(call, "  Not fetched: %s.\n", COUNTED((size_t)shown->unfetched, "further cited page"));
}

void say_site_findings(Call *call, const SiteShown *shown) {
    say_crawlers(call, shown);
    say_dead(call, shown);
    say_own(call, shown);
    say_cited(call, shown);
}

static void say_shown(Call *call, const void *value) {
    const SiteShown *shown = value;
    say_if_sample(call);
    if (!shown->checked_at.text) {
        say(call, "The site has not been checked. Next: geoloop site check%s\n", dir_flag(call));
        return;
    }
    say(call, "The site was last checked on %s.\n", DAY_TEXT(time_day(shown->checked_at.at)));
    say_site_findings(call, shown);
}

const Command COMMAND_SITE_SHOW = {
    .operation = &OPERATION_SITE_SHOW,
    .example = "site show --dir clients/acme",
    .options = OPTIONS(DIR_OPTION),
    .say = say_shown,
};
