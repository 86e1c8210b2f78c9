// What a population keeps beside its blocks' bytes.
#include "pool/pool.hpp"

namespace vigil::ai::detail {
namespace {

template <class Keep>
void list_held_boxes(const pool& all, Keep keep) {
    const auto keep_column = [&](column<cell> held) {
        for (const auto& where : all.blocks) {
            for (const unsigned lane : each(where->alive)) {
                keep((*where)[held][lane]);
            }
        }
    };
    for (const expression* key : all.code->key_readers) {
        if (key->op == operation::own_key && key->type.is_boxed()) {
            keep_column(key->values);
        }
    }
    std::for_each(all.code->boxes.begin(), all.code->boxes.end(), keep_column);
}

} // namespace

cell pool::fetch_shared(const expression& key, const block& where, unsigned lane) {
    const std::lock_guard lock(shared->guard);
    const cell held = shared_cell_of(key, where, lane);
    values.copy(shared->contents.values, held);
    return held;
}

void pool::store_shared(const expression& key, const block& where, unsigned lane, cell written) {
    if (!key.type.is_boxed()) {
        shared_cell_of(key, where, lane) = written;
        return;
    }
    const std::lock_guard lock(shared->guard);
    shared->contents.values.copy(values, written);
    shared_cell_of(key, where, lane) = written;
    shared->collect_values();
}

void pool::sweep_values() {
    values.collect(spare_values, [&](auto keep) {
        code->constants.list_cells(keep);
        for (const expression* key : code->key_readers) {
            keep(initial_cells[key->key]);
        }
        list_held_boxes(*this, keep);
    });
}

value_store pool::kept_values() const {
    value_store kept;
    list_held_boxes(*this, [&](cell held) { kept.copy(values, held); });
    return kept;
}

void pool::take_values(const value_store& from) {
    list_held_boxes(*this, [&](cell held) { values.copy(from, held); });
}

void pool::renew_keys() {
    const std::lock_guard lock(shared->guard);
    const auto renew = [&](const expression& key, const value_store& store, auto& held) {
        if (key.type.host && !key.type.admits(store.value_of(held, key.type))) {
            held = initial_cells[key.key];
        }
    };
    for (const expression* key : code->key_readers) {
        if (key->op == operation::shared_key) {
            shared_key& common = *shared_keys[key->shared_index];
            common.initial = initial_cells[key->key];
            shared->contents.values.copy(values, common.initial);
            for (shared_cell& held : common.rows) {
                renew(*key, shared->contents.values, held);
            }
        } else if (key->op == operation::own_key && key->type.host) {
            for (const auto& where : blocks) {
                for (const unsigned lane : each(where->alive)) {
                    renew(*key, values, (*where)[key->values][lane]);
                }
            }
        }
    }
}

live_states& pool::live_states_of(const block& where, node_id node, const behaviour& hosted) {
    std::unique_ptr<live_states>& states = live[{where.first_slot, node}];
    if (!states) {
        states.reset(hosted.make_live_states());
    }
    return *states;
}

void pool::carry_live_states(std::span<const node_id> partners) {
    decltype(live) carried;
    for (auto& [place, states] : live) {
        if (const node_id partner = partners[place.second]; partner != no_node) {
            const type_tag* const wanted = code->infos[partner].type->live_type;
            if (wanted != nullptr && *wanted == *states->made_for) {
                carried[{place.first, partner}] = std::move(states);
            }
        }
    }
    live = std::move(carried);
}

} // namespace vigil::ai::detail
