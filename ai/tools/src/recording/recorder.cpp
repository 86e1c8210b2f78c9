#include <vigil/ai/recorder.hpp>

#include "recording/ring.hpp"
#include "recording/written_block.hpp"

#include <vigil/ai/population.hpp>
#include <vigil/portable.hpp>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace vigil::ai {
namespace {

using detail::block_size;
using detail::each;
using detail::only;
using vtrace::lanes;
using vtrace::never;
using vtrace::record_kind;
using vtrace::written_block;
using vtrace::written_node;
using vtrace::written_population;
using vtrace::written_tree;

/// A seek reads one or two segments.
constexpr std::uint64_t usual_segment_bytes = 256 << 10;
/// A population that is further behind the others than this has a clock of its own.
constexpr double most_lag_seconds = 1;

written_tree::inspected_for inspection_of(const node_info& node) {
    const node_traits& traits = node.type->traits;
    // Its state says why it chose a child.
    const bool ranks = traits.order >= child_order::at_random && traits.order <= child_order::by_plan;
    const bool has_state = node.type->is_built_in() && !traits.tests && traits.order != child_order::in_turn;
    return {ranks ? ~lanes{0} : 0, ranks || has_state ? ~lanes{0} : 0};
}

} // namespace

class recorder::writer {
public:
    writer(const std::filesystem::path& file, recorder_options options)
        : ring(file, options.most_bytes), options_(std::move(options)) {
        out_.put(record_kind::segment);
    }

    void ticked(const node_batch& batch) {
        written_block& block = select(batch.agents, batch.first_slot);
        if (!block.is_in_tick) {
            begin_tick(block, batch);
        }
        const node_info& info = block.tree->nodes[batch.node];
        const lanes members = batch.members;
        lanes changed = 0;
        for (const node_id child : info.children) {
            written_node& below = block.nodes[child];
            if (const lanes passed_over = below.ticked & members & ~below.visited) [[unlikely]] {
                clear_branch(block, child, passed_over);
                changed |= passed_over;
            }
            changed |= below.changed & members;
            below.visited &= ~members;
            below.changed &= ~members;
        }
        written_node& node = block.nodes[batch.node];
        const lanes reasoned = batch.with_reasons();
        const lanes differs =
            members & (~node.ticked | (batch.entered & ~node.entered) | (node.succeeded ^ batch.succeeded) |
                       (node.running ^ batch.running) | (node.reasoned ^ reasoned));
        if (differs != 0) {
            put_results(block, batch.node, differs, {members, batch.entered, batch.succeeded, batch.running});
            node.reasoned = (node.reasoned & ~differs) | (reasoned & differs);
            changed |= differs;
        }
        if (const lanes stayed = members & node.entered & ~batch.entered) {
            node.entered &= ~stayed;
            out_.put(record_kind::stayed, batch.node, stayed, block.alive);
        }
        if (const lanes due = block.due & members; (changed | due) != 0) {
            put_reasons(batch, (changed | due) & reasoned);
            const written_tree::inspected_for& wanted = block.tree->inspected[batch.node];
            put_states(batch, (changed & wanted.changed) | (due & wanted.due));
            note_reach(block, batch.node, changed);
        }
        if (batch.node == 0) {
            end_tick(block, batch);
        } else {
            node.visited |= members;
            node.changed |= changed;
        }
    }

    void aborted(const node_event& event, const reason& why) {
        written_block& block = select(event.agents, event.agent.slot);
        const unsigned lane = event.agent.slot % block_size;
        declare(block, event.agents);
        put_time(event.now);
        put_agent(block, lane, event.self);
        out_.put(record_kind::abort, event.node);
        out_.put_count(lane);
        out_.put_count(block.is_in_tick && was_visited(block, event.node, lane) ? 1 : 0);
        out_.put(why);
        if (blocks_in_tick_ == 0) {
            commit();
        }
    }

    void removed(const node_event& event) {
        written_block& block = select(event.agents, event.agent.slot);
        const unsigned lane = event.agent.slot % block_size;
        declare(block, event.agents);
        put_time(event.now);
        put_agent(block, lane, event.self);
        put_left(block, only(lane));
        if (blocks_in_tick_ == 0) {
            commit();
        }
    }

    vtrace::ring_writer ring;

private:
    static bool was_visited(const written_block& block, node_id node, unsigned lane) {
        while (node != 0 && !detail::has(block.nodes[node].visited, lane)) {
            node = block.tree->nodes[node].parent;
        }
        return node != 0;
    }

    written_block& select(const population& agents, std::uint32_t slot) {
        if (&agents != agents_ || slot / block_size != block_index_) [[unlikely]] {
            turn_to(agents, slot / block_size);
        }
        return *block_;
    }

