#include "nodes/built_in.hpp"
#include "pool/pool.hpp"

namespace vigil::ai::detail {
namespace {

class condition_node final : public node {
public:
    explicit condition_node(node_source& source) {
        opening = bare_test = &source.formula("when");
        set_condition(*bare_test);
        is_check = true;
    }

    outcome tick(block& where, lanes agents) const override { return {decide(*bare_test, where, agents)}; }
};

class idle_node final : public node {
public:
    explicit idle_node(node_source&) {}

    outcome tick(block& where, lanes agents) const override {
        enter_action(where, entering(where, agents));
        return {0, agents};
    }
};

class set_node final : public node {
public:
    explicit set_node(node_source& source)
        : key_(source.key("key")), value_(key_ ? &source.formula("value", key_->type) : nullptr) {}

    outcome tick(block& where, lanes agents) const override {
        enter_action(where, agents);
        if (key_->op == operation::own_key) {
            cells values;
            value_->evaluate(where, agents, values);
            for (const unsigned lane : each(agents)) {
                where[key_->values][lane] = storable(values[lane], key_->type);
            }
        } else {
            // One at a time, since each may read what the last one wrote.
            const std::lock_guard lock(where.owner->shared->updating);
            for (const unsigned lane : each(agents)) {
                store_one(*key_, where, lane, storable(evaluate_one(*value_, where, lane), key_->type));
            }
        }
        return {agents};
    }

private:
    const expression* key_;
    const expression* value_;
};

class log_node final : public node {
public:
    explicit log_node(node_source& source) : message_(source.text("message")) { is_check = true; }

    outcome tick(block& where, lanes agents) const override {
        if (const basic_catalogue::logger& log = where.owner->code->known.log()) {
            guarded(where, agents, [&](unsigned lane) { log(where.host, where.entities[lane], message_); });
        }
        return {agents};
    }

private:
    std::string message_;
};

} // namespace

void declare_leaves(type_list& types) {
    declare<condition_node>(types, node_kind::condition, "condition",
                            "Succeeds if an expression is true, and otherwise fails.",
                            {boolean_parameter("when", "The expression.")})
        .traits = {.only_looks = true, .tests = true};
    declare<log_node>(types, node_kind::condition, "log",
                      "Hands a message to the host's logger and succeeds. As a check, it disturbs nothing.",
                      {declared("message", parameter_kind::text, "The message.")})
        .traits = {.only_looks = true, .never_fails = true};
    declare<idle_node>(types, node_kind::action, "idle", "Runs until it is aborted.").traits = {
        .never_succeeds = true, .never_fails = true, .takes_time = true};
    declare<set_node>(types, node_kind::action, "set", "Writes a key and succeeds.",
                      {declared("key", parameter_kind::key, "The key."),
                       declared("value", parameter_kind::expression, "What to write; `none` unsets it.")})
        .traits = {.never_fails = true};
}

} // namespace vigil::ai::detail
