#include "game/testing/sweep/sweep.hpp"

#include "game/match/bot/bot.hpp"
#include "game/npc/system.hpp"
#include "game/testing/parallel.hpp"

#include <algorithm>
#include <mutex>

namespace vigil::testing {
namespace {

using world::actor_id;

constexpr world::tick branch_look_interval = 15;
constexpr std::size_t branch_depth = 2;

/// By `measures`.
using match_figures = std::array<double, measures.size()>;

void note_branches(const match::match& played, sweep_detail& detail) {
    for (std::size_t index = 1; index < played.state().actors.size(); ++index) {
        const actor_id who = world::actor_at(index);
        if (!played.npcs().has_agent(who)) {
            continue;
        }
        const ai::population& agents = played.npcs().population_of(who);
        const auto running = agents.running_nodes(played.npcs().agent_of(who));
        std::string branch;
        // From the leaf that runs last, so that a parallel's helpers are left out.
        std::vector<std::string_view> names;
        for (ai::node_id node = running.empty() ? 0 : running.back(); node != 0;
             node = agents.tree()[node].parent) {
            if (!agents.tree()[node].name.empty()) {
                names.insert(names.begin(), agents.tree()[node].name);
            }
        }
        for (const std::string_view name : std::span(names).first(std::min(names.size(), branch_depth))) {
            branch.append(branch.empty() ? "" : " > ").append(name);
        }
        ++detail
              .branches[played.type_of(who).name][!branch.empty()   ? branch
                                                  : running.empty() ? "nothing running"
                                                                    : agents.tree()[running.back()].label()];
    }
}

/// Just as `vigil sim` plays it.
world::outcome play_match(const setting& tried, std::uint64_t seed, const sweep_options& options,
                          match_figures& figures, sweep_detail& detail) {
    match::match played(tried.content, seed);
    std::optional<match::bot> bot;
    if (tried.bot) {
        bot.emplace(played, *tried.bot);
        for (const auto& [key, value] : tried.bot_keys) {
            bot->agents().set(bot->agent(), key, value);
        }
    }
    const level::tile_map& map = played.level().map;
    const auto players_tile = [&] { return map.index_of(level::cell_at(played.state().player().position)); };
    double spotted = 0;
    double damage = 0;
    while (played.now() < options.ticks && !played.over()) {
        played.step(bot ? match::step_input(bot->decide(played)) : std::nullopt);
        for (const world::event& each : played.events()) {
            if (each.kind == world::event_kind::spotted && each.other == actor_id::player) {
                ++spotted;
                ++detail.seen[players_tile()];
            } else if (each.kind == world::event_kind::hit && each.who == actor_id::player) {
                damage += each.amount;
            } else if (each.kind == world::event_kind::death && each.who == actor_id::player) {
                ++detail.deaths[players_tile()];
            }
        }
        if (options.wants_detail && played.now() % branch_look_interval == 0) {
            note_branches(played, detail);
        }
    }
    figures = {played.outcome() == world::outcome::won ? 1.0 : 0.0, spotted, damage, played.seconds()};
    return played.outcome();
}

template <class Key>
void add_counts(std::map<Key, std::uint64_t>& counts, const std::map<Key, std::uint64_t>& more) {
    for (const auto& [key, count] : more) {
        counts[key] += count;
    }
}

} // namespace

void sweep_detail::add(const sweep_detail& more) {
    add_counts(seen, more.seen);
    add_counts(deaths, more.deaths);
    for (const auto& [type, counts] : more.branches) {
        add_counts(branches[type], counts);
    }
}

std::vector<sweep_row> sweep(std::span<const setting> settings, const sweep_options& options) {
    std::vector<sweep_row> rows(settings.size());
    std::vector<match_figures> figures(settings.size() * options.seeds);
    std::mutex mutex;
    std::size_t done = 0;
    share_out(figures.size(), options.threads, [&](std::size_t number) {
        const std::size_t row = number / options.seeds;
        sweep_detail detail;
        const world::outcome result = play_match(settings[row], options.first_seed + number % options.seeds,
                                                 options, figures[number], detail);
        const std::scoped_lock alone(mutex);
        ++rows[row].outcomes[static_cast<std::size_t>(result)];
        rows[row].detail.add(detail);
        if (options.progress) {
            options.progress(++done, figures.size());
        }
    });

    const auto samples = [&](std::size_t row, std::size_t measured) {
        std::vector<double> column(options.seeds);
        for (std::size_t seed = 0; seed < column.size(); ++seed) {
            column[seed] = figures[row * options.seeds + seed][measured];
        }
        return column;
    };
    for (std::size_t index = 0; index < rows.size(); ++index) {
        sweep_row& row = rows[index];
        row.values = settings[index].values;
        row.seeds = options.seeds;
        for (std::size_t measured = 0; measured < measures.size(); ++measured) {
            const auto own = samples(index, measured);
            estimate& found = row.estimates[measured];
            found = measured == 0
                        ? share_of(row.outcomes[static_cast<std::size_t>(world::outcome::won)], row.seeds)
                        : mean_of(own);
            found.low = std::max(found.low, 0.0);
            if (index > 0) {
                row.differences.push_back(
                    (measured == 0 ? compare_shares : compare_means)(samples(0, measured), own));
            }
        }
    }
    return rows;
}

} // namespace vigil::testing
