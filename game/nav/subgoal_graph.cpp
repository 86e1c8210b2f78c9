#include "game/nav/subgoal_graph.hpp"

#include <bit>
#include <limits>

namespace vigil::nav {
namespace {

/// Dijkstra's search over one region's subgoals. No link is shorter than a bucket is wide, so the order
/// within a bucket does not matter and no heap is needed.
class graph_flood {
public:
    graph_flood(const subgoal_graph& graph, const terrain& land)
        : graph_(graph), lengths_(graph.size(), unreached),
          buckets_(std::bit_ceil(2 * static_cast<unsigned>(land.width() + land.height() + 1))) {}

    /// The subgoals of the source's region, nearest first.
    std::span<const subgoal_id> from(subgoal_id source) {
        for (const subgoal_id each : reached_) {
            lengths_[each] = unreached;
        }
        reached_.clear();
        offer(source, 0);
        for (std::size_t index = 0; waiting_ > 0; ++index) {
            auto& bucket = buckets_[index & (buckets_.size() - 1)];
            for (const auto [at, length] : bucket) {
                if (length == lengths_[at]) {
                    reached_.push_back(at);
                    for (const auto link : graph_.links_of(at)) {
                        offer(link.to, length + link.length);
                    }
                }
            }
            waiting_ -= bucket.size();
            bucket.clear();
        }
        return reached_;
    }

    exact_length length_to(subgoal_id subgoal) const { return lengths_[subgoal]; }

private:
    struct entry {
        subgoal_id at;
        exact_length length;
    };

    static constexpr exact_length unreached = std::numeric_limits<exact_length>::max();

    void offer(subgoal_id subgoal, exact_length length) {
        if (length < lengths_[subgoal]) {
            lengths_[subgoal] = length;
            buckets_[length / straight_length & (buckets_.size() - 1)].push_back({subgoal, length});
            ++waiting_;
        }
    }

