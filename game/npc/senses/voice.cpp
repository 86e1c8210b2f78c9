#include "game/npc/senses/voice.hpp"

#include "game/nav/rays.hpp"
#include "game/npc/senses/beliefs.hpp"
#include "game/world/hasher.hpp"

#include <algorithm>
#include <string>

namespace vigil::npc {
namespace {

constexpr std::size_t calls_per_step = 2;
/// In a crowd that is all calling at once, the calls past this many are drowned out.
constexpr std::size_t longest_queue = 64;
/// A remark about a clue is not shouted: it carries this share of the call range.
constexpr float remark_share = 0.5F;
/// Two reports this close are about the same thing.
constexpr float same_matter = 4;

constexpr tick line_memory = world::to_ticks(3);
constexpr float line_range = 12;
constexpr std::size_t most_lines = 128;

/// A report is not passed on again, or one noise would cross the whole level.
bool has_news(const mind& self, subject about) {
    switch (about) {
    case subject::player:
    case subject::lost:
        return self.hunting();
    case subject::clue:
        return self.has_clue() && self.clue.kind != clue_kind::report;
    case subject::body:
        return self.clue.kind == clue_kind::body;
    case subject::all_clear:
        return self.has_clue();
    }
    return false;
}

void hear_call(const scene& at, actor_id who, const call& heard) {
    const mind& self = at.npcs[who];
    switch (heard.about) {
    case subject::player:
        learn_of_player(at, who, heard.lead);
        break;
    case subject::lost:
        if (self.mood == mood::alert && self.lead.when <= heard.lead.when) {
            at.npcs[who].lead = heard.lead;
            lose_track(at, who);
        }
        break;
    case subject::clue:
        if (!self.has_clue()) {
            notice(at, who, {.at = heard.clue.at, .when = heard.clue.when, .kind = clue_kind::report});
        }
        break;
    case subject::body:
        learn_of_body(at, who, heard.clue.body);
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

} // namespace

bool earshot::reaches(actor_id who, float range) {
    const vec2 ear = at_->position_of(who);
    if (distance_squared(ear, source_) >= range * range) {
        return false;
    }
    if (nav::line_of_sight(at_->grid(), source_, ear)) {
        return true;
    }
    if (!flooded_) {
        flooded_ = true;
        at_->scratch.tiles.flood(at_->grid(), nav::tile_of(source_), limit_, nav::sound);
    }
    return at_->scratch.tiles.cost_to(nav::tile_of(ear)).value_or(nav::impassable) <= range;
}

void call_out(const scene& at, actor_id speaker, subject about) {
    const mind& self = at.npcs[speaker];
    if (has_news(self, about) && at.npcs.calls.size() < longest_queue) {
        at.npcs.calls.push_back({speaker, about, at.position_of(speaker), self.lead, self.clue});
    }
}

void hear_calls(const scene& at) {
    std::vector<call>& calls = at.npcs.calls;
    const auto due = calls.begin() + static_cast<std::ptrdiff_t>(std::min(calls.size(), calls_per_step));
    std::for_each(calls.begin(), due, [&](const call& heard) {
        const bool of_player = heard.about == subject::player || heard.about == subject::lost;
        at.world.emit({.kind = world::event_kind::called_out,
                       .who = heard.speaker,
                       .at = of_player ? heard.lead.at : heard.clue.at,
                       .text = std::string{subject_names[static_cast<std::size_t>(heard.about)]}});
        const float range = at.current().stats_of(heard.speaker).call_range *
                            (heard.about == subject::clue ? remark_share : 1);
        earshot carried{at, heard.from, range};
        at.for_each_npc_within(heard.from, range, [&](actor_id who) {
            if (who != heard.speaker && at.current().stats_of(who).hearing > 0 &&
                carried.reaches(who, range)) {
                hear_call(at, who, heard);
            }
        });
    });
    calls.erase(calls.begin(), due);
}

void say(const scene& at, actor_id speaker, std::string_view text) {
    std::vector<recent_line>& lines = at.npcs.lines;
    lines.erase(lines.begin(), std::find_if(lines.begin(), lines.end(), [&](const recent_line& line) {
                    return at.now() - line.when < line_memory;
                }));
    if (lines.size() >= most_lines) {
        return;
    }
    const recent_line spoken{world::hasher{}.add(text).value(), at.position_of(speaker), at.now()};
    if (std::none_of(lines.begin(), lines.end(), [&](const recent_line& line) {
            return line.text_hash == spoken.text_hash && distance(line.at, spoken.at) < line_range;
        })) {
        lines.push_back(spoken);
        at.world.say(speaker, std::string{text});
    }
}

} // namespace vigil::npc