    VIGIL_NOINLINE void turn_to(const population& agents, std::size_t block_index) {
        if (&agents != agents_) {
            agents_ = &agents;
            population_ = &populations_[&agents];
            population_->seen_in = segment_;
        }
        block_index_ = block_index;
        auto& blocks = population_->blocks;
        blocks.resize(std::max(blocks.size(), block_index_ + 1));
        if (!blocks[block_index_]) {
            blocks[block_index_] = std::make_unique<written_block>(written_block{.number = blocks_made_++});
        }
        block_ = blocks[block_index_].get();
        if (block_->declared_in == segment_) {
            out_.put(record_kind::select, block_->number);
        }
    }

    /// Says what the block runs, unless this segment has, and then takes it that the file knows nothing of
    /// it.
    void declare(written_block& block, const population& agents) {
        const tree& behaviour = agents.tree();
        if (block.declared_in == segment_ && block.tree->tree == behaviour) {
            return;
        }
        std::shared_ptr<written_tree>& known = trees_[&behaviour.compiled()];
        if (!known) {
            known = std::make_shared<written_tree>(written_tree{behaviour, trees_made_++});
            for (const node_info& node : known->nodes) {
                known->inspected.push_back(inspection_of(node));
            }
        }
        if (std::exchange(known->declared_in, segment_) != segment_) {
            out_.put(record_kind::tree, known->number);
            out_.put_text(known->text);
            out_.put_text(known->reached);
        }
        out_.put(record_kind::block, block.number);
        out_.put_count(known->number);
        block.tree = known;
        block.declared_in = segment_;
        block.nodes.assign(known->nodes.size(), {});
        block.keys.resize(known->keys.size());
        block.alive = 0;
        is_declaring_ = true;
    }

    void put_time(double now) {
        if (now < population_->now || population_->now == never) {
            // A save was loaded, or a new level has begun.
            population_->shift =
                now + shift_ < latest_ - most_lag_seconds || now < population_->now ? latest_ - now : shift_;
        }
        population_->now = now;
        if (now != now_ || population_->shift != shift_) {
            now_ = now;
            shift_ = population_->shift;
            latest_ = std::max(latest_, now + shift_);
            out_.put(record_kind::time);
            out_.put_number(now);
            out_.put_number(shift_);
        }
    }

    void put_agent(written_block& block, unsigned lane, entity self) {
        if (detail::has(block.alive, lane) && block.entities[lane] == self) {
            return;
        }
        if (std::exchange(block.entities[lane], self) != self) {
            block.joined[lane] = ++agents_joined_;
        }
        out_.put(record_kind::agent, lane);
        out_.put_count(self.id);
        out_.put_count(block.joined[lane]);
        out_.put_text(options_.names ? options_.names(self) : "");
        block.alive |= only(lane);
        block.new_keys |= only(lane);
        // No tick gives a node both results, so each will be written.
        for (written_node& node : block.nodes) {
            node.ticked |= only(lane);
            node.succeeded |= only(lane);
            node.running |= only(lane);
        }
    }

    void put_left(written_block& block, lanes gone) {
        out_.put(record_kind::left);
        out_.put_lanes(gone, ~lanes{0});
        block.alive &= ~gone;
        for (const unsigned lane : each(gone)) {
            block.entities[lane] = {};
        }
    }

    void begin_tick(written_block& block, const node_batch& batch) {
        block.is_in_tick = true;
        ++blocks_in_tick_;
        declare(block, batch.agents);
        put_time(batch.now);
        const lanes alive = batch.alive();
        const entity* const entities = batch.entities();
        const group_id* const groups = batch.groups();
        // Agents that are ticked one call at a time would pay for the whole block's comparison each.
        const bool is_new_time = std::exchange(block.now, batch.now) != batch.now;
        const unsigned width = batch.width();
        if (alive != block.alive ||
            (is_new_time && (std::memcmp(entities, block.entities.data(), width * sizeof(entity)) != 0 ||
                             !std::equal(groups, groups + width, block.groups.begin())))) {
            take_roll(block, batch);
        }
        if (is_new_time) {
            block.due |=
                batch.agents.size() <= options_.detailed_agents ? alive : only(block.next_due++ % block_size);
        }
    }

    void take_roll(written_block& block, const node_batch& batch) {
        const lanes alive = batch.alive();
        lanes gone = 0;
        for (const unsigned lane : each(~alive)) {
            gone |= detail::only_if(std::exchange(block.joined[lane], 0) != 0, lane);
        }
        if (gone != 0) {
            put_left(block, gone);
        }
        block.lanes_by_group.clear();
        for (const unsigned lane : each(alive)) {
            if (block.joined[lane] == 0) {
                block.entities[lane] = {};
            }
            put_agent(block, lane, batch.entities()[lane]);
            const group_id group = batch.groups()[lane];
            block.new_keys |= detail::only_if(block.groups[lane] != group, lane);
            const auto fellows =
                std::find_if(block.lanes_by_group.begin(), block.lanes_by_group.end(),
                             [&](lanes others) { return batch.groups()[detail::first(others)] == group; });
            (fellows != block.lanes_by_group.end() ? *fellows : block.lanes_by_group.emplace_back()) |=
                only(lane);
        }
        std::copy_n(batch.entities(), batch.width(), block.entities.begin());
        std::copy_n(batch.groups(), batch.width(), block.groups.begin());
    }