    const subgoal_graph& graph_;
    std::vector<exact_length> lengths_;
    std::vector<std::vector<entry>> buckets_;
    std::vector<subgoal_id> reached_;
    std::size_t waiting_ = 0;
};

/// Calls `visit(at, step)` for each of the steps that can be taken from each cell, always after it has done
/// so for the cell that the step leads to.
template <class Visit>
void sweep_back_along(std::array<int, 2> backward, std::array<int, 2> forward, const terrain& land,
                      Visit visit) {
    const auto try_both = [&](cell at, std::array<int, 2> pair) {
        for (const int step : pair) {
            if ((land.moves_from(at) >> step & 1U) != 0) {
                visit(at, step);
            }
        }
    };
    const auto count = static_cast<cell>(land.cell_count());
    for (cell at = 0; at < count; ++at) {
        try_both(at, backward);
    }
    for (cell at = count; at-- > 0;) {
        try_both(at, forward);
    }
}

} // namespace

subgoal_graph::subgoal_graph(const terrain& land) {
    place_subgoals(land);
    measure_runs(land);
    measure_leaps(land);
    for (node& each : nodes_) {
        each.first_link = static_cast<std::uint32_t>(links_.size());
        link_up(land, {each.x, each.y}, links_);
        each.link_count = static_cast<std::uint16_t>(links_.size() - each.first_link);
    }
    nodes_.shrink_to_fit();
    links_.shrink_to_fit();
    place_landmarks(land);
}

void subgoal_graph::place_subgoals(const terrain& land) {
    ids_.assign(land.cell_count(), none);
    for (cell at = 0; at < land.cell_count(); ++at) {
        const unsigned moves = land.moves_from(at);
        if ((diagonals_between(moves) & ~moves) != 0) {
            ids_[at] = static_cast<subgoal_id>(nodes_.size());
            const tile place = land.tile_at(at);
            nodes_.push_back({.x = static_cast<std::uint16_t>(place.x),
                              .y = static_cast<std::uint16_t>(place.y),
                              .moves = static_cast<std::uint8_t>(moves)});
        }
    }
}

void subgoal_graph::measure_runs(const terrain& land) {
    runs_.resize(land.cell_count());
    static_assert(level::max_map_side <= 1 << 11, "a run's length must fit");
    sweep_back_along({2, 3}, {0, 1}, land, [&](cell at, int step) {
        const cell next = land.next_to(at, step);
        run onward = runs_[next][step];
        ++onward.free;
        runs_[at][step] = ids_[next] == none ? onward : run{0, 1, 0};
    });
}

void subgoal_graph::measure_leaps(const terrain& land) {
    sweep_back_along({6, 7}, {4, 5}, land, [&](cell at, int diagonal) {
        const cell next = land.next_to(at, diagonal);
        const run onward = runs_[next][diagonal - 4];
        unsigned leap = 0;
        if (ids_[next] != none || onward.meets_subgoal != 0 ||
            runs_[next][(diagonal - 3) % 4].meets_subgoal != 0) {
            leap = 1;
        } else if (onward.leap != 0) {
            leap = std::min(onward.leap + 1U, run::longest_leap);
        }
        runs_[at][diagonal - 4].leap = leap & run::longest_leap;
    });
}

void subgoal_graph::link_up(const terrain& land, tile from, std::vector<link>& links) const {
    const cell origin = land.cell_of(from);
    const auto link_to = [&](cell at, exact_length length, unsigned moves) {
        links.push_back({ids_[at], length & 0xff'ffffU, moves & 0xffU});
    };
    const auto link_along = [&](cell at, int step, exact_length so_far, unsigned moves) {
        const unsigned count = runs_[at][step].free + 1U;
        link_to(at + count * land.next_to(0, step), so_far + count * straight_length, moves | 1U << step);
    };
    for (int step = 0; step < 4; ++step) {
        if (runs_[origin][step].meets_subgoal != 0) {
            link_along(origin, step, 0, 0);
        }
    }
    for (int diagonal = 4; diagonal < 8; ++diagonal) {
        const std::array sides{diagonal - 4, (diagonal - 3) % 4};
        // Anything beyond an earlier row's wall or subgoal is as well reached by way of a subgoal.
        std::array<int, 2> widths{runs_[origin][sides[0]].free, runs_[origin][sides[1]].free};
        exact_length so_far = 0;
        for (cell at = origin; runs_[at][sides[0]].leap != 0;) {
            const unsigned leap = runs_[at][sides[0]].leap;
            at += leap * land.next_to(0, diagonal);
            so_far += leap * diagonal_length;
            if (ids_[at] != none) {
                link_to(at, so_far, 1U << diagonal);
                break;
            }
            for (std::size_t side = 0; side < 2; ++side) {
                const run ahead = runs_[at][sides[side]];
                if (ahead.free < widths[side]) {
                    widths[side] = ahead.free;
                    if (ahead.meets_subgoal != 0) {
                        link_along(at, sides[side], so_far, 1U << diagonal);
                    }
                }
            }
        }
    }
}

void subgoal_graph::place_landmarks(const terrain& land) {
    landmarks_.resize(size());
    graph_flood flood(*this, land);
    std::vector<exact_length> to_nearest_landmark(size(), std::numeric_limits<exact_length>::max());
    for (subgoal_id seed = 0; seed < size(); ++seed) {
        if (to_nearest_landmark[seed] != std::numeric_limits<exact_length>::max()) {
            continue;
        }
        subgoal_id landmark = flood.from(seed).back();
        for (std::size_t slot = 0; slot < landmarks_[seed].to.size(); ++slot) {
            exact_length farthest = 0;
            for (const subgoal_id each : flood.from(landmark)) {
                landmarks_[each].to[slot] =
                    std::min(static_cast<float>(flood.length_to(each)), landmark_lengths::longest);
                to_nearest_landmark[each] = std::min(to_nearest_landmark[each], flood.length_to(each));
                if (to_nearest_landmark[each] > farthest) {
                    farthest = to_nearest_landmark[each];
                    landmark = each;
                }
            }
        }
    }
}

} // namespace vigil::nav
