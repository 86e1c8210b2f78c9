#pragma once

#include <vigil/ai/declarations.hpp>
#include <vigil/ai/detail/kernels.hpp>

namespace vigil::ai {

/// Where a host declares its leaves and facts.
///
/// A leaf is a lambda that takes `context<Host>&`, or a struct, of which each node in a tree gets a copy:
///
///     struct strike {
///         ai::input<double> damage;
///         struct state { int ticks = 0; };                           // optional; plain data, fresh on entry
///         void declare(ai::parameters& list);                        // optional
///         void enter(ai::context<game>& agent, state& own) const;    // optional
///         ai::status tick(ai::context<game>& agent, state& own) const;
///         void abort(ai::context<game>& agent, state& own) const;    // optional
///     };
///
/// With no `state`, the hooks take the context alone. `tick` may also return a bool, or nothing for success.
/// Hooks may be static, but not templates or overloaded.
template <class Host>
class catalogue : public basic_catalogue {
public:
    catalogue() : basic_catalogue(typeid(Host)) {}

    template <class Leaf>
    catalogue& action(std::string name, std::string description, Leaf leaf = {}) {
        return add(node_kind::action, std::move(name), std::move(description), std::move(leaf));
    }

    /// A leaf that only looks: it returns a bool, and probing it disturbs no running branch.
    template <class Leaf>
    catalogue& condition(std::string name, std::string description, Leaf leaf = {}) {
        return add(node_kind::condition, std::move(name), std::move(description), std::move(leaf));
    }

    /// A struct as for a leaf, with one or both of these in place of `tick`:
    ///
    ///     std::optional<ai::status> before(context&, state&) const;
    ///     ai::status after(context&, state&, ai::status child) const;
    ///
    /// A result from `before` keeps the child from its tick.
    template <class Node>
    catalogue& decorator(std::string name, std::string description, Node node = {}) {
        return add(node_kind::decorator, std::move(name), std::move(description), std::move(node));
    }

    /// A struct as for a leaf, with this in place of `tick`. It is asked at the start of each tick and after
    /// each child's tick:
    ///
    ///     ai::step next(context&, state&, const ai::turn& last) const;
    template <class Node>
    catalogue& composite(std::string name, std::string description, Node node = {}) {
        return add(node_kind::composite, std::move(name), std::move(description), std::move(node));
    }

    /// `read(const Host&, entity self)` returns a bool, a number, a string, a `vec2`, a `point` or an
    /// `entity`, and changes nothing. The name may have dots.
    template <class Function>
    catalogue& fact(std::string name, std::string description, Function read) {
        using reader = detail::fact_of<Host, Function>;
        add_fact({std::move(name), std::move(description), detail::type_for<typename reader::result>(),
                  std::shared_ptr<const detail::fact_reader>(new reader(std::move(read)))});
        return *this;
    }

    /// `write(Host&, entity, std::string_view message)` gets the messages of `log` nodes.
    template <class Function>
    catalogue& on_log(Function write) {
        set_log([write = std::move(write)](void* host, entity speaker, std::string_view message) {
            write(*static_cast<Host*>(host), speaker, message);
        });
        return *this;
    }

private:
    template <class Node>
    catalogue& add(node_kind kind, std::string name, std::string description, Node node) {
        if constexpr (std::is_invocable_v<const Node&, context<Host>&>) {
            return add(kind, std::move(name), std::move(description),
                       detail::function_leaf<Node>{std::move(node)});
        } else {
            using compiled = detail::behaviour_of<Host, Node>;
            add_type({.name = std::move(name),
                      .description = std::move(description),
                      .kind = kind,
                      .parameters = {},
                      .child_parameters = {},
                      .instantiate =
                          [node = std::move(node)] {
                              return std::unique_ptr<detail::behaviour>(new compiled(node));
                          },
                      .state_bits = detail::data_bits<typename compiled::state>()});
            return *this;
        }
    }
};

} // namespace vigil::ai
