#pragma once

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/json/value.hpp>

#include <vector>

namespace vigil::ai {

namespace detail {
struct binding {
    const expression* source = nullptr;

    /// False only for an optional parameter that the tree left out.
    bool given() const { return source != nullptr; }
};
} // namespace detail

/// A parameter that the tree gives as an expression; read it with `context::get`. `Value` is `bool`,
/// `double`, `float`, `point`, `entity` or `std::string_view`.
template <class Value>
struct input : detail::binding {};

/// A parameter that names a key; write it with `context::set`, or read it.
template <class Value>
struct output : detail::binding {};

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
};

struct parameter_info {
    std::string name;
    std::string description;
    parameter_kind kind = parameter_kind::expression;
    /// Nothing where any type will do, as in `set`.
    std::optional<value_type> type;
    bool required = true;
    /// What leaving it out means; null for nothing.
    json::value fallback;
    std::vector<std::string> choices;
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
                                     detail::type_for<Value>(), otherwise));
    }

    template <class Value>
    void add(std::string name, output<Value>& field, std::string description,
             const fallback& otherwise = {}) {
        field.source = bind(describe(std::move(name), std::move(description), parameter_kind::key,
                                     detail::type_for<Value>(), otherwise));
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

    /// Refuses the tree, for a value that the node cannot use. It does nothing while parameters are listed.
    virtual void reject(std::string_view name, std::string cause) = 0;

protected:
    ~parameters() = default;
    virtual const detail::expression* bind(const parameter_info& declared) = 0;
    /// The text, the flag, or the index of the choice.
    virtual json::value literal(const parameter_info& declared) = 0;

private:
    static parameter_info describe(std::string name, std::string description, parameter_kind kind,
                                   std::optional<value_type> type, const fallback& otherwise);
};

/// The fallback of a parameter that has none: ask it whether it was `given`.
inline const parameters::fallback may_be_left_out{json::value{}};

} // namespace vigil::ai
