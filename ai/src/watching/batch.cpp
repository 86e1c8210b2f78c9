#include "pool/pool.hpp"

namespace vigil::ai {

node_event node_batch::event(unsigned lane) const {
    return {agents, agent_in(where, lane), where.entities[lane], node, now};
}

status node_batch::result(unsigned lane) const {
    return detail::status_of({succeeded, running}, lane);
}

std::uint64_t node_batch::with_reasons() const {
    return members & (where.noted->tested | where.noted->given | where.noted->worded);
}

reason node_batch::why(unsigned lane) const {
    return where.noted->of(lane);
}

std::uint64_t node_batch::alive() const {
    return where.alive;
}

unsigned node_batch::width() const {
    return where.width;
}

const entity* node_batch::entities() const {
    return where.entities;
}

const group_id* node_batch::groups() const {
    return where.groups();
}

const std::uint64_t* node_batch::key_bits(key_id key) const {
    const detail::expression& reader = *where.owner->code->key_readers.at(key);
    return reader.op == detail::operation::own_key ? where[reader.values] : nullptr;
}

std::uint64_t node_batch::key_bits(key_id key, unsigned lane) const {
    const detail::expression& reader = *where.owner->code->key_readers.at(key);
    if (reader.op == detail::operation::shared_key) {
        return where.owner->shared_cell_of(reader, where, lane);
    }
    return reader.op == detail::operation::own_key ? where[reader.values][lane] : 0;
}

std::string observer::name_of(entity thing) const {
    return to_string(value{thing});
}

void observer::entered_together(const node_batch& batch) {
    for (const unsigned lane : detail::each(batch.members)) {
        entered(batch.event(lane));
    }
}

void observer::ticked_together(const node_batch& batch) {
    for (const unsigned lane : detail::each(batch.members)) {
        ticked(batch.event(lane), batch.result(lane), batch.why(lane));
    }
}

} // namespace vigil::ai
