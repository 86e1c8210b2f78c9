#include "game/testing/hunt/archive.hpp"

#include "game/npc/system.hpp"
#include "game/testing/hunt/stealth.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace vigil::testing {
namespace {

using kind = situation::kind;

/// Past this it keeps no more checkpoints, and searches on from those that it has.
constexpr std::size_t most_archive_bytes = std::size_t{1} << 30U;
/// In a crowd, NPCs past this many are told apart by their types alone.
constexpr std::size_t most_individuals = 32;

std::uint64_t block_at(vec2 point, int side) {
    const level::cell at = level::cell_at(point);
    return mixed(at.x / side, at.y / side);
}

std::uint64_t key_of(const situation& met) {
    return mixed(met.is, met.key);
}

void add_npc_situations(const match::match& played, npc::mood pursuit, std::vector<situation>& found) {
    const world::state& now = played.state();
    // Most of what an NPC can do, it does only while nobody is after the player.
    const bool is_quiet = pursuit != npc::mood::alert;
    std::array<int, npc::evidence_declarations.size()> most_known{};
    std::array<int, npc::mood_names.size()> in_mood{};
    std::uint64_t types_left = 0;
    std::uint64_t types_alert = 0;
    for (std::size_t index = 1; index < now.actors.size(); ++index) {
        const world::actor_id who = world::actor_at(index);
        const std::uint64_t type = played.npcs().type_of(who);
        const std::uint64_t individual = mixed(type, std::min(index, most_individuals));
        if (!now[who].alive || !played.npcs().has_agent(who)) {
            found.push_back({kind::things, mixed('d', individual, is_quiet), is_quiet ? 10.0 : 1.0});
            continue;
        }
        const npc::mood mood = played.minds()[who].mood;
        const std::uint64_t type_bit = std::uint64_t{1} << type % 64;
        types_left |= type_bit;
        types_alert |= mood == npc::mood::alert ? type_bit : 0;
        ++in_mood[static_cast<std::size_t>(mood)];
        const auto running = played.npcs().population_of(who).running_nodes(played.npcs().agent_of(who));
        const world::inventory& carried = now[who].carried;
        for (std::size_t sign = 0; sign < npc::evidence_declarations.size(); ++sign) {
            const int count =
                played.minds()[who].memory.count(static_cast<npc::evidence_kind>(sign), now.now);
            most_known[sign] = std::max(most_known[sign], std::min(count, 3));
            if (count > 0 && mood != npc::mood::alert) {
                found.push_back({kind::knowledge, mixed(type, sign, std::min(count, 4), mood, is_quiet),
                                 is_quiet ? 10.0 * std::min(count, 4) : 1});
            }
        }
        found.push_back(
            {kind::behaviour, mixed('a', type, std::min(carried.loaded, 8),
                                    static_cast<int>(4 * now[who].health / now.stats_of(who).health))});
        found.push_back({kind::behaviour, mixed('m', individual, mood)});
        found.push_back(
            {kind::behaviour, mixed('r', type, running.empty() ? 0 : running.back(), carried.loaded > 0,
                                    carried.spare > 0, now[who].health < now.stats_of(who).health)});
    }
    found.push_back({kind::behaviour, mixed('c', std::min(in_mood[1], 2), std::min(in_mood[2], 2),
                                            std::min(in_mood.back(), 6))});
    // One type's fault is hidden while another does its job.
    found.push_back({kind::things, mixed('a', types_alert, now.player().pace == level::gait::sneak), 5});
    if (is_quiet && types_left != 0) {
        // All that has been done and found out, taken together.
        const std::size_t fallen = std::min<std::size_t>(now.fallen.size(), 3);
        const std::uint64_t story = std::accumulate(
            most_known.begin(), most_known.end(), mixed(fallen, types_left, world::objectives_left(now)),
            [](std::uint64_t sum, int count) { return mixed(sum, count); });
        found.push_back({kind::knowledge, story, 5.0 + 10.0 * static_cast<double>(fallen)});
    }
}

void add_thing_situations(const world::state& now, std::vector<situation>& found) {
    for (std::size_t index = 0; index < now.things.size(); ++index) {
        if (const world::thing& each = now.things[index]; each.changed != world::long_ago || each.occupied) {
            found.push_back(
                {kind::things,
                 mixed('t', index, each.on, each.locked, each.occupied, each.user == world::actor_id::player),
                 each.changed_by == world::actor_id::player &&
                         now.spec_of(static_cast<world::thing_id>(index)).acts_as != level::mechanism::door
                     ? 5.0
                     : 1.0});
        }
    }
    for (std::size_t index = 0; index < now.crates.size(); ++index) {
        found.push_back({kind::things, mixed('c', index, block_at(now.crates[index].position, 1))});
    }
    found.push_back(
        {kind::things,
         mixed('f', std::min(now.fallen.size(), most_individuals), now.alarm.raised != world::long_ago), 2});
}

void add_pressure_situations(const scripted_run& run, std::vector<situation>& found) {
    const auto [who, share] = run.rules().checks().freezes().worst();
    if (share >= 0.2F && share < 1) {
        found.push_back({kind::pressure,
                         mixed('f', run.played().npcs().type_of(who), static_cast<int>(share * 5),
                               block_at(run.played().state()[who].position, 6)),
                         10.0 * share});
    }
    const auto& judges = run.rules().judges();
    for (std::size_t rule = 0; rule < judges.size(); ++rule) {
        for (const judge& each : judges[rule]) {
            if (!each.is_settled(run.played().now())) {
                found.push_back(
                    {kind::pressure, mixed('j', rule, each.stage()), each.stage() > 1 ? 4.0 : 1.0});
            }
        }
    }
}

} // namespace