    void put_results(written_block& block, node_id id, lanes changed, const vtrace::results& now) {
        written_node& node = block.nodes[id];
        out_.put_results(id, changed, block.alive, now);
        node.ticked ^= (node.ticked ^ now.ticked) & changed;
        node.entered ^= (node.entered ^ now.entered) & changed;
        node.succeeded ^= (node.succeeded ^ now.succeeded) & changed;
        node.running ^= (node.running ^ now.running) & changed;
    }

    static void note_reach(written_block& block, node_id id, lanes changed) {
        char& reached = block.tree->reached[id];
        if (reached != vtrace::was_all) {
            const written_node& node = block.nodes[id];
            const bool is_leaf = block.tree->nodes[id].children.empty();
            const lanes failing =
                vtrace::found_false(node, is_leaf ? nullptr : &block.nodes[id + 1]) & changed;
            reached = static_cast<char>(reached | ((node.entered & changed) != 0 ? vtrace::was_entered : 0) |
                                        (failing != 0 ? vtrace::was_false : 0) |
                                        ((changed & ~failing) != 0 ? vtrace::was_true : 0));
        }
    }

    /// A reader clears the nodes below it too.
    void clear_branch(written_block& block, node_id top, lanes passed_over) {
        put_results(block, top, passed_over, {});
        const std::span<const node_info> infos = block.tree->nodes;
        for (node_id id = top + 1; id < infos[top].end;) {
            const bool was_ticked = (block.nodes[id].ticked & passed_over) != 0;
            block.nodes[id].ticked &= ~passed_over;
            id = was_ticked ? id + 1 : infos[id].end;
        }
    }

    void put_reasons(const node_batch& batch, lanes agents) {
        for (const unsigned lane : each(agents)) {
            out_.put(record_kind::reason, batch.node);
            out_.put_count(lane);
            out_.put(batch.why(lane));
        }
    }

    void put_states(const node_batch& batch, lanes agents) {
        for (const unsigned lane : each(agents)) {
            out_.put(record_kind::state, batch.node);
            out_.put_count(lane);
            out_.put(batch.agents.inspect(batch.event(lane).agent, batch.node));
        }
    }

    void end_tick(written_block& block, const node_batch& batch) {
        vtrace::put_keys(out_, block, batch);
        out_.put(record_kind::tick);
        out_.put_lanes(batch.members, block.alive);
        block.due &= ~batch.members;
        block.is_in_tick = false;
        if (--blocks_in_tick_ == 0) {
            commit();
        }
    }

    void commit() {
        ring.append(out_.written());
        declaration_bytes_ += std::exchange(is_declaring_, false) ? out_.written().size() : 0;
        out_.clear();
        if (ring.segment_bytes() >=
            std::min(ring.capacity() / 4, std::max(usual_segment_bytes, 8 * declaration_bytes_))) {
            begin_segment();
        }
    }

    void begin_segment() {
        // Nothing says that a population has been destroyed. One that comes back is declared afresh.
        constexpr std::uint64_t segments_remembered = 8;
        std::erase_if(populations_,
                      [&](const auto& each) { return each.second.seen_in + segments_remembered < segment_; });
        std::erase_if(trees_, [](const auto& each) { return each.second.use_count() == 1; });
        ring.begin_segment();
        out_.put(record_kind::segment);
        ++segment_;
        declaration_bytes_ = 0;
        agents_ = nullptr;
        now_ = never;
    }

    recorder_options options_;
    vtrace::byte_writer out_;
    std::unordered_map<const population*, written_population> populations_;
    std::unordered_map<const detail::program*, std::shared_ptr<written_tree>> trees_;
    /// What the last record was about.
    const population* agents_ = nullptr;
    written_population* population_ = nullptr;
    std::size_t block_index_ = 0;
    written_block* block_ = nullptr;
    double now_ = never;
    double shift_ = 0;
    double latest_ = never;

    std::uint64_t segment_ = 1;
    std::uint64_t declaration_bytes_ = 0;
    bool is_declaring_ = false;
    std::size_t blocks_in_tick_ = 0;
    std::size_t blocks_made_ = 0;
    std::size_t trees_made_ = 0;
    std::uint64_t agents_joined_ = 0;
};

recorder::recorder(const std::filesystem::path& file, recorder_options options)
    : writer_(std::make_unique<writer>(file, std::move(options))) {}

recorder::~recorder() = default;

const std::string& recorder::problem() const {
    return writer_->ring.problem();
}

void recorder::ticked_together(const node_batch& batch) {
    writer_->ticked(batch);
}

void recorder::aborted(const node_event& event, const reason& why) {
    writer_->aborted(event, why);
}

void recorder::removed(const node_event& event) {
    writer_->removed(event);
}

} // namespace vigil::ai
