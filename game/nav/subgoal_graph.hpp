#pragma once

#include "game/nav/terrain.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace vigil::nav {

using subgoal_id = std::uint32_t;

/// The moves that a shortest path can make next, given those of its last link and those that are open. It
/// turns by an eighth at most, or by a quarter round the corner of a wall.
constexpr unsigned taut_moves(unsigned arrival, unsigned open) {
    const auto turned = [](unsigned four, unsigned by) { return (four << by | four >> (4 - by)) & 15U; };
    unsigned allowed = 255;
    if (const unsigned straight = arrival & 15U; straight != 0) {
        const unsigned corners = ~open >> 4;
        allowed = straight | (straight | turned(straight, 3)) << 4 | (turned(straight, 1) & corners) |
                  turned(turned(straight, 2) & corners, 1);
    }
    if (const unsigned diagonal = arrival >> 4; diagonal != 0) {
        allowed &= diagonal << 4 | diagonal | turned(diagonal, 1);
    }
    return allowed;
}

/// The moves of a link with one of sixteen headings, clockwise from east.
constexpr unsigned moves_of(unsigned heading) {
    const unsigned straight = heading % 4 == 2 ? 0 : 1U << (heading + 1) / 4 % 4;
    return straight | (heading % 4 == 0 ? 0 : 16U << heading / 4);
}

/// The tiles at the outer corners of walls, each linked to those that it reaches by open ground alone. A
/// shortest path needs to turn nowhere else (Uras, Koenig and Hernandez, ICAPS 2013). Distances to a few
/// far-flung landmarks give a search over it a close estimate (Goldberg and Harrelson, SODA 2005).
class subgoal_graph {
public:
    struct link {
        subgoal_id to = 0;
        exact_length length : 24 = 0;
        /// A bit for each of `steps` that it is made of. They can be taken in any order.
        std::uint32_t moves : 8 = 0;
    };

    /// The smallest rectangle round some subgoals.
    struct area {
        std::array<std::uint16_t, 2> low{0xffff, 0xffff};
        std::array<std::uint16_t, 2> high{0, 0};

        void add(tile at) {
            const auto x = static_cast<std::uint16_t>(at.x);
            const auto y = static_cast<std::uint16_t>(at.y);
            *this = {{std::min(low[0], x), std::min(low[1], y)},
                     {std::max(high[0], x), std::max(high[1], y)}};
        }
        bool meets(const area& other) const {
            return low[0] <= other.high[0] && other.low[0] <= high[0] && low[1] <= other.high[1] &&
                   other.low[1] <= high[1];
        }
    };

    /// Each region has landmarks of its own, so only lengths within one region compare. They are floats,
    /// which every processor compares several at a time, and stop at the largest that is still exact.
    struct alignas(64) landmark_lengths {
        static constexpr float longest = 1 << 24;
        std::array<float, 16> to{};
    };

    static constexpr subgoal_id none = ~subgoal_id{0};

    explicit subgoal_graph(const terrain& land);

    std::size_t size() const { return nodes_.size(); }
    tile tile_of(subgoal_id subgoal) const { return {nodes_[subgoal].x, nodes_[subgoal].y}; }
    /// The terrain's `moves_from` its tile.
    unsigned moves_from(subgoal_id subgoal) const { return nodes_[subgoal].moves; }
    bool is_subgoal(cell at) const { return (cells_[at / 32].subgoals >> at % 32 & 1U) != 0; }
    subgoal_id subgoal_at(cell at) const {
        const cell_group group = cells_[at / 32];
        return group.first + std::popcount(group.subgoals & ((1U << at % 32) - 1));
    }
    const landmark_lengths& landmarks_of(subgoal_id subgoal) const { return landmarks_[subgoal]; }

    std::span<const link> links_of(subgoal_id subgoal) const {
        return {links_.data() + nodes_[subgoal].first_link, nodes_[subgoal].link_count};
    }

    /// Those that a shortest path can take, if it leaves the graph somewhere in that area.
    std::span<const link> links_of(subgoal_id subgoal, const area& exits) const {
        const node& own = nodes_[subgoal];
        return {links_.data() + own.first_link,
                own.dead_ends.meets(exits) ? own.link_count : own.through_count};
    }
    /// Whether a shortest path that ends with this link can go on to another subgoal. Most that face a ragged
    /// wall cannot.
    bool leads_on(link arrival) const {
        return (nodes_[arrival.to].leads_on >> heading_of(arrival.moves) & 1U) != 0;
    }

    /// Appends the links that any walkable tile has.
    void link_up(const terrain& land, tile from, std::vector<link>& links) const;

private:
    struct node {
        std::uint16_t x = 0;
        std::uint16_t y = 0;
        std::uint32_t first_link = 0;
        std::uint16_t link_count = 0;
        /// The links that lead on come first, and the rest end in `dead_ends`.
        std::uint16_t through_count = 0;
        area dead_ends;
        /// A bit for each `heading_of` a link that comes in.
        std::uint16_t leads_on = 0;
        std::uint8_t moves = 0;
    };

    /// Thirty-two cells. Subgoals are numbered in the cells' order, so an id is a count of bits.
    struct cell_group {
        std::uint32_t subgoals = 0;
        subgoal_id first = 0;
    };

    /// Which of sixteen ways a link goes: along one of `steps`, or between two.
    static unsigned heading_of(unsigned moves) {
        static constexpr auto headings = [] {
            std::array<std::uint8_t, 256> table{};
            for (std::uint8_t heading = 0; heading < 16; ++heading) {
                table[moves_of(heading)] = heading;
            }
            return table;
        }();
        return headings[moves];
    }

    /// What lies in one quarter of the compass from a cell: along a diagonal, and the straight steps beside
    /// it.
    struct outlook {
        static constexpr unsigned longest_leap = 127;

        /// For each straight step, twice how many can be taken before a wall or a subgoal, and one more if it
        /// is a subgoal.
        std::uint32_t first_run : 12;
        std::uint32_t second_run : 12;
        /// The steps along the diagonal that pass no subgoal, nor any run from it that meets one. It is 0
        /// when there is nothing more to find that way.
        std::uint32_t leap : 7;
        std::uint32_t at_subgoal : 1;
    };

    void place_subgoals(const terrain& land);
    void survey(const terrain& land, int diagonal);
    void sort_links();
    void place_landmarks(const terrain& land);

    std::vector<node> nodes_;
    std::vector<cell_group> cells_;
    /// For each diagonal, laid out so that a walk along it reads memory in order.
    std::array<std::vector<outlook>, 4> outlooks_;
    std::vector<link> links_;
    std::vector<landmark_lengths> landmarks_;
};

} // namespace vigil::nav
