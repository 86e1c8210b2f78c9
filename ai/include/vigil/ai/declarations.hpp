#pragma once

#include <vigil/ai/parameters.hpp>

#include <memory>

namespace vigil::ai {

namespace detail {
class behaviour;
class fact_reader;
class node;
class node_source;
} // namespace detail

/// Conditions (and `log`) are checks; every other leaf is an action.
enum class node_kind : std::uint8_t { composite, decorator, condition, action, subtree };

std::string_view to_string(node_kind kind);

/// A node type, declared once. The loader, the schema, the listings and editors' forms all read this.
struct node_type {
    std::string name;
    std::string description;
    node_kind kind = node_kind::action;
    std::vector<parameter_info> parameters;
    /// Fields that this type reads from each of its children, such as `weight` or `score`.
    std::vector<parameter_info> child_parameters;

    /// Set for a built-in type.
    std::unique_ptr<detail::node> (*build)(detail::node_source&) = nullptr;
    /// Set for one of the host's types, with the mask of its state's bytes.
    std::function<std::unique_ptr<detail::behaviour>()> instantiate;
    std::vector<std::byte> state_bits;

    bool is_built_in() const { return build != nullptr; }
};

/// A read-only value that the host works out when a tree asks for it.
struct fact_info {
    std::string name;
    std::string description;
    value_type type = value_type::number;
    std::shared_ptr<const detail::fact_reader> reader;
};

/// The node types and facts that trees may use: the built-in ones first. Fill one through `catalogue<Host>`.
/// A tree keeps what it needs, so it may outlive its catalogue.
class basic_catalogue {
public:
    using logger = std::function<void(void* host, entity speaker, std::string_view message)>;

    const std::vector<std::shared_ptr<const node_type>>& types() const { return types_; }
    const std::vector<fact_info>& facts() const { return facts_; }
    /// In any letter case, though the exact spelling wins; null if there is none.
    const node_type* find(std::string_view name) const;

    const std::type_info& host_type() const { return *host_type_; }
    const logger& log() const { return log_; }

protected:
    explicit basic_catalogue(const std::type_info& host_type);
    /// These throw `std::invalid_argument` for a name that is taken or cannot be written in a tree.
    void add_type(node_type declared);
    void add_fact(fact_info declared);
    void set_log(logger log) { log_ = std::move(log); }

private:
    const std::type_info* host_type_;
    std::vector<std::shared_ptr<const node_type>> types_;
    std::vector<fact_info> facts_;
    logger log_;
};

/// The JSON Schema of tree files that use this catalogue.
json::value tree_schema(const basic_catalogue& known);

/// What a parameter takes, for people: "number", "point key", "walk or run".
std::string describe(const parameter_info& parameter);

/// Every type with its parameters, and every fact, as plain text.
std::string list_catalogue(const basic_catalogue& known);

} // namespace vigil::ai
