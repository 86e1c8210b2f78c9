#include "saves/outline.hpp"

#include "core/hash.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

std::vector<const expression*> own_keys(const program& code) {
    std::vector<const expression*> keys;
    std::copy_if(code.key_readers.begin(), code.key_readers.end(), std::back_inserter(keys),
                 [](const expression* key) { return key->op == operation::own_key; });
    return keys;
}

/// Where each node's columns start among the saved ones, and then where the keys do.
std::vector<std::uint32_t> column_starts(const outline& shape) {
    std::vector<std::uint32_t> starts{0};
    for (node_id id = 0; id < shape.nodes.size(); ++id) {
        std::size_t count = 1;
        for (const outline::column_shape& each : shape.type_of(id).columns) {
            count += each.per_child ? shape.nodes[id].children.size() : 1;
        }
        starts.push_back(starts.back() + static_cast<std::uint32_t>(count));
    }
    return starts;
}

} // namespace

outline outline_of(const program& code) {
    outline made;
    for (const auto& each : code.nodes) {
        const node_info& info = code.infos[each->id];
        outline::node_type type{short_hash(combine(combine(0, info.type->name), to_string(info.type->kind)))};
        for (const region& column : each->regions) {
            if (column.is_saved) {
                type.columns.push_back(
                    {short_hash(combine(column.role, column.layout ? column.layout->signature : 0)),
                     column.layout ? column.layout->saved_size : 0, column.per_child});
            }
        }
        const auto index = std::find(made.types.begin(), made.types.end(), type) - made.types.begin();
        if (static_cast<std::size_t>(index) == made.types.size()) {
            made.types.push_back(std::move(type));
        }
        made.nodes.push_back(
            {static_cast<std::uint32_t>(index), info.name.empty() ? 0 : short_hash(info.name),
             info.summary.empty() ? 0 : short_hash(info.summary),
             each->continuity == 0 ? 0 : short_hash(scramble(each->continuity)), info.parent, info.children});
    }
    for (const expression* key : own_keys(code)) {
        made.keys.push_back(combine(code.keys[key->key].type.signature(), code.keys[key->key].name));
    }
    return made;
}

std::vector<region> list_saved_columns(const program& code) {
    std::vector<region> all;
    for (const auto& each : code.nodes) {
        all.push_back({each->running.index});
        for (const region& column : each->regions) {
            for (std::uint32_t child = 0;
                 column.is_saved && child < (column.per_child ? each->child_count() : 1); ++child) {
                all.push_back(column.of_child(child));
            }
        }
    }
    for (const expression* key : own_keys(code)) {
        all.push_back({key->values.offset, &layout_of<cell>()});
    }
    return all;
}

migration::migration(const outline& before, const program& code)
    : goes_on(before.nodes.size(), false), is_intact(before.nodes.size(), false) {
    const outline after = outline_of(code);
    partner = match_nodes(before, after);
    const std::vector<std::uint32_t> starts = column_starts(after);
    std::vector<std::uint32_t> place(after.nodes.size());
    for (const outline::node& parent : after.nodes) {
        for (std::uint32_t index = 0; index < parent.children.size(); ++index) {
            place[parent.children[index]] = index;
        }
    }
    const auto stays = [&](node_id old) {
        const node_id parent = before.nodes[old].parent;
        return partner[old] != no_node &&
               (parent == no_node
                    ? partner[old] == 0
                    : partner[parent] != no_node && partner[parent] == after.nodes[partner[old]].parent);
    };

    const std::vector<outline::column_shape> no_columns;
    for (node_id old = 0; old < before.nodes.size(); ++old) {
        const node_id now = partner[old];
        const std::vector<outline::column_shape>& had = before.type_of(old).columns;
        const std::vector<outline::column_shape>& has =
            now == no_node ? no_columns : after.type_of(now).columns;
        goes_on[old] = stays(old) && !code.nodes[now]->is_check &&
                       before.nodes[old].continuity == after.nodes[now].continuity;
        is_intact[old] = now != no_node && (had == has || code.infos[now].type->is_built_in());
        columns.push_back({0, now == no_node ? nowhere : starts[now]});
        // Of several columns of one shape, the first goes to the first.
        std::vector<bool> is_filled(has.size());
        for (const outline::column_shape& shape : had) {
            std::uint32_t to = nowhere;
            std::uint32_t next = 1;
            for (std::size_t index = 0; index < has.size() && to == nowhere; ++index) {
                if (has[index] == shape && !is_filled[index]) {
                    is_filled[index] = true;
                    to = starts[now] + next;
                }
                next += has[index].per_child ? code.nodes[now]->child_count() : 1;
            }
            if (!shape.per_child) {
                columns.push_back({shape.saved_size, to});
                continue;
            }
            for (const node_id child : before.nodes[old].children) {
                columns.push_back(
                    {shape.saved_size, to != nowhere && stays(child) ? to + place[partner[child]] : nowhere});
            }
        }
    }

    new_keys = own_keys(code);
    std::map<std::uint64_t, std::uint32_t> key_places;
    for (std::uint32_t index = 0; index < after.keys.size(); ++index) {
        key_places[after.keys[index]] = index;
    }
    for (const std::uint64_t key : before.keys) {
        const auto found = key_places.find(key);
        columns.push_back(
            {sizeof(cell), found == key_places.end() ? nowhere : starts.back() + found->second});
        if (found != key_places.end()) {
            new_keys[found->second] = nullptr;
        }
    }
    std::erase(new_keys, nullptr);
}

void migration::start_new_keys(block& where, const std::vector<cell>& initial_cells) const {
    for (const expression* key : new_keys) {
        std::fill_n(where[key->values], where.width, initial_cells[key->key]);
    }
}

void migration::carry_forces(std::vector<forced_result>& forces) const {
    for (forced_result& each : forces) {
        each.node = partner[each.node];
    }
    std::erase_if(forces, [](const forced_result& each) { return each.node == no_node; });
}

} // namespace vigil::ai::detail
