// The composites that take their children in file order.
#include "nodes/built_in.hpp"
#include "nodes/steering.hpp"

namespace vigil::ai::detail {
namespace {

using sequence_node = steering_composite<then::fail, then::go_on>;
using selector_node = steering_composite<then::go_on, then::succeed>;

bool no_child(std::uint32_t) {
    return false;
}

std::unique_ptr<node> build_sequence(node_source& source) {
    return source.is_on("resume") ? build_resuming_sequence(source)
                                  : std::make_unique<sequence_node>(source, no_child);
}

std::unique_ptr<node> build_selector(node_source& source) {
    return std::make_unique<selector_node>(source, no_child);
}

std::unique_ptr<node> build_reactive_sequence(node_source& source) {
    return std::make_unique<sequence_node>(source,
                                           [&](std::uint32_t child) { return source.child(child).is_check; });
}

std::unique_ptr<node> build_reactive_selector(node_source& source) {
    return std::make_unique<selector_node>(
        source, [&](std::uint32_t child) { return source.child_settings()[child].is_on("preempts"); });
}

} // namespace

void declare_in_order_composites(type_list& types) {
    using enum node_kind;
    declare<build_sequence>(
        types, composite, "sequence",
        "Runs its children in order until one fails. Resumes at the running child.",
        {declared("resume", parameter_kind::flag,
                  "If true, the entry after an abort goes straight to the child that was running.", false)})
        .traits = {.only_looks = true,
                   .only_arranges = true,
                   .order = child_order::in_turn,
                   .stops_at = stop_rule::failure};
    declare<build_selector>(types, composite, "selector",
                            "Tries its children in order until one succeeds. Resumes at the running child.")
        .traits = {.only_looks = true,
                   .only_arranges = true,
                   .order = child_order::in_turn,
                   .stops_at = stop_rule::success};
    declare<build_reactive_sequence>(
        types, composite, "reactive_sequence",
        "A sequence that ticks its earlier checks again before it resumes. If one fails, it aborts the "
        "running child and fails.")
        .traits = {.only_looks = true,
                   .only_arranges = true,
                   .rechecks = true,
                   .order = child_order::in_turn,
                   .stops_at = stop_rule::failure};
    declare<build_reactive_selector>(
        types, composite, "reactive_selector",
        "A selector that starts at its first child on every tick, so that an earlier child can pre-empt the "
        "running one.",
        {},
        {declared("preempts", parameter_kind::flag,
                  "If false, this child is passed over while a later one is running.", true)})
        .traits = {.only_looks = true,
                   .only_arranges = true,
                   .probes = true,
                   .order = child_order::in_turn,
                   .stops_at = stop_rule::success};
}

} // namespace vigil::ai::detail
