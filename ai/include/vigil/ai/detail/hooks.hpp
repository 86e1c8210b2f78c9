#pragma once

#include <vigil/ai/context.hpp>
#include <vigil/ai/traits.hpp>

#include <utility>

// Finds the hooks of a host's node, and refuses one that would never be called.
namespace vigil::ai::detail {

// A name that two bases have is ambiguous, which shows a member even if it is private, overloaded or a
// template. A field of that name, such as a parameter, is no hook unless it can be called.
#define VIGIL_HOOK(name)                                                                                     \
    struct name##_hook {                                                                                     \
        struct rival {                                                                                       \
            int name;                                                                                        \
        };                                                                                                   \
        template <class Node>                                                                                \
        struct contest : Node, rival {};                                                                     \
                                                                                                             \
        template <class Node>                                                                                \
        static consteval bool is_meant() {                                                                   \
            if constexpr (requires { &Node::name; }) {                                                       \
                return !std::is_member_object_pointer_v<decltype(&Node::name)>;                              \
            } else if constexpr (std::is_class_v<Node> && !std::is_final_v<Node>) {                          \
                return !requires { &contest<Node>::name; };                                                  \
            } else {                                                                                         \
                return false;                                                                                \
            }                                                                                                \
        }                                                                                                    \
        template <class Node, class... Given>                                                                \
        static auto call(Node& node, Given&... given) -> decltype(node.name(given...)) {                     \
            return node.name(given...);                                                                      \
        }                                                                                                    \
    }

VIGIL_HOOK(declare);
VIGIL_HOOK(enter);
VIGIL_HOOK(tick);
VIGIL_HOOK(before);
VIGIL_HOOK(after);
VIGIL_HOOK(next);
VIGIL_HOOK(abort);
VIGIL_HOOK(exit);
VIGIL_HOOK(restored);
#undef VIGIL_HOOK

/// Stands for a `state` or a `memory` that a node does not declare.
struct undeclared {};
/// What a hook that cannot be called returns.
struct uncallable {};

template <class Node>
struct state_for {
    using type = undeclared;
};

template <class Node>
    requires requires { typename Node::state; }
struct state_for<Node> {
    using type = typename Node::state;
};

template <class Node>
struct memory_for {
    using type = undeclared;
};

template <class Node>
    requires requires { typename Node::memory; }
struct memory_for<Node> {
    using type = typename Node::memory;
};

template <class Hook, class Node, class... Given>
auto call_if_possible(Node& node, Given&... given) {
    if constexpr (requires { Hook::call(node, given...); }) {
        return Hook::call(node, given...);
    } else {
        return uncallable{};
    }
}

/// Leaves out the state and the memory where the node declares none.
template <class Hook, class Node, class Context, class State, class Memory, class... Last>
auto call_hook(const Node& node, Context& agent, State& state, Memory& memory, const Last&... last) {
    if constexpr (std::is_same_v<State, undeclared> && std::is_same_v<Memory, undeclared>) {
        return call_if_possible<Hook>(node, agent, last...);
    } else if constexpr (std::is_same_v<Memory, undeclared>) {
        return call_if_possible<Hook>(node, agent, state, last...);
    } else if constexpr (std::is_same_v<State, undeclared>) {
        return call_if_possible<Hook>(node, agent, memory, last...);
    } else {
        return call_if_possible<Hook>(node, agent, state, memory, last...);
    }
}

template <class Host, class Node, node_kind Kind>
struct hooks_of {
    using state = typename state_for<Node>::type;
    using memory = typename memory_for<Node>::type;

    template <class Hook, class... Last>
    using result = decltype(call_hook<Hook>(std::declval<const Node&>(), std::declval<context<Host>&>(),
                                            std::declval<state&>(), std::declval<memory&>(),
                                            std::declval<const Last&>()...));
    template <class Hook, class... Last>
    static constexpr bool has = !std::is_same_v<result<Hook, Last...>, uncallable>;
    template <class Hook, class... Last>
    static constexpr bool is_sound = has<Hook, Last...> || !Hook::template is_meant<Node>();

