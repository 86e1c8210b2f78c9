#include "recording/written_block.hpp"

#include <vigil/ai/population.hpp>

namespace vigil::ai::vtrace {
namespace {

using detail::each;
using detail::only;

void put_value(byte_writer& out, const written_block& block, const node_batch& batch, key_id key,
               lanes holders) {
    out.put(record_kind::key_value, key, holders, block.alive);
    out.put(batch.agents.get(batch.event(detail::first(holders)).agent, key));
}

void put_own_key(byte_writer& out, written_block& block, const node_batch& batch, key_id key) {
    const std::uint64_t* const bits = batch.key_bits(key);
    std::uint64_t* const known = block.keys[key].data();
    lanes changed = block.new_keys;
    if (std::has_single_bit(batch.members) || std::memcmp(bits, known, batch.width() * sizeof *bits) != 0) {
        for (const unsigned lane : each(batch.members)) {
            changed |= detail::only_if(bits[lane] != known[lane], lane);
        }
    }
    const bool is_boxed = block.tree->keys[key].type.is_boxed();
    if (changed != 0 && !is_boxed) {
        out.put(record_kind::key_bits, key, changed, block.alive);
    }
    for (const unsigned lane : each(changed)) {
        known[lane] = bits[lane];
        if (is_boxed) {
            put_value(out, block, batch, key, only(lane));
        } else {
            out.put_bits(bits[lane]);
        }
    }
}

void put_shared_key(byte_writer& out, written_block& block, const node_batch& batch, key_id key,
                    lanes sharers) {
    if ((sharers & (batch.members | block.new_keys)) == 0) {
        return;
    }
    const std::uint64_t bits = batch.key_bits(key, detail::first(sharers));
    if (bits != block.keys[key][detail::first(sharers)] || (sharers & block.new_keys) != 0) {
        put_value(out, block, batch, key, sharers);
        for (const unsigned lane : each(sharers)) {
            block.keys[key][lane] = bits;
        }
    }
}

} // namespace

void put_keys(byte_writer& out, written_block& block, const node_batch& batch) {
    block.new_keys &= block.alive;
    for (key_id key = 0; key < block.keys.size(); ++key) {
        const scope owner = block.tree->keys[key].scope;
        if (owner == scope::agent) {
            put_own_key(out, block, batch, key);
        } else if (owner == scope::world) {
            put_shared_key(out, block, batch, key, block.alive);
        } else if (owner == scope::group) {
            for (const lanes sharers : block.lanes_by_group) {
                put_shared_key(out, block, batch, key, sharers);
            }
        }
    }
    block.new_keys = 0;
}

} // namespace vigil::ai::vtrace
