// The nodes that go through lists and change them.
#include "core/hash.hpp"
#include "expressions/parser.hpp"
#include "nodes/built_in.hpp"
#include "nodes/visited.hpp"
#include "pool/pool.hpp"

#include <algorithm>

namespace vigil::ai::detail {
namespace {

class for_each_node final : public decorator<for_each_node> {
public:
    explicit for_each_node(node_source& source)
        : item_(source.key("as")), items_(source.own_box()), done_(source.own<std::uint32_t>()),
          displaced_(source.scratch<cell>()) {
        if (item_ != nullptr && item_->type == value_type::list) {
            source.field("as").error("a list cannot hold lists", "name a key of the items' type");
        } else if (item_ != nullptr) {
            list_ = &source.formula("in", data_type::list_of(item_->type));
            continuity = combine(item_->type.signature(), item_->text);
        }
    }

    lanes before(block& where, lanes agents, outcome& result) const {
        for (const unsigned lane : each(entering(where, agents))) {
            where[items_][lane] = evaluate_one(*list_, where, lane);
            where[done_][lane] = 0;
            if (has(where.probing, lane)) {
                where[displaced_][lane] = evaluate_one(*item_, where, lane);
            }
        }
        for (const unsigned lane : each(agents & ~where[child_running])) {
            if (const cell_range items = items_of(where, where[items_][lane]);
                where[done_][lane] < items.size) {
                store_one(*item_, where, lane, storable(items.first[where[done_][lane]], item_->type));
            } else {
                result.success |= only(lane);
            }
        }
        give_reason(where, result.success, cause::empty_list);
        return agents & ~result.success;
    }

    outcome after(block& where, lanes agents, outcome child) const {
        for (const unsigned lane : each(failed(agents, child) & where.probing)) {
            store_one(*item_, where, lane, where[displaced_][lane]);
        }
        lanes last = 0;
        for (const unsigned lane : each(child.success)) {
            last |= only_if(++where[done_][lane] >= items_of(where, where[items_][lane]).size, lane);
        }
        const outcome result{last, child.running | (child.success & ~last)};
        aborted(where, agents & ~result.running);
        return result;
    }

    void aborted(block& where, lanes agents) const override {
        for (const unsigned lane : each(agents)) {
            where[items_][lane] = 0;
        }
    }

    void inspect(const block& where, unsigned lane, node_state& state) const override {
        if (state.running) {
            state.count = {where[done_][lane], static_cast<std::uint32_t>(
                                                   where.owner->values.items_of(where[items_][lane]).size)};
        }
    }

    phrase describe(const reason&, const wording&) const override {
        return phrase(std::string(list_->text), phrase::role::code) + " is empty";
    }

private:
    const expression* item_;
    const expression* list_ = nullptr;
    /// The list as it was on entry.
    column<cell> items_;
    column<std::uint32_t> done_;
    /// What the key held. The running branch gets it back from a probe that fails on its checks.
    column<cell> displaced_;
};

enum class list_change { add, remove, clear };

template <list_change Change>
class list_node final : public node {
public:
    explicit list_node(node_source& source) : key_(source.key("key")) {
        if (key_ != nullptr && key_->type != value_type::list) {
            source.field("key").error("expected a list key, but " + json::quote(key_->text) + " is " +
                                      with_article(key_->type));
        } else if (key_ != nullptr && Change != list_change::clear) {
            item_ = &source.formula("value", key_->type.item());
            skips_repeats_ = Change == list_change::add && source.is_on("unique");
        }
    }

    outcome tick(block& where, lanes agents) const override {
        enter_action(where, agents);
        // Threads must not lose each other's changes to a shared list.
        std::unique_lock lock(where.owner->shared->updating, std::defer_lock);
        if (key_->op == operation::shared_key) {
            lock.lock();
        }
        lanes refused = 0;
        for (const unsigned lane : each(agents)) {
            refused |= only_if(!change(where, lane), lane);
        }
        give_reason(where, refused, Change == list_change::add ? cause::full_list : cause::not_in_list);
        return {agents & ~refused};
    }

    phrase describe(const reason&, const wording&) const override {
        return phrase(std::string(key_->text), phrase::role::code) +
               (Change == list_change::add ? " is full" : " has no such item");
    }

private:
    bool change(block& where, unsigned lane) const {
        list_builder changed(where);
        if constexpr (Change != list_change::clear) {
            const cell item = as_item(evaluate_one(*item_, where, lane), key_->type);
            const cell_range items = items_of(where, evaluate_one(*key_, where, lane));
            const cell* const found = std::find(items.begin(), items.end(), item);
            if (skips_repeats_ && found != items.end()) {
                return true;
            }
            if (Change == list_change::add ? items.size >= max_list_items : found == items.end()) {
                return false;
            }
            for (const cell& kept : items) {
                if (Change == list_change::add || &kept != found) {
                    changed.add(kept);
                }
            }
            if (Change == list_change::add) {
                changed.add(item);
            }
        }
        store_one(*key_, where, lane, changed.finish());
        return true;
    }

    const expression* key_;
    const expression* item_ = nullptr;
    bool skips_repeats_ = false;
};

} // namespace

void declare_list_nodes(type_list& types) {
    const std::size_t first = types.size();
    const parameter_info key = declared("key", parameter_kind::key, "The list.");
    const parameter_info item = declared("value", parameter_kind::expression, "The item.");
    declare<for_each_node>(types, node_kind::decorator, "for_each",
                           "Runs its child for each item of a list, one round a tick, until a round fails.",
                           {declared("in", parameter_kind::expression, "The list, which is read on entry."),
                            declared("as", parameter_kind::key, "The key that gets each item.")})
        .traits = {.loops = true};
    declare<list_node<list_change::add>>(
        types, node_kind::action, "list_add", "Puts an item at the end of a list. Fails if the list is full.",
        {key, item,
         declared("unique", parameter_kind::flag, "If true, one that is there is not added again.", false)});
    declare<list_node<list_change::remove>>(
        types, node_kind::action, "list_remove",
        "Takes the first such item out of a list. Fails if there is none.", {key, item});
    declare<list_node<list_change::clear>>(types, node_kind::action, "list_clear",
                                           "Empties a list and succeeds.", {key})
        .traits = {.never_fails = true};
    for (node_type& type : std::span(types).subspan(first)) {
        type.gives_way = true;
    }
}

} // namespace vigil::ai::detail