void add_situations(const scripted_run& run, std::vector<situation>& found) {
    const world::state& now = run.played().state();
    const vec2 here = now.player().position;
    const npc::mood pursuit = pursuit_of(run.played());
    const bool is_hunted = pursuit >= npc::mood::searching;
    add_npc_situations(run.played(), pursuit, found);
    const std::size_t left = world::objectives_left(now);
    const std::uint64_t gains = mixed(left, now.player().keys, now.told.goal.size());
    const auto taken =
        static_cast<double>(now.catalogue->objectives().size() - left) + std::popcount(now.player().keys);
    found.push_back({kind::place, mixed(block_at(here, 3), gains, is_hunted), 1 + taken});
    if (const auto goal = world::next_goal(now)) {
        const float gap = distance(here, *goal);
        found.push_back({kind::progress, mixed(gains, static_cast<int>(gap / 3), is_hunted),
                         (1 + taken) * (1 + taken) * 10 / (10 + gap)});
    }
    add_thing_situations(now, found);
    add_pressure_situations(run, found);
    // Little can be done in a chase but flee or fight, so the same without one is another situation.
    for (situation& each : found) {
        each.key = mixed(each.key, pursuit == npc::mood::alert);
        each.promise *= pursuit == npc::mood::alert ? 1 : 2;
    }
}

double merit_of(const scripted_run& run) {
    const world::state& now = run.played().state();
    // In seconds: a tenth of the player's health is worth 30, being out of sight 20, and a move fewer 1.
    return 300.0 * now.player().health / now.stats.front().health - run.played().seconds() -
           static_cast<double>(run.progress().step) -
           20.0 * std::min(exposure_at(now, now.player().position), 1.0F);
}

bool archive::would_keep(const visit& offered) const {
    return bytes_ < most_archive_bytes &&
           std::ranges::any_of(
               offered.situations,
               [&](const situation& each) {
                   const auto found = places_.find(key_of(each));
                   return found == places_.end() ||
                          offered.merit > entries_[static_cast<std::size_t>(each.is)][found->second].merit;
               });
}

void archive::add(const visit& offered) {
    for (const situation& each : offered.situations) {
        if (const auto found = places_.find(key_of(each)); found != places_.end()) {
            ++entries_[static_cast<std::size_t>(each.is)][found->second].times_met;
        }
    }
    if (!offered.from || !would_keep(offered)) {
        return;
    }
    bytes_ += match::bytes_of(*offered.from->saved);
    for (const situation& each : offered.situations) {
        auto& of_its_kind = entries_[static_cast<std::size_t>(each.is)];
        const auto [place, is_new] = places_.try_emplace(key_of(each), of_its_kind.size());
        if (is_new) {
            of_its_kind.push_back({offered.from, offered.merit, each.promise});
        } else if (entry& held = of_its_kind[place->second]; offered.merit > held.merit) {
            bytes_ -= held.from.use_count() == 1 ? match::bytes_of(*held.from->saved) : 0;
            held = {offered.from, offered.merit, each.promise, held.times_chosen / 2, held.times_met};
        }
    }
}

std::shared_ptr<const checkpoint> archive::choose(dice& chance) {
    const auto weight_of = [](const entry& each) {
        return each.promise / ((1 + each.times_chosen) * (1 + each.times_chosen) * std::sqrt(each.times_met));
    };
    // A kind with nothing fresh in it gives way to the others.
    const std::size_t chosen = chance.weighted(entries_, [&](const std::vector<entry>& each) {
        const double total =
            std::accumulate(each.begin(), each.end(), 0.0,
                            [&](double sum, const entry& one) { return sum + weight_of(one); });
        return total / (1 + total);
    });
    if (chosen == entries_.size() || chance.chance(0.15)) {
        return nullptr;
    }
    entry& taken = entries_[chosen][chance.weighted(entries_[chosen], weight_of)];
    ++taken.times_chosen;
    return taken.from;
}

} // namespace vigil::testing
