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

/// Numbers the cells so that those along one diagonal follow each other.
struct diagonal_order {
    diagonal_order(const terrain& land, int diagonal)
        : onward(diagonal < 6 ? 1 : -1), stride(land.next_to(0, 4 + diagonal % 2)),
          length(static_cast<cell>(land.cell_count()) / stride + 1) {}

    std::size_t size() const { return std::size_t{stride} * length; }
    std::size_t operator()(cell at) const { return std::size_t{at % stride} * length + at / stride; }

    int onward;
    cell stride;
    cell length;
};

} // namespace

subgoal_graph::subgoal_graph(const terrain& land) {
    place_subgoals(land);
    for (int diagonal = 4; diagonal < 8; ++diagonal) {
        survey(land, diagonal);
    }
    for (node& each : nodes_) {
        each.first_link = static_cast<std::uint32_t>(links_.size());
        link_up(land, {each.x, each.y}, links_);
        each.link_count = static_cast<std::uint16_t>(links_.size() - each.first_link);
    }
    nodes_.shrink_to_fit();
    links_.shrink_to_fit();
    sort_links();
    place_landmarks(land);
}

void subgoal_graph::place_subgoals(const terrain& land) {
    cells_.resize(land.cell_count() / 32 + 1);
    for (cell at = 0; at < land.cell_count(); ++at) {
        if (at % 32 == 0) {
            cells_[at / 32].first = static_cast<subgoal_id>(nodes_.size());
        }
        const unsigned moves = land.moves_from(at);
        if ((diagonals_between(moves) & ~moves) != 0) {
            cells_[at / 32].subgoals |= 1U << at % 32;
            const tile place = land.tile_at(at);
            nodes_.push_back({.x = static_cast<std::uint16_t>(place.x),
                              .y = static_cast<std::uint16_t>(place.y),
                              .moves = static_cast<std::uint8_t>(moves)});
        }
    }
}

void subgoal_graph::survey(const terrain& land, int diagonal) {
    static_assert(level::max_map_side <= 1 << 11, "a run's length must fit");
    std::vector<outlook> seen(land.cell_count());
    const tile way = steps[diagonal];
    const int first = diagonal - 4;
    const int second = (diagonal - 3) % 4;
    const diagonal_order order(land, diagonal);
    std::vector<outlook>& ordered = outlooks_[first];
    ordered.resize(order.size());
    // Each cell is surveyed after those that it looks at.
    for (int row = 0; row < land.height(); ++row) {
        for (int column = 0; column < land.width(); ++column) {
            const cell at = land.cell_of(
                {way.x > 0 ? land.width() - 1 - column : column, way.y > 0 ? land.height() - 1 - row : row});
            const unsigned moves = land.moves_from(at);
            outlook& own = seen[at];
            own.at_subgoal = is_subgoal(at);
            if (const outlook next = seen[land.next_to(at, first)]; (moves >> first & 1U) != 0) {
                own.first_run = (next.at_subgoal != 0 ? 1U : next.first_run + 2U) & 0xfffU;
            }
            if (const outlook next = seen[land.next_to(at, second)]; (moves >> second & 1U) != 0) {
                own.second_run = (next.at_subgoal != 0 ? 1U : next.second_run + 2U) & 0xfffU;
            }
            if (const outlook next = seen[land.next_to(at, diagonal)]; (moves >> diagonal & 1U) != 0) {
                const bool finds_one = ((next.at_subgoal | next.first_run | next.second_run) & 1U) != 0;
                const unsigned further = next.leap == 0 ? 0 : std::min(next.leap + 1U, outlook::longest_leap);
                own.leap = (finds_one ? 1 : further) & outlook::longest_leap;
            }
            if (moves != 0) {
                ordered[order(at)] = own;
            }
        }
    }
}

void subgoal_graph::link_up(const terrain& land, tile from, std::vector<link>& links) const {
    const cell origin = land.cell_of(from);
    const auto link_to = [&](cell at, exact_length length, unsigned moves) {
        links.push_back({subgoal_at(at), length & 0xff'ffffU, moves & 0xffU});
    };
    const auto link_along = [&](cell at, int step, unsigned run, exact_length so_far, unsigned moves) {
        const unsigned count = run / 2 + 1;
        link_to(at + count * land.next_to(0, step), so_far + count * straight_length, moves | 1U << step);
    };
    // Reading all four before any walk lets the processor wait for them together.
    std::array<const outlook*, 4> starts{};
    std::array<outlook, 4> around{};
    for (int step = 0; step < 4; ++step) {
        starts[step] = &outlooks_[step][diagonal_order(land, step + 4)(origin)];
        around[step] = *starts[step];
    }
    for (int first = 0; first < 4; ++first) {
        const int second = (first + 1) % 4;
        const int diagonal = first + 4;
        // Anything beyond an earlier row's wall or subgoal is as well reached by way of a subgoal.
        unsigned first_width = around[first].first_run / 2;
        unsigned second_width = around[first].second_run / 2;
        if (around[first].first_run % 2 != 0) {
            link_along(origin, first, around[first].first_run, 0, 0);
        }
        const int onward = diagonal_order(land, diagonal).onward;
        unsigned taken = 0;
        for (outlook here = around[first]; here.leap != 0;) {
            taken += here.leap;
            here = starts[first][onward * static_cast<int>(taken)];
            const cell at = origin + taken * land.next_to(0, diagonal);
            if (here.at_subgoal != 0) {
                link_to(at, taken * diagonal_length, 1U << diagonal);
                break;
            }
            const auto look = [&](int step, unsigned run, unsigned& width) {
                if (run / 2 < width) {
                    width = run / 2;
                    if (run % 2 != 0) {
                        link_along(at, step, run, taken * diagonal_length, 1U << diagonal);
                    }
                }
            };
            look(first, here.first_run, first_width);
            look(second, here.second_run, second_width);
        }
    }
}

void subgoal_graph::sort_links() {
    for (subgoal_id subgoal = 0; subgoal < size(); ++subgoal) {
        unsigned leaving = 0;
        for (const link each : links_of(subgoal)) {
            leaving |= 1U << heading_of(each.moves);
        }
        node& own = nodes_[subgoal];
        for (unsigned heading = 0; heading < 16; ++heading) {
            const unsigned wasteful = ~taut_moves(moves_of(heading), own.moves);
            for (unsigned rest = leaving; rest != 0; rest &= rest - 1) {
                if ((moves_of(std::countr_zero(rest)) & wasteful) == 0) {
                    own.leads_on |= static_cast<std::uint16_t>(1U << heading);
                    break;
                }
            }
        }
    }
    for (node& own : nodes_) {
        const std::span links(links_.data() + own.first_link, own.link_count);
        for (link& each : links) {
            if (leads_on(each)) {
                std::swap(each, links[own.through_count++]);
            } else {
                own.dead_ends.add(tile_of(each.to));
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
