#include "game/npc/senses/voice.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/senses/beliefs.hpp"
#include "game/npc/senses/contacts.hpp"
#include "game/npc/senses/hearing.hpp"
#include "game/world/hasher.hpp"

#include <algorithm>
#include <string_view>

namespace vigil::npc {
namespace {

/// In a crowd that is all calling at once, the calls past this many are drowned out.
constexpr std::size_t longest_queue = 64;
/// The shares of the call range that a remark about a clue and a bellow for help carry.
constexpr float remark_share = 0.5F;
constexpr float bellow_share = 2;
/// Two reports this close are about the same thing.
constexpr float same_matter = 4;
constexpr int most_told_in_passing = 12;

constexpr tick line_memory = world::to_ticks(3);
constexpr float line_range = 12;
constexpr float answer_range = 8;
constexpr tick answer_delay = world::to_ticks(1);

/// A report is not passed on again, or one noise would cross the whole level.
bool has_news(const mind& self, subject about) {
    switch (about) {
    case subject::target:
    case subject::lost:
    case subject::help:
        return self.hunting();
    case subject::player:
        return true;
    case subject::clue:
        return self.has_clue() && self.clue.kind != clue_kind::report;
    case subject::body:
        return self.clue.kind == clue_kind::body;
    case subject::all_clear:
        return self.has_clue();
    }
    return false;
}

/// An ally's private quarrel is only something to go and look at.
void hear_of(const scene& at, actor_id who, const sighting& news) {
    if (news.who == actor_id::nobody || at.current().is_enemy(who, news.who)) {
        learn_of_enemy(at, who, news);
    } else if (news.who != who && !at.npcs[who].has_clue()) {
        notice(at, who, {.at = news.at, .when = news.when, .kind = clue_kind::report});
    }
}

/// Whether a call could change anything, which spares finding out whether it is heard.
bool is_news_to(const mind& self, const call& heard) {
    return heard.about > subject::player || self.mood != mood::alert ||
           (heard.lead.who == self.lead.who ? heard.lead.when > self.lead.when : !self.sees_target());
}

void hear_call(const scene& at, actor_id who, const call& heard) {
    mind& self = at.npcs[who];
    switch (heard.about) {
    case subject::help:
        self.called_to_help = at.now();
        [[fallthrough]];
    case subject::target:
    case subject::player:
        hear_of(at, who, heard.lead);
        break;
    case subject::lost:
        if (self.mood == mood::alert && self.lead.who == heard.lead.who &&
            self.lead.when <= heard.lead.when) {
            self.lead = heard.lead;
            lose_track(at, who);
        }
        break;
    case subject::clue:
        if (!self.has_clue()) {
            notice(at, who, {.at = heard.clue.at, .when = heard.clue.when, .kind = clue_kind::report});
        }
        break;
    case subject::body:
        self.memory.add_body(heard.clue.who, heard.clue.at, heard.clue.when, at.now());
        if (self.mood != mood::alert) {
            start_search(at, who, heard.clue.at);
        }
        break;
    case subject::all_clear:
        if (self.has_clue() && self.clue.kind != clue_kind::body && self.clue.when <= heard.clue.when &&
            distance(self.clue.at, heard.clue.at) < same_matter) {
            dismiss_clue(at, who);
        }
        break;
    }
}

void deliver(const scene& at, const call& heard) {
    const bool of_clue = heard.about >= subject::clue && heard.about != subject::help;
    const bool of_player = heard.about == subject::target && heard.lead.who == actor_id::player;
    at.world.emit({.kind = world::event_kind::called_out,
                   .who = heard.speaker,
                   .at = of_clue ? heard.clue.at : heard.lead.at,
                   .text = std::string{
                       subject_names[static_cast<std::size_t>(of_player ? subject::player : heard.about)]}});
    const float range =
        at.current().stats_of(heard.speaker).call_range * (heard.about == subject::clue   ? remark_share
                                                           : heard.about == subject::help ? bellow_share
                                                                                          : 1);
    earshot carried{at, heard.from};
    at.for_each_ally_within(heard.speaker, heard.from, range, [&](actor_id who) {
        if (is_news_to(at.npcs[who], heard) && at.current().stats_of(who).hearing > 0 &&
            carried.reaches(who, range)) {
            hear_call(at, who, heard);
        }
    });
}

std::uint64_t hash_of_line(std::span<const std::string> wordings) {
    return world::hasher{}.add(std::string_view{wordings.front()}).value();
}

/// The first is used first, so that a line is never in a rare wording on the only time that it is said.
const std::string& next_wording(const scene& at, std::span<const std::string> wordings) {
    if (wordings.size() == 1) {
        return wordings.front();
    }
    std::vector<line_use>& uses = at.npcs.line_uses;
    const std::uint64_t hash = hash_of_line(wordings);
    const auto found =
        std::find_if(uses.begin(), uses.end(), [&](const line_use& each) { return each.text_hash == hash; });
    line_use& use = found != uses.end() ? *found : uses.emplace_back(line_use{hash});
    return wordings[use.count++ % wordings.size()];
}

void ask_for_answer(const scene& at, actor_id speaker, std::span<const std::string> answers) {
    const world::state& current = at.current();
    const vec2 place = at.position_of(speaker);
    actor_id nearest = actor_id::nobody;
    float least = answer_range;
    at.for_each_ally_within(speaker, place, answer_range, [&](actor_id who) {
        const float apart = distance(place, at.position_of(who));
        if (apart < least && current.stats_of(who).hearing > 0 &&
            current.looks[world::index_of(who)].look == current.looks[world::index_of(speaker)].look &&
            nav::line_of_sight(at.grid(), place, at.position_of(who))) {
            least = apart;
            nearest = who;
        }
    });
    if (nearest != actor_id::nobody) {
        at.npcs.answers.push_back({nearest, at.now() + answer_delay,
                                   with_name(next_wording(at, answers), current.name_of(speaker))});
    }
}

} // namespace

void call_out(const scene& at, actor_id speaker, subject about) {
    const mind& self = at.npcs[speaker];
    if (!has_news(self, about) || at.npcs.calls.size() >= longest_queue) {
        return;
    }
    sighting news = self.lead;
    if (about == subject::player) {
        const contact player = picture_of(at, speaker, actor_id::player);
        if (!player.known) {
            return;
        }
        news = player.last;
    }
    at.npcs.calls.push_back({speaker, about, at.position_of(speaker), news, self.clue});
}

actor_id pass_on_news(const scene& at, actor_id speaker, float range) {
    const mind& self = at.npcs[speaker];
    const vec2 place = at.position_of(speaker);
    actor_id told = actor_id::nobody;
    int passed = 0;
    at.for_each_ally_within(
        speaker, place, std::min(range, at.current().stats_of(speaker).call_range), [&](actor_id who) {
            mind& theirs = at.npcs[who];
            if (theirs.mood != mood::alert && at.current().stats_of(who).hearing > 0 &&
                nav::line_of_sight(at.grid(), place, at.position_of(who))) {
                if (self.mood == mood::alert) {
                    hear_of(at, who, self.lead);
                }
                if (theirs.memory.learn_from(self.memory, at.now()) || theirs.mood == mood::alert) {
                    told = who;
                }
            }
            return ++passed == most_told_in_passing;
        });
    return told;
}

void hear_calls(const scene& at) {
    std::vector<call>& calls = at.npcs.calls;
    const auto due = calls.begin() + std::min<std::ptrdiff_t>(std::ssize(calls), at.scratch.budget.calls);
    std::for_each(calls.begin(), due, [&](const call& heard) { deliver(at, heard); });
    calls.erase(calls.begin(), due);

    std::erase_if(at.npcs.answers, [&](const answer& each) {
        // One who has spoken in the meantime has moved on.
        if (at.now() >= each.due && at.current()[each.speaker].alive &&
            at.current().lines[world::index_of(each.speaker)].began <= each.due - answer_delay) {
            at.world.say(each.speaker, each.text);
        }
        return at.now() >= each.due;
    });
}

const recent_line* say(const scene& at, actor_id speaker, const line& said) {
    std::vector<recent_line>& lines = at.npcs.lines;
    lines.erase(lines.begin(), std::find_if(lines.begin(), lines.end(), [&](const recent_line& each) {
                    return at.now() - each.when < line_memory;
                }));
    if (lines.size() >= most_lines) {
        return &lines.back();
    }
    const recent_line spoken{hash_of_line(said.wordings), speaker, at.position_of(speaker), at.now()};
    for (const recent_line& each : lines) {
        if (each.text_hash == spoken.text_hash && distance(each.at, spoken.at) < line_range) {
            return &each;
        }
    }
    lines.push_back(spoken);
    const std::string& text = next_wording(at, said.wordings);
    const bool named = world::index_of(said.about) < at.current().actors.size();
    at.world.say(speaker, named ? with_name(text, at.current().name_of(said.about)) : text);
    if (!said.answers.empty()) {
        ask_for_answer(at, speaker, said.answers);
    }
    return nullptr;
}

std::string with_name(std::string text, const std::string& name) {
    constexpr std::string_view mark = "{name}";
    for (std::size_t place = text.find(mark); place != std::string::npos;
         place = text.find(mark, place + name.size())) {
        text.replace(place, mark.size(), name);
    }
    return text;
}

} // namespace vigil::npc
