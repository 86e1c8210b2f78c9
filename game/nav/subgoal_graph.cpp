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

} // namespace

subgoal_graph::subgoal_graph(const terrain& land) {
    place_subgoals(land);
    measure_runs(land);
    first_links_.push_back(0);
    for (const tile at : tiles_) {
        link_up(land, at, links_);
        first_links_.push_back(static_cast<std::uint32_t>(links_.size()));
    }
    place_landmarks(land);
}

void subgoal_graph::place_subgoals(const terrain& land) {
    ids_.assign(land.cell_count(), none);
    for (cell at = 0; at < land.cell_count(); ++at) {
        const unsigned moves = land.moves_from(at);
        if ((diagonals_between(moves) & ~moves) != 0) {
            ids_[at] = static_cast<subgoal_id>(tiles_.size());
            tiles_.push_back(land.tile_at(at));
        }
    }
}

void subgoal_graph::measure_runs(const terrain& land) {
    runs_.resize(land.cell_count());
    const auto extend = [&](cell at, int step) {
        if ((land.moves_from(at) >> step & 1U) != 0) {
            const cell next = land.next_to(at, step);
            run onward = runs_[next][step];
            ++onward.free;
            runs_[at][step] = ids_[next] == none ? onward : run{0, 1};
        }
    };
    const auto count = static_cast<cell>(land.cell_count());
    for (cell at = 0; at < count; ++at) {
        extend(at, 2);
        extend(at, 3);
    }
    for (cell at = count; at-- > 0;) {
        extend(at, 0);
        extend(at, 1);
    }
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
        for (cell at = origin; (land.moves_from(at) >> diagonal & 1U) != 0;) {
            at = land.next_to(at, diagonal);
            so_far += diagonal_length;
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
                landmarks_[each].to[slot] = static_cast<std::int32_t>(flood.length_to(each));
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
