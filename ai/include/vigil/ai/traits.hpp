#pragma once

#include <cstdint>

namespace vigil::ai {

/// How a composite picks among its children.
enum class child_order : std::uint8_t {
    unknown,
    /// In the order of the file.
    in_turn,
    at_once,
    /// By each child's `weight`.
    at_random,
    /// By each child's `score`: on entry, or on every tick.
    by_priority,
    by_utility,
    by_plan,
    by_transition,
};

/// The result of a child that ends a composite: failure for a sequence, and success for a selector.
enum class stop_rule : std::uint8_t { unknown, failure, success };

/// What the loader's warnings, the journal, coverage and the debugger's cards may assume of a node type. The
/// defaults assume nothing. A host's node gives its own as a member:
///
///     static constexpr ai::node_traits traits{.only_looks = true, .inverts = true};
struct node_traits {
    /// It neither acts nor runs of its own accord, so it is a check when all below it are.
    bool only_looks = false;
    /// It asks a question, and a thorough test sees both answers.
    bool tests = false;
    /// It has little to show of its own: it arranges its children and passes their results on.
    bool only_arranges = false;
    bool never_succeeds = false;
    bool never_fails = false;
    /// A leaf that does not finish on the tick of its entry.
    bool takes_time = false;
    /// A decorator that finishes when its child does, and only then.
    bool follows_child = false;
    /// A decorator that swaps its child's success and failure.
    bool inverts = false;
    /// A decorator that runs its child round after round, until `stops_at`.
    bool loops = false;
    /// A decorator that does not let its child start on every tick.
    bool throttles = false;
    /// A composite that ticks other children while one is running, which they may pre-empt.
    bool probes = false;
    /// A composite that ticks the checks among its children again while another child is running.
    bool rechecks = false;
    /// A leaf that attacks, hand to hand or from afar. Only a host's own checks read these.
    bool attacks_near = false;
    bool attacks_far = false;
    child_order order = child_order::unknown;
    stop_rule stops_at = stop_rule::unknown;
};

} // namespace vigil::ai
