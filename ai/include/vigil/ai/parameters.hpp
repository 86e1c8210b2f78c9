#pragma once

#include <vigil/ai/detail/cells.hpp>
#include <vigil/json/value.hpp>

#include <vector>

namespace vigil::json {
struct shape;
} // namespace vigil::json

namespace vigil::ai {

class basic_catalogue;

namespace detail {
struct binding {
    const expression* source = nullptr;

    /// False only for an optional parameter that the tree left out.
    bool given() const { return source != nullptr; }
};
} // namespace detail

/// A parameter that the tree gives as an expression; read it with `context::get`. `Value` is `bool`, a
/// number, `point`, `entity`, `std::string_view`, one of the host's types, or `list_of` any of these. A
/// record that may be unset is a `std::optional`.
template <class Value>
struct input : detail::binding {};

/// A parameter that names a key; write it with `context::set`, or read it.
template <class Value>
struct output : detail::binding {};

/// A parameter whose kind and type are known only when the program runs.
struct argument : detail::binding {
    /// For one that is neither an expression nor a key: what the file says, or else the fallback.
    json::value written;
};

enum class parameter_kind : std::uint8_t {
    /// An expression of the parameter's `type`.
    expression,
    /// The name of a writable key of the parameter's `type`.
    key,
    /// Plain text, taken as written.
    text,
    /// One of `choices`.
    choice,
    /// `true` or `false`, not an expression.
    flag,
    /// `"all"`, `"any"` or a count.
    threshold,
    /// An object whose fields are keys.
    mapping,
    /// Any JSON of the parameter's `shape`.
    data,
};

/// What a parameter names or lists, so that an editor can offer a choice.
enum class reference : std::uint8_t { nothing, semaphore, tree_file, signal, transitions };

struct parameter_info {
    std::string name;
    std::string description;
    parameter_kind kind = parameter_kind::expression;
    /// Nothing where any type will do, as in `set`.
    std::optional<data_type> type;
    bool required = true;
    /// What leaving it out means; null for nothing.
    json::value fallback;
    std::vector<std::string> choices;
    /// For `data`; with none, anything will do.
    std::shared_ptr<const json::shape> shape;
    reference refers_to = reference::nothing;
};

/// What a node's `declare` is given, once to list its parameters and once for each use in a tree to fill
/// them:
///
///     void declare(ai::parameters& list) {
///         list.add("to", target, "Where to go.");
///         list.add("within", within, "How near is near enough.", 0.5);
///         list.add("gait", gait, {"walk", "run"}, "How fast.", "walk");
///         list.add("found", found, "Receives the place.", ai::may_be_left_out);
///     }
///
/// A parameter with no fallback is required. A fallback is what the file would say.
class parameters {
public:
    using fallback = std::optional<json::value>;

    template <class Value>
    void add(std::string name, input<Value>& field, std::string description, const fallback& otherwise = {}) {
        field.source = bind(describe(std::move(name), std::move(description), parameter_kind::expression,
                                     resolve(detail::spec_for<Value>()), otherwise));
    }

    template <class Value>
    void add(std::string name, output<Value>& field, std::string description,
             const fallback& otherwise = {}) {
        field.source = bind(describe(std::move(name), std::move(description), parameter_kind::key,
                                     resolve(detail::spec_for<Value>()), otherwise));
    }

    /// `words` are in the order of the enumeration, which counts from 0.
    template <class Enumeration>
        requires std::is_enum_v<Enumeration>
    void add(std::string name, Enumeration& field, std::vector<std::string> words, std::string description,
             const fallback& otherwise = {}) {
        parameter_info declared =
            describe(std::move(name), std::move(description), parameter_kind::choice, {}, otherwise);
        declared.choices.swap(words);
        field = static_cast<Enumeration>(static_cast<int>(literal(declared).number()));
    }

    void add(std::string name, std::string& field, std::string description, const fallback& otherwise = {});
    void add(std::string name, bool& field, std::string description, const fallback& otherwise = {});
    /// The tree gives one text, or a list of at least one.
    void add(std::string name, std::vector<std::string>& field, std::string description,
             const fallback& otherwise = {});
    /// Any JSON that fits a shape from `<vigil/json/shape.hpp>`. The field is null if it does not.
    void add(std::string name, json::value& field, const json::shape& wanted, std::string description,
             const fallback& otherwise = {});
    void add(const parameter_info& declared, argument& field);

    template <class Number>
        requires(std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>)
    void add(const std::string&, Number&, const std::string&, const fallback& = {}) {
        static_assert(
            sizeof(Number) == 0,
            "a number is an expression: make the field an ai::input<double>, and read it with agent.get");
    }

    /// Fields that each child carries for this node. `declare` is called for each child in turn:
    ///
    ///     list.each_child([&](ai::parameters& child) { child.add("turns", turns.emplace_back(), "...", 1);
    ///     });
    template <class Declare>
    void each_child(Declare declare) {
        for (std::size_t index = 0; parameters* const fields = of_child(index); ++index) {
            declare(*fields);
        }
    }

    /// Refuses the tree, for a value that the node cannot use. It does nothing while parameters are listed.
    virtual void reject(std::string_view name, std::string cause) = 0;

protected:
    explicit parameters(const basic_catalogue& known) : known_(&known) {}
    ~parameters() = default;
    virtual const detail::expression* bind(const parameter_info& declared) = 0;
    /// The text, the flag, the data, or the index of the choice.
    virtual json::value literal(const parameter_info& declared) = 0;
    /// Null past the last.
    virtual parameters* of_child(std::size_t index) = 0;

private:
    data_type resolve(const detail::type_spec& wanted) const;
    static parameter_info describe(std::string name, std::string description, parameter_kind kind,
                                   std::optional<data_type> type, const fallback& otherwise);

    const basic_catalogue* known_;
};

struct left_out {
    operator json::value() const { return {}; }
};

/// The fallback of a parameter that has none: ask it whether it was `given`.
inline constexpr left_out may_be_left_out;

} // namespace vigil::ai
