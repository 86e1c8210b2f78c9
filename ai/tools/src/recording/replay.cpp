#include "recording/replay.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace vigil::ai::vtrace {
namespace {

/// Of nodes and keys' values over all blocks, so that a few bytes cannot ask for all the memory there is.
constexpr std::size_t most_cells = 30'000'000;

template <class Map>
auto& declared_as(Map& all, std::uint64_t number) {
    const auto found = all.find(number);
    if (found == all.end()) {
        throw damaged("something is used before it is declared");
    }
    return found->second;
}

} // namespace

using detail::block_size;
using detail::only;

bool replay::block::is_running(unsigned lane, node_id node) const {
    return detail::has(nodes[node].ticked & nodes[node].running, lane) &&
           std::none_of(stops.begin(), stops.end(),
                        [&](const stop& each) { return each.node == node && each.lane == lane; });
}

const replay::agent* replay::agent_in(unsigned lane) const {
    const auto found = agents.find(subject->entities[lane]);
    return found != agents.end() && found->second.home == subject && found->second.lane == lane
               ? &found->second
               : nullptr;
}

bool replay::is_watched(lanes among) const {
    return watched_agent_ != nullptr && watched_agent_->home == subject && watched_agent_->is_live &&
           watched_agent_->stored == subject->stored && detail::has(among, watched_agent_->lane);
}

record_kind replay::read(std::string_view bytes) {
    byte_reader in(bytes.substr(position));
    const auto kind =
        static_cast<record_kind>(in.take_below(static_cast<std::size_t>(record_kind::tick) + 1));
    if (kind == record_kind::time) {
        now_ = in.take_number();
        shift = in.take_number();
        if (!(std::abs(now_ + shift) < 1e15)) {
            throw damaged("a time is out of range");
        }
        time = std::max(time, now_ + shift);
    } else if (kind == record_kind::tree) {
        read_tree(in);
    } else if (kind == record_kind::block) {
        read_block(in);
    } else if (kind == record_kind::select) {
        subject = &declared_as(blocks_, in.take_count());
    } else if (kind != record_kind::segment) {
        read_of_block(kind, in);
    }
    position = bytes.size() - in.left();
    return kind;
}

void replay::read_tree(byte_reader& in) {
    const std::uint64_t number = in.take_count();
    const std::string_view text = in.take_text();
    auto known = trees_->find(text);
    if (known == trees_->end()) {
        known = trees_->emplace(text, restore_tree(text)).first;
    }
    subject_tree = numbered_trees_[number] = &known->second;
    reached = in.take_text();
    if (reached.size() != subject_tree->tree.nodes().size()) {
        throw damaged("a tree has other nodes than were recorded");
    }
}

void replay::read_block(byte_reader& in) {
    const std::uint64_t number = in.take_count();
    const stored_tree* const stored = declared_as(numbered_trees_, in.take_count());
    const auto cells_of = [](const stored_tree* each) {
        return each != nullptr ? each->tree.nodes().size() + (each->keys.size() + 1) * block_size : 0;
    };
    cells_ += cells_of(stored) - (blocks_.contains(number) ? cells_of(blocks_[number].stored) : 0);
    if (cells_ > most_cells) {
        throw damaged("it has more agents than can be shown");
    }
    subject = &blocks_[number];
    subject->declared = 0;
    if (std::exchange(subject->stored, stored) != stored) {
        subject->nodes.assign(stored->tree.nodes().size(), {});
        subject->keys.assign(watched_ ? stored->keys.size() * block_size : 0, {});
        subject->stops.clear();
    }
}

void replay::read_agent(byte_reader& in) {
    const unsigned lane = in.take_below(block_size);
    const entity self{in.take_count()};
    const std::uint64_t joined = in.take_count();
    const std::string_view name = in.take_text();
    subject_lanes = 0;
    if (const agent* const before = agent_in(lane); before != nullptr && before->joined != joined) {
        agents[subject->entities[lane]].is_live = false;
        std::erase_if(subject->stops, [&](const stop& each) { return each.lane == lane; });
        for (results& node : subject->nodes) {
            node.ticked &= ~only(lane);
        }
    }
    subject->entities[lane] = self;
    subject->declared |= only(lane);
    agent& known = agents[self];
    if (joined < known.joined && known.is_live) {
        return;
    }
    if (self == watched_ && (known.joined != joined || known.stored != subject->stored)) {
        watched_agent_ = &known;
        account.emplace(subject->stored->tree);
    }
    known = {subject, lane, joined, subject->stored, std::string(name), true};
}

