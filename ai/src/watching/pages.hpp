#pragma once

#include "watching/notes.hpp"

#include <vigil/ai/journal.hpp>

#include <algorithm>

// Agents that share a block mostly do on one tick what they did on the last. So the journal keeps masks, and
// writes something for a single agent only when that agent parts from the others.
namespace vigil::ai::detail {

struct moment {
    std::uint64_t tick = 0;
    double time = 0;
};

/// What one node keeps for one agent, where the masks do not say it.
struct lane_times {
    moment last;
    double entered_at = 0;
    /// While it is among those who entered last, less the node's count of such batches.
    std::uint64_t entries = 0;
};

/// And what it seldom needs.
struct lane_entry {
    std::uint64_t aborted_in = 0;
    std::uint64_t restarted_in = 0;
    std::uint32_t restarts = 0;
    node_id by = no_node;
    cause why = cause::none;
    cause because = cause::none;
    std::string words;
    /// Of a reason that it was given whole.
    decltype(reason::values) values{};
};

/// One node, for one block.
struct node_page {
    /// The agents that the node was last ticked for, and when.
    lanes together = 0;
    moment last;
    /// The agents that entered it last, when, and how many batches have.
    lanes entered = 0;
    double entered_at = 0;
    std::uint64_t entries = 0;

    lanes seen = 0;
    lanes succeeded = 0;
    lanes running = 0;
    lanes aborted = 0;
    /// As in `notes`, and the agents whose values are in `apart`.
    lanes tested = 0;
    lanes held = 0;
    lanes given = 0;
    lanes worded = 0;
    lanes valued = 0;
    lanes whole = 0;
    unsigned value_count = 0;

    std::vector<lane_times> times;
    std::vector<lane_entry> apart;
    /// By value and then by lane.
    std::vector<cell> values;

    void widen_values(std::size_t width) {
        std::vector<cell> wider(width * value_count);
        for (std::size_t index = 0; index < value_count; ++index) {
            std::copy_n(values.data() + index * apart.size(), apart.size(), wider.data() + index * width);
        }
        values = std::move(wider);
    }

    void forget(unsigned lane) {
        for (lanes* bits :
             {&together, &entered, &seen, &aborted, &tested, &given, &worded, &valued, &whole}) {
            *bits &= ~only(lane);
        }
        times[lane] = {};
        std::string room = std::move(apart[lane].words);
        apart[lane] = {.words = std::move(room)};
    }

    moment last_of(unsigned lane) const { return has(together, lane) ? last : times[lane].last; }

    void enter(lanes agents, double now) {
        for (const unsigned lane : each(entered & ~agents)) {
            times[lane].entered_at = entered_at;
            times[lane].entries += entries;
        }
        for (const unsigned lane : each(agents & ~entered)) {
            times[lane].entries -= entries;
        }
        entered = agents;
        entered_at = now;
        ++entries;
    }

    void end(lanes agents, moment when, outcome result) {
        for (const unsigned lane : each(together & ~agents)) {
            times[lane].last = last;
        }
        together = agents;
        last = when;
        seen |= agents;
        aborted &= ~agents;
        assign(succeeded, agents, result.success);
        assign(running, agents, result.running);
    }

    bool has_reasons(lanes agents, const notes& noted) const {
        return ((tested | given | worded | noted.tested | noted.given | noted.worded) & agents) != 0;
    }

    VIGIL_NOINLINE void keep(lanes agents, const notes& noted) {
        assign(tested, agents, noted.tested & agents);
        assign(held, agents, noted.held & agents);
        assign(given, agents, noted.given & agents);
        assign(worded, agents, noted.worded & agents);
        assign(valued, agents, noted.valued & agents);
        whole &= ~agents;
        const std::size_t width = times.size();
        for (std::size_t index = 0; index < value_count; ++index) {
            keep_values(values.data() + index * width, noted.values[index], noted.valued & agents);
        }
        if (((noted.given | noted.worded) & agents) != 0) {
            keep_apart(agents, noted);
        }
    }

    VIGIL_NOINLINE void keep_apart(lanes agents, const notes& noted) {
        for (const unsigned lane : each(noted.given & agents)) {
            apart[lane].why = noted.causes[lane];
            apart[lane].because = cause::none;
            apart[lane].by = noted.by[lane];
        }
        for (const unsigned lane : each(noted.worded & agents)) {
            apart[lane].words = noted.words[lane];
        }
    }

