#pragma once

#include <vigil/ai/parameters.hpp>
#include <vigil/ai/traits.hpp>

namespace vigil::ai {

namespace detail {
class behaviour;
class fact_reader;
class node;
class node_source;
struct state_layout;
} // namespace detail

/// A node type, declared once. The loader, the schema, the listings and editors' forms all read this.
struct node_type {
    std::string name;
    std::string description;
    node_kind kind = node_kind::action;
    std::vector<parameter_info> parameters;
    /// Fields that this type reads from each of its children, such as `weight` or `score`.
    std::vector<parameter_info> child_parameters;
    node_traits traits;

    /// Set for a built-in type.
    std::unique_ptr<detail::node> (*build)(detail::node_source&) = nullptr;
    /// Whether a host's type of the same name takes its place.
    bool gives_way = false;
    /// Set for one of the host's types, with the layouts of its plain state and its memory.
    std::function<std::unique_ptr<detail::behaviour>()> instantiate;
    const detail::state_layout* state = nullptr;
    const detail::state_layout* memory = nullptr;
    /// Set if it keeps anything outside its bytes.
    const detail::type_tag* live_type = nullptr;
    /// The declared version of a state that owns things, and so has no layout to carry it.
    std::uint64_t owned_version = 0;

    bool is_built_in() const { return build != nullptr; }
};

/// A read-only value that the host works out when a tree asks for it.
struct fact_info {
    std::string name;
    std::string description;
    data_type type;
    /// All that a string can hold, if the host says.
    std::vector<std::string> words;
    /// Whether it is written after an entity, as in `prey.health`.
    bool is_about_others = false;
    std::shared_ptr<const detail::fact_reader> reader;
    /// The ends of what a number can be, if the host says.
    std::optional<double> least{};
    std::optional<double> most{};
};

/// The node types and facts that trees may use: the built-in ones first. Fill one through `catalogue<Host>`.
/// A tree keeps what it needs, so it may outlive its catalogue.
class basic_catalogue {
public:
    using logger = std::function<void(void* host, entity speaker, std::string_view message)>;

    const std::vector<std::shared_ptr<const node_type>>& types() const { return types_; }
    const std::vector<fact_info>& facts() const { return facts_; }
    const std::vector<fact_info>& facts_about_others() const { return facts_about_others_; }
    const std::vector<std::shared_ptr<const ai::host_type>>& host_types() const { return host_types_; }
    /// In any letter case, though the exact spelling wins; null if there is none.
    const node_type* find(std::string_view name) const;

    /// The type that `to_string` would give that name, such as `list of vec3`.
    std::optional<data_type> type_named(std::string_view name) const;
    /// For a type that is known only when the program runs. Throws as `add_type` does.
    void add_host_type(ai::host_type declared);

    /// Says what the number facts of that name can be, so that a comparison that is beside the point, such as
    /// `health_share < 30`, can be reported. Throws `std::invalid_argument` if there is no such fact.
    void set_fact_range(std::string_view name, std::optional<double> least, std::optional<double> most = {});

    /// A folder of trees that any `subtree` can name, by their file's name with or without `.json`. A file
    /// beside the one that names it comes first.
    void set_tree_library(std::string folder);
    const std::string& tree_library() const { return tree_library_; }

    const detail::type_tag& host_tag() const { return *host_tag_; }
    /// Throws `std::invalid_argument` for a type that has not been registered.
    data_type resolve(const detail::type_spec& wanted) const;
    const logger& log() const { return log_; }

protected:
    explicit basic_catalogue(const detail::type_tag& host);
    /// These throw `std::invalid_argument` for a name that is taken or cannot be written in a tree.
    void add_type(node_type declared);
    void add_fact(fact_info declared);
    void set_log(logger log);

private:
    const detail::type_tag* host_tag_;
    std::vector<std::shared_ptr<const node_type>> types_;
    std::vector<fact_info> facts_;
    std::vector<fact_info> facts_about_others_;
    std::vector<std::shared_ptr<const ai::host_type>> host_types_;
    std::string tree_library_;
    logger log_;
};

/// The functions that every expression may call.
std::vector<std::string_view> function_names();

/// The JSON Schema of tree files that use this catalogue.
json::value tree_schema(const basic_catalogue& known);

/// What a parameter takes, for people: "number", "point key", "walk or run".
std::string describe(const parameter_info& parameter);

/// Every type with its parameters, and every fact, as plain text.
std::string list_catalogue(const basic_catalogue& known);

} // namespace vigil::ai