void replay::read_results(byte_reader& in) {
    const std::vector<node_info>& infos = subject->stored->tree.nodes();
    const node_id top = in.take_below(infos.size());
    const lanes changed = in.take_lanes(subject->declared);
    results& node = subject->nodes[top];
    for (lanes* const plane : {&node.ticked, &node.entered, &node.succeeded, &node.running}) {
        *plane = (*plane & ~changed) | in.take_lanes(changed);
    }
    subject->changed |= changed;
    if (is_watched(changed)) {
        account->void_details(top);
    }
    const lanes passed_over = changed & ~node.ticked;
    for (node_id below = top + 1; passed_over != 0 && below < infos[top].end;) {
        const bool was_ticked = (subject->nodes[below].ticked & passed_over) != 0;
        subject->nodes[below].ticked &= ~passed_over;
        below = was_ticked ? below + 1 : infos[below].end;
    }
}

void replay::read_key(record_kind kind, byte_reader& in) {
    const std::uint32_t key = in.take_below(subject->stored->keys.size());
    const lanes holders = in.take_lanes(subject->declared);
    const std::optional<key_id> present = subject->stored->keys[key];
    const data_type* const type = present ? &subject->stored->tree.keys()[*present].type : nullptr;
    const value shared = kind == record_kind::key_value ? in.take_value() : value{};
    const bool is_kept = watched_ && type != nullptr &&
                         (kind == record_kind::key_value ? type->admits(shared) : !type->is_boxed());
    for (const unsigned lane : detail::each(holders)) {
        const std::uint64_t bits = kind == record_kind::key_bits ? in.take_bits() : 0;
        if (is_kept) {
            subject->keys[key * block_size + lane] =
                kind == record_kind::key_bits ? value_from_bits(bits, *type) : shared;
        }
    }
}

void replay::read_of_block(record_kind kind, byte_reader& in) {
    if (subject == nullptr || std::isinf(time)) {
        throw damaged("a record is of no block or time");
    }
    const std::size_t nodes = subject->nodes.size();
    switch (kind) {
    case record_kind::agent:
        return read_agent(in);
    case record_kind::results:
        return read_results(in);
    case record_kind::key_bits:
    case record_kind::key_value:
        return read_key(kind, in);
    case record_kind::stayed: {
        const node_id node = in.take_below(nodes);
        subject->nodes[node].entered &= ~in.take_lanes(subject->declared);
        return;
    }
    case record_kind::left:
        subject_lanes = in.take_lanes(~lanes{0});
        subject->declared &= ~subject_lanes;
        for (const unsigned lane : detail::each(subject_lanes)) {
            if (agent_in(lane) != nullptr) {
                agents[subject->entities[lane]].is_live = false;
            }
        }
        return;
    case record_kind::tick:
        subject_lanes = in.take_lanes(subject->declared);
        std::erase_if(subject->stops,
                      [&](const stop& each) { return detail::has(subject_lanes, each.lane) && !each.lasts; });
        for (stop& each : subject->stops) {
            each.lasts = each.lasts && !detail::has(subject_lanes, each.lane);
        }
        if (is_watched(subject_lanes)) {
            account->take_tick(subject->nodes, watched_agent_->lane, now_);
            account_shift = shift;
        }
        return;
    default:
        break;
    }
    const node_id node = in.take_below(nodes);
    const unsigned lane = in.take_below(block_size);
    const bool is_wanted = is_watched(only(lane));
    if (kind == record_kind::state) {
        node_state state = in.take_state(nodes);
        if (is_wanted) {
            account->take_state(node, std::move(state), now_);
        }
        return;
    }
    const bool after_its_tick = kind == record_kind::abort && in.take_count() != 0;
    const reason why = in.take_reason(nodes);
    if (kind == record_kind::abort) {
        subject->stops.push_back({node, lane, after_its_tick});
        subject->changed |= only(lane);
    }
    if (is_wanted && kind == record_kind::abort) {
        account->take_abort(node, why, after_its_tick, now_);
    } else if (is_wanted) {
        account->take_reason(node, why, now_);
    }
}

} // namespace vigil::ai::vtrace