    static constexpr bool is_leaf = Kind == node_kind::action || Kind == node_kind::condition;
    static constexpr bool has_declare = requires(Node& node, parameters& list) { node.declare(list); };
    static constexpr bool has_next = has<next_hook, turn>;
    static constexpr bool has_before = has<before_hook>;
    static constexpr bool has_after = has<after_hook, status>;
    static constexpr bool has_exit = has<exit_hook, exit_reason>;
    /// Otherwise it owns something, and is kept as an object beside the agent's bytes.
    static constexpr bool has_plain_state = std::is_trivially_copyable_v<state> && alignof(state) <= 8;

#define VIGIL_FORM(form)                                                                                     \
    "write `" form "`, public, and const or static. Leave out state& and memory& unless the node declares "  \
    "those structs"
    static_assert(has_declare || !declare_hook::is_meant<Node>(),
                  "write `void declare(ai::parameters& list)`, public");
    static_assert(is_sound<enter_hook>, VIGIL_FORM("void enter(ai::context<Host>&, state&, memory&)"));
    static_assert(is_sound<abort_hook>, VIGIL_FORM("void abort(ai::context<Host>&, state&, memory&)"));
    static_assert(is_sound<restored_hook>, VIGIL_FORM("void restored(ai::context<Host>&, state&, memory&)"));
    static_assert(is_sound<exit_hook, exit_reason>,
                  VIGIL_FORM("void exit(ai::context<Host>&, state&, memory&, ai::exit_reason)"));

    static_assert(!is_leaf || has<tick_hook> || !(has_before || has_after || has_next),
                  "this is no leaf: register it with catalogue::decorator or catalogue::composite");
    static_assert(
        !is_leaf || has<tick_hook> || has_before || has_after || has_next,
        "a leaf is a lambda, not mutable, that takes ai::context<Host>&; or in a struct, " VIGIL_FORM(
            "ai::status tick(ai::context<Host>&, state&, memory&)"));
    static_assert(!is_leaf || !has<tick_hook> || std::is_void_v<result<tick_hook>> ||
                      std::is_same_v<result<tick_hook>, bool> || std::is_same_v<result<tick_hook>, status>,
                  "a leaf returns an ai::status, a bool or nothing");
    static_assert(is_leaf || !has<tick_hook>,
                  "only a leaf has `tick`: register it with catalogue::action, or write `before` and `after` "
                  "for a decorator, or `next` for a composite");
    static_assert(is_leaf || !before_hook::is_meant<Node>() ||
                      std::is_convertible_v<result<before_hook>, std::optional<status>>,
                  VIGIL_FORM("std::optional<ai::status> before(ai::context<Host>&, state&, memory&)"));
    static_assert(is_leaf || !after_hook::is_meant<Node>() ||
                      std::is_same_v<result<after_hook, status>, status>,
                  VIGIL_FORM("ai::status after(ai::context<Host>&, state&, memory&, ai::status child)"));
    static_assert(is_leaf || (Kind == node_kind::decorator && !next_hook::is_meant<Node>()) ||
                      std::is_same_v<result<next_hook, turn>, step>,
                  VIGIL_FORM("ai::step next(ai::context<Host>&, state&, memory&, const ai::turn& last)"));
    static_assert(!has_next || !(has_before || has_after),
                  "a node with `next` is never asked `before` or `after`: keep one or the other");
#undef VIGIL_FORM

    static_assert(std::is_default_constructible_v<state> && std::is_default_constructible_v<memory>,
                  "the engine makes a node's state and memory, so give their fields default values");
    static_assert(std::is_trivially_copyable_v<memory> && alignof(memory) <= 8,
                  "a node's memory is saved, so it must be plain data: keep what owns something in `state`");
    static_assert(std::is_copy_constructible_v<Node>,
                  "each use in a tree gets a copy of the node: keep what cannot be copied in `state`");
};

} // namespace vigil::ai::detail
