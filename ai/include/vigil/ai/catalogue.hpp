#pragma once

#include <vigil/ai/declarations.hpp>
#include <vigil/ai/detail/facts.hpp>
#include <vigil/ai/detail/kernels.hpp>
#include <vigil/ai/detail/records.hpp>

namespace vigil::ai {

/// Where a host declares its types, facts and nodes.
///
/// A leaf is a lambda that takes `context<Host>&`, or a struct, of which each node in a tree gets a copy.
/// Only `tick` is required:
///
///     struct strike {
///         ai::input<double> damage;
///         struct state { int ticks = 0; };     // fresh on each entry
///         struct memory { int blows = 0; };    // plain data that lasts from entry to entry
///
///         void declare(ai::parameters& list);
///         void enter(ai::context<game>& agent, state& own, memory& kept) const;
///         ai::status tick(ai::context<game>& agent, state& own, memory& kept) const;
///         void abort(ai::context<game>& agent, state& own, memory& kept) const;
///         void exit(ai::context<game>& agent, state& own, memory& kept, ai::exit_reason why) const;
///         void restored(ai::context<game>& agent, state& own, memory& kept) const;
///     };
///
/// The hooks take a `state` and a `memory` only if the struct declares them, and may be static. `tick` may
/// also return a bool, or nothing for success. A `state` that is not plain data, such as one with a vector
/// or a future, is left out of saves: the node then gets a fresh one and `restored`, or else `enter` again.
template <class Host>
class catalogue : public basic_catalogue {
    static_assert(std::is_same_v<Host, std::remove_cvref_t<Host>> && !std::is_pointer_v<Host>,
                  "name the host's own type, as in ai::catalogue<game>");

public:
    catalogue() : basic_catalogue(detail::tag_of<Host>) {}

    template <class Leaf>
    catalogue& action(std::string name, std::string description, Leaf leaf = {}) {
        return add<node_kind::action>(std::move(name), std::move(description), std::move(leaf));
    }

    /// A leaf that only looks: it returns a bool, and probing it disturbs no running branch.
    template <class Leaf>
    catalogue& condition(std::string name, std::string description, Leaf leaf = {}) {
        return add<node_kind::condition>(std::move(name), std::move(description), std::move(leaf));
    }

    /// A struct as for a leaf, with either, both or neither of these in place of `tick`:
    ///
    ///     std::optional<ai::status> before(context&, state&) const;
    ///     ai::status after(context&, state&, ai::status child) const;
    ///
    /// A result from `before` keeps the child from its tick.
    template <class Node>
    catalogue& decorator(std::string name, std::string description, Node node = {}) {
        return add<node_kind::decorator>(std::move(name), std::move(description), std::move(node));
    }

    /// A struct as for a leaf, with this in place of `tick`. It is asked at the start of each tick and after
    /// each child's tick:
    ///
    ///     ai::step next(context&, state&, const ai::turn& last) const;
    template <class Node>
    catalogue& composite(std::string name, std::string description, Node node = {}) {
        return add<node_kind::composite>(std::move(name), std::move(description), std::move(node));
    }

    /// `read(const Host&, entity self)` changes nothing, and returns a bool, a number, a string, a `vec2`, a
    /// `point`, an `entity`, one of the host's types, or a container of any of these. The name may have dots.
    template <class Function>
    catalogue& fact(std::string name, std::string description, Function read) {
        return fact(std::move(name), std::move(description), {}, std::move(read));
    }

    /// A string that is always one of `words`, so that a comparison with another word can be reported.
    template <class Function>
    catalogue& fact(std::string name, std::string description, std::vector<std::string> words,
                    Function read) {
        static_assert(std::is_invocable_v<const Function&, const Host&, entity>,
                      "write a fact as [](const Host& host, ai::entity self) { return ...; }");
        using reader = detail::fact_of<Host, Function>;
        add_fact({std::move(name), std::move(description), type_for<typename reader::result>(),
                  std::move(words), false,
                  std::shared_ptr<const detail::fact_reader>(new reader(std::move(read)))});
        return *this;
    }

    /// What trees write as `prey.NAME`, after any entity. `read(const Host&, entity asker, entity other)` may
    /// answer with what the asker believes. It is not asked about an unset entity, whose facts are all false,
    /// 0, empty or unset.
    template <class Function>
    catalogue& fact_about(std::string name, std::string description, Function read) {
        return fact_about(std::move(name), std::move(description), {}, std::move(read));
    }

    template <class Function>
    catalogue& fact_about(std::string name, std::string description, std::vector<std::string> words,
                          Function read) {
        static_assert(std::is_invocable_v<const Function&, const Host&, entity, entity>,
                      "write it as [](const Host& host, ai::entity asker, ai::entity other) { return ...; }");
        using result =
            std::remove_cvref_t<std::invoke_result_t<const Function&, const Host&, entity, entity>>;
        return add_general(
            {std::move(name), std::move(description), type_for<result>(), std::move(words), true, {}},
            [read = std::move(read)](detail::block_view& block, const Host& host, entity asker,
                                     entity other) {
                return detail::to_cell<result>(block, read(host, asker, other));
            });
    }