    /// For most of a block it is quicker to copy all, and put back the few that were to stay.
    VIGIL_INLINE void keep_values(cell* kept, const cells& fresh, lanes agents) const {
        const lanes staying = valued & ~agents & ~whole;
        // Every fourth pair of neighbours stands for the rest, since counting bits can be slow.
        constexpr lanes sample = 0x0101010101010101;
        const auto pairs = (agents & agents >> 1 & sample) * sample >> 56;
        if (pairs < 3) {
            for (const unsigned lane : each(agents)) {
                kept[lane] = fresh[lane];
            }
            return;
        }
        cells aside;
        for (const unsigned lane : each(staying)) {
            aside[lane] = kept[lane];
        }
        std::copy_n(fresh.begin(), times.size(), kept);
        for (const unsigned lane : each(staying)) {
            kept[lane] = aside[lane];
        }
    }

    void keep(unsigned lane, const reason& why) {
        given |= only(lane);
        whole |= only(lane);
        assign(worded, only(lane), only_if(!why.words.empty(), lane));
        lane_entry& own = apart[lane];
        own.why = why.cause;
        own.because = why.because;
        own.by = why.by;
        if (!why.words.empty()) {
            own.words = why.words;
        }
        own.values = why.values;
    }

    node_record record(unsigned lane) const {
        using ending = node_record::ending;
        if (!has(seen, lane)) {
            return {};
        }
        const lane_entry& own = apart[lane];
        const moment when = last_of(lane);
        const bool is_late = has(entered, lane);
        node_record found{has(aborted, lane)     ? ending::aborted
                          : has(running, lane)   ? ending::running
                          : has(succeeded, lane) ? ending::success
                                                 : ending::failure,
                          when.time,
                          {},
                          when.tick,
                          is_late ? entered_at : times[lane].entered_at,
                          times[lane].entries + (is_late ? entries : 0),
                          own.restarted_in == when.tick ? own.restarts : 0};
        if (has(given, lane)) {
            found.reason = {own.why, own.because, own.by};
        } else if (has(tested, lane)) {
            found.reason.cause = has(held, lane) ? cause::condition_true : cause::condition_false;
        }
        if (has(whole, lane)) {
            found.reason.values = own.values;
        } else if (has(valued, lane)) {
            for (std::size_t index = 0; index < value_count; ++index) {
                found.reason.values[index] = values[index * apart.size() + lane];
            }
        }
        found.reason.words = has(worded, lane) ? std::string_view(own.words) : std::string_view();
        return found;
    }
};

/// One block of one population.
struct block_page {
    std::optional<ai::tree> tree;
    std::vector<node_page> nodes;
    /// Whose the lanes are; a lane that is not in `known` is nobody's.
    lanes known = 0;
    std::array<std::uint32_t, block_size> serials{};
    std::array<entity, block_size> entities;
    /// The population's `changes` when the lanes were last compared with the block's, and its last tick.
    std::uint64_t checked = 0;
    std::uint64_t latest = 0;

    /// One kind of thing at a time, so that what every tick writes lies close together.
    void widen(std::size_t width) {
        for (node_page& each : nodes) {
            each.widen_values(width);
        }
        for (node_page& each : nodes) {
            each.times.resize(width);
        }
        for (node_page& each : nodes) {
            each.apart.resize(width);
        }
    }

    bool is_fresh(unsigned lane, node_id node) const {
        return node < nodes.size() && has(nodes[node].seen, lane) &&
               nodes[node].last_of(lane).tick >= nodes.front().last_of(lane).tick;
    }

    void enter(node_id node, lanes agents, moment when) {
        node_page& own = nodes[node];
        for (const unsigned lane : each(agents & own.aborted)) {
            if (lane_entry& kept = own.apart[lane]; kept.aborted_in == when.tick) {
                const bool goes_on = kept.restarted_in == nodes.front().last_of(lane).tick;
                kept.restarts = goes_on ? kept.restarts + 1 : 1;
                kept.restarted_in = when.tick;
            }
        }
        own.enter(agents, when.time);
    }
};

} // namespace vigil::ai::detail
