#include "game/nav/path_search.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <numbers>

namespace vigil::nav {
namespace {

using landmark_lengths = subgoal_graph::landmark_lengths;

/// Where a walk that takes all its diagonal steps first turns, if nothing is in its way.
std::optional<tile> direct_bend(const terrain& land, tile from, tile to) {
    tile bend = from;
    while (from != to) {
        const tile step = step_towards(from, to);
        const auto index = static_cast<int>(std::find(steps.begin(), steps.end(), step) - steps.begin());
        const tile left = to - from;
        const int count =
            index < 4 ? std::abs(left.x + left.y) : std::min(std::abs(left.x), std::abs(left.y));
        cell at = land.cell_of(from);
        for (int taken = 0; taken < count; ++taken, at = land.next_to(at, index)) {
            if ((land.moves_from(at) >> index & 1U) == 0) {
                return std::nullopt;
            }
        }
        from = from + tile{step.x * count, step.y * count};
        bend = index < 4 ? bend : from;
    }
    return bend;
}

exact_length landmark_bound(const landmark_lengths& from, const landmark_lengths& to) {
    using four = float __attribute__((vector_size(16)));
    const auto ours = std::bit_cast<std::array<four, 4>>(from.to);
    const auto theirs = std::bit_cast<std::array<four, 4>>(to.to);
    const auto larger = [](four a, four b) { return a > b ? a : b; };
    const auto gap = [&](std::size_t part) {
        return larger(ours[part] - theirs[part], theirs[part] - ours[part]);
    };
    const four bound = larger(larger(gap(0), gap(1)), larger(gap(2), gap(3)));
    return static_cast<exact_length>(std::max({bound[0], bound[1], bound[2], bound[3]}));
}

double length_along(const std::vector<tile>& corners) {
    int straight = 0;
    int diagonal = 0;
    for (std::size_t index = 1; index < corners.size(); ++index) {
        const tile leg = corners[index] - corners[index - 1];
        straight += std::abs(std::abs(leg.x) - std::abs(leg.y));
        diagonal += std::min(std::abs(leg.x), std::abs(leg.y));
    }
    return straight + diagonal * std::numbers::sqrt2;
}

} // namespace

std::optional<double> path_search::find(const grid& map, tile from, tile to, std::vector<tile>& corners) {
    corners.clear();
    work_ = 0;
    if (!map.land().connected(from, to)) {
        return std::nullopt;
    }
    if (const auto bend = direct_bend(map.land(), from, to)) {
        corners = {from, *bend, to};
    } else {
        const subgoal_graph& graph = map.subgoals();
        corners.push_back(to);
        for (subgoal_id at = search(map.land(), graph, from, to); at != subgoal_graph::none;
             at = records_[at].parent) {
            corners.push_back(graph.tile_of(at));
        }
        corners.push_back(from);
        std::reverse(corners.begin(), corners.end());
    }
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    return length_along(corners);
}

void path_search::begin_search(const subgoal_graph& graph) {
    if (++search_ == 0 || records_.size() != graph.size()) {
        search_ = 1;
        records_.assign(graph.size(), {});
    }
    open_.clear();
    tied_.clear();
}

subgoal_id path_search::search(const terrain& land, const subgoal_graph& graph, tile from, tile to) {
    begin_search(graph);
    const auto link_up = [&](tile end) -> std::span<const subgoal_graph::link> {
        links_.clear();
        if (graph.is_subgoal(land.cell_of(end))) {
            links_.push_back({graph.subgoal_at(land.cell_of(end)), 0});
        } else {
            graph.link_up(land, end, links_);
        }
        return links_;
    };

    subgoal_graph::area exits;
    landmark_lengths goal;
    goal.to.fill(landmark_lengths::longest);
    for (const auto link : link_up(to)) {
        records_[link.to] = {.search = search_,
                             .length = std::numeric_limits<exact_length>::max(),
                             .estimate = link.length,
                             .is_exit = true};
        exits.add(graph.tile_of(link.to));
        const landmark_lengths& by_link = graph.landmarks_of(link.to);
        for (std::size_t slot = 0; slot < goal.to.size(); ++slot) {
            goal.to[slot] = std::min(goal.to[slot], by_link.to[slot] + static_cast<float>(link.length));
        }
    }

    exact_length least = 0;
    // Entries are sorted into the heap only when one is needed from it, which for many is never.
    std::ptrdiff_t sorted = 0;
    const auto offer = [&](subgoal_graph::link link, exact_length so_far,
                           subgoal_id parent) __attribute__((always_inline)) {
        const subgoal_id subgoal = link.to;
        const exact_length length = so_far + link.length;
        record& known = records_[subgoal];
        if (known.search != search_) {
            known.search = search_;
            known.is_exit = false;
            known.estimate = std::max(octile_length(graph.tile_of(subgoal), to),
                                      landmark_bound(graph.landmarks_of(subgoal), goal));
        } else if (length >= known.length) {
            return;
        }
        known.length = length;
        known.parent = parent;
        known.arrival = link.moves;
        if (const exact_length total = length + known.estimate; total == least) {
            tied_.push_back(subgoal);
        } else {
            open_.push_back(std::uint64_t{total} << 32 | subgoal);
        }
    };
    for (const auto link : link_up(from)) {
        if (link.moves == 0 || graph.leads_on(link) || records_[link.to].search == search_) {
            offer(link, 0, subgoal_graph::none);
        }
    }
    // The ends are connected, so an exit comes before the lists run out.
    for (;;) {
        subgoal_id current = 0;
        if (tied_.empty()) {
            while (sorted < std::ssize(open_)) {
                std::push_heap(open_.begin(), open_.begin() + ++sorted, std::greater{});
            }
            std::pop_heap(open_.begin(), open_.begin() + sorted--, std::greater{});
            current = static_cast<subgoal_id>(open_.back());
            least = static_cast<exact_length>(open_.back() >> 32);
            open_.pop_back();
            if (records_[current].length + records_[current].estimate != least) {
                continue;
            }
        } else {
            current = tied_.back();
            tied_.pop_back();
        }
        if (records_[current].is_exit) {
            return current;
        }
        ++work_;
        const exact_length length = records_[current].length;
        const unsigned wasteful = ~taut_moves(records_[current].arrival, graph.moves_from(current));
        for (const auto link : graph.links_of(current, exits)) {
            if ((link.moves & wasteful) == 0) {
                offer(link, length, current);
            }
        }
    }
}

} // namespace vigil::nav