    /// A fact whose type is known only when the program runs. `read(const Host&, entity asker, entity about)`
    /// returns a `value`; `about` is the asker, unless the fact is about others.
    template <class Function>
    catalogue& fact(const fact_info& described, Function read) {
        return add_general(described,
                           [read = std::move(read), type = described.type](
                               detail::block_view& block, const Host& host, entity asker, entity about) {
                               return detail::cell_of(block, read(host, asker, about), type);
                           });
    }

    /// A plain struct for keys, facts and parameters, such as a `vec3`. Register a type before its uses.
    ///
    ///     known.record("vec3", "A place.", ai::field{"x", &vec3::x}, ai::field{"y", &vec3::y}, ...);
    template <class Record, class... Values>
    catalogue& record(std::string name, std::string description, field<Record, Values>... fields) {
        static_assert(detail::kind_for<Record> == value_type::record,
                      "this type is already a point, a string or a list to trees, and needs no registering");
        static_assert(sizeof...(fields) > 0, "list its fields, as in ai::field{\"x\", &vec3::x}");
        const Record sample{};
        add_host_type(
            {std::move(name),
             std::move(description),
             {detail::describe_field(fields.name, type_for<Values>(), &sample, sample.*fields.member)...},
             {},
             &detail::tag_of<Record>,
             {}});
        return *this;
    }

    /// Trees write its values as strings: `mood == 'angry'`. `words` are in the order of the enumeration,
    /// which counts from 0.
    template <class Enumeration>
    catalogue& enumeration(std::string name, std::string description, std::vector<std::string> words) {
        static_assert(std::is_enum_v<Enumeration>, "register a struct with catalogue::record");
        add_host_type({std::move(name),
                       std::move(description),
                       {},
                       std::move(words),
                       &detail::tag_of<Enumeration>,
                       {}});
        return *this;
    }

    /// For any other enumeration: `ai::word{"iron", ore::iron}, ai::word{"gold", ore::gold}`.
    template <class Enumeration, class... Others>
    catalogue& enumeration(std::string name, std::string description, const word<Enumeration>& first,
                           const word<Enumeration>& second, const Others&... others) {
        add_host_type({std::move(name),
                       std::move(description),
                       {},
                       {first.text, second.text, others.text...},
                       &detail::tag_of<Enumeration>,
                       {static_cast<std::int64_t>(first.meaning), static_cast<std::int64_t>(second.meaning),
                        static_cast<std::int64_t>(others.meaning)...}});
        return *this;
    }

    /// `write(Host&, entity, std::string_view message)` gets the messages of `log` nodes.
    template <class Function>
    catalogue& on_log(Function write) {
        static_assert(std::is_invocable_v<const Function&, Host&, entity, std::string_view>,
                      "write it as [](Host& host, ai::entity speaker, std::string_view message) { ... }");
        set_log([write = std::move(write)](void* host, entity speaker, std::string_view message) {
            write(*static_cast<Host*>(host), speaker, message);
        });
        return *this;
    }

private:
    template <class Value>
    data_type type_for() const {
        return resolve(detail::spec_for<Value>());
    }

    template <class Function>
    catalogue& add_general(fact_info described, Function read) {
        described.reader.reset(
            new detail::general_fact<Host, Function>(std::move(read), described.is_about_others));
        add_fact(std::move(described));
        return *this;
    }

    template <node_kind Kind, class Node>
    catalogue& add(std::string name, std::string description, Node node) {
        if constexpr (std::is_invocable_v<const Node&, context<Host>&>) {
            return add<Kind>(std::move(name), std::move(description),
                             detail::function_leaf<Node>{std::move(node)});
        } else {
            using compiled = detail::behaviour_of<Host, Node, Kind>;
            node_type declared;
            declared.name = std::move(name);
            declared.description = std::move(description);
            declared.kind = Kind;
            if constexpr (requires { node_traits(node.traits); }) {
                declared.traits = node.traits;
            } else {
                declared.traits.tests = Kind == node_kind::condition;
            }
            declared.instantiate = [node = std::move(node)] {
                return std::unique_ptr<detail::behaviour>(new compiled(node));
            };
            declared.state = &detail::layout_of<typename compiled::plain_state, Node>();
            declared.memory = &detail::layout_of<typename compiled::memory, Node>();
            declared.live_type = compiled::is_live ? &detail::tag_of<Node> : nullptr;
            declared.owned_version = compiled::owned_version;
            add_type(std::move(declared));
            return *this;
        }
    }
};

} // namespace vigil::ai
