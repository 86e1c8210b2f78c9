#include "expressions/parser.hpp"
#include "nodes/built_in.hpp"

#include <vigil/portable.hpp>

#include <algorithm>
#include <numeric>

namespace vigil::ai {
namespace {

class parameter_lister final : public parameters {
public:
    parameter_lister(const basic_catalogue& known, std::vector<parameter_info>& found,
                     parameter_lister* of_children)
        : parameters(known), found_(found), of_children_(of_children) {}

    void reject(std::string_view, std::string) override {}

private:
    const detail::expression* bind(const parameter_info& declared) override {
        found_.push_back(declared);
        return nullptr;
    }

    json::value literal(const parameter_info& declared) override {
        found_.push_back(declared);
        return declared.kind == parameter_kind::choice ? json::value(0) : declared.fallback;
    }

    parameters* of_child(std::size_t index) override { return index == 0 ? of_children_ : nullptr; }

    std::vector<parameter_info>& found_;
    parameter_lister* of_children_;
};

[[noreturn]] void refuse_declaration(const std::string& cause) {
    fail<std::invalid_argument>(cause);
}

void check_parameter_names(const std::string& type, const std::vector<parameter_info>& declared) {
    json::name_list taken{"type", "name", "note", "child", "children"};
    for (const parameter_info& parameter : declared) {
        if (std::any_of(taken.begin(), taken.end(),
                        [&](std::string_view other) { return json::same_name(other, parameter.name); })) {
            refuse_declaration(type + " cannot have a parameter " + json::quote(parameter.name) +
                               ": the name is taken");
        }
        taken.push_back(parameter.name);
    }
}

} // namespace

parameter_info detail::declared(const char* name, parameter_kind kind, const char* description,
                                const parameters::fallback& otherwise, std::optional<data_type> type) {
    return {name, description, kind, std::move(type), !otherwise, otherwise.value_or(json::value{})};
}

parameter_info parameters::describe(std::string name, std::string description, parameter_kind kind,
                                    std::optional<data_type> type, const fallback& otherwise) {
    return {std::move(name), std::move(description),           kind, std::move(type),
            !otherwise,      otherwise.value_or(json::value{})};
}

data_type parameters::resolve(const detail::type_spec& wanted) const {
    return known_->resolve(wanted);
}

void parameters::add(std::string name, std::string& field, std::string description,
                     const fallback& otherwise) {
    field = literal(describe(std::move(name), std::move(description), parameter_kind::text, {}, otherwise))
                .string();
}

void parameters::add(std::string name, bool& field, std::string description, const fallback& otherwise) {
    field = literal(describe(std::move(name), std::move(description), parameter_kind::flag, {}, otherwise))
                .boolean();
}

void parameters::add(std::string name, std::vector<std::string>& field, std::string description,
                     const fallback& otherwise) {
    namespace shapes = json::shapes;
    json::value written;
    const std::string called = name;
    add(std::move(name), written, shapes::either({shapes::string(), shapes::list(shapes::string())}),
        std::move(description), otherwise);
    field.clear();
    for (const json::value& text : written.is_string() ? json::array{written} : written.items()) {
        field.push_back(text.string());
    }
    if (written.is_array() && field.empty()) {
        reject(called, "the list is empty");
    }
}

void parameters::add(std::string name, json::value& field, const json::shape& wanted, std::string description,
                     const fallback& otherwise) {
    parameter_info declared =
        describe(std::move(name), std::move(description), parameter_kind::data, {}, otherwise);
    declared.shape = std::make_shared<const json::shape>(wanted);
    field = literal(declared);
}

void parameters::add(const parameter_info& declared, argument& field) {
    if (declared.kind == parameter_kind::expression || declared.kind == parameter_kind::key) {
        field.source = bind(declared);
    } else if (declared.kind != parameter_kind::choice) {
        field.written = literal(declared);
    } else if (const auto index = static_cast<std::size_t>(literal(declared).number());
               index < declared.choices.size()) {
        field.written = declared.choices[index];
    }
}

basic_catalogue::basic_catalogue(const detail::type_tag& host) : host_tag_(&host) {
    using namespace detail;
    type_list built_in;
    for (const auto declare :
         {declare_in_order_composites, declare_ranked_composites, declare_parallel, declare_utility_selector,
          declare_planner, declare_state_machine, declare_decorators, declare_semaphore, declare_timed_nodes,
          declare_leaves, declare_signal_nodes, declare_list_nodes}) {
        declare(built_in);
    }
    for (node_type& type : built_in) {
        types_.push_back(std::make_shared<const node_type>(std::move(type)));
    }
}

const node_type* basic_catalogue::find(std::string_view name) const {
    // The exact spelling wins, so that a host's `Idle` can stand beside the built-in `idle`.
    const node_type* alike = nullptr;
    for (const auto& type : types_) {
        if (type->name == name) {
            return type.get();
        }
        if (alike == nullptr && json::same_name(type->name, name)) {
            alike = type.get();
        }
    }
    return alike;
}

std::optional<data_type> basic_catalogue::type_named(std::string_view name) const {
    if (constexpr std::string_view lead = "list of "; name.starts_with(lead)) {
        const std::string_view rest = name.substr(lead.size());
        const std::optional<data_type> item = rest.starts_with(lead) ? std::nullopt : type_named(rest);
        return item ? std::optional(data_type::list_of(*item)) : std::nullopt;
    }
    for (const value_type plain : {value_type::boolean, value_type::number, value_type::string,
                                   value_type::point, value_type::entity}) {
        if (json::same_name(to_string(plain), name)) {
            return plain;
        }
    }
    for (const auto& own : host_types_) {
        if (json::same_name(own->name, name)) {
            return data_type(own);
        }
    }
    return std::nullopt;
}

data_type basic_catalogue::resolve(const detail::type_spec& wanted) const {
    data_type found(wanted.kind);
    found.item_kind = wanted.item_kind;
    if (wanted.host != nullptr) {
        const auto own = std::find_if(host_types_.begin(), host_types_.end(), [&](const auto& each) {
            return each->tag != nullptr && *each->tag == *wanted.host;
        });
        if (own == host_types_.end()) {
            refuse_declaration(
                "the type " + std::string(wanted.host->name()) +
                " is used before it is registered: call the catalogue's record or enumeration first");
        }
        found.host = *own;
    }
    return found;
}

void basic_catalogue::add_host_type(ai::host_type declared) {
    const std::vector<std::string_view> functions = function_names();
    if (!detail::is_identifier(declared.name) || type_named(declared.name) ||
        json::same_name(declared.name, "list") ||
        std::count(functions.begin(), functions.end(), declared.name) != 0) {
        refuse_declaration("the type's name " + json::quote(declared.name) +
                           " is taken, or is not one that an expression can hold");
    }
    if (declared.fields.empty() == declared.words.empty() || declared.fields.size() > max_record_fields) {
        refuse_declaration(declared.name + " must have either words, or from 1 to " +
                           std::to_string(max_record_fields) + " fields");
    }
    std::vector<std::string> names = declared.words;
    for (const field_info& field : declared.fields) {
        if (!detail::is_identifier(names.emplace_back(field.name))) {
            refuse_declaration(declared.name + " cannot have a field " + json::quote(field.name));
        }
    }
    std::sort(names.begin(), names.end());
    if (const auto twice = std::adjacent_find(names.begin(), names.end()); twice != names.end()) {
        refuse_declaration(declared.name + " has " + json::quote(*twice) + " twice");
    }
    if (declared.enumerators.size() != declared.words.size()) {
        declared.enumerators.resize(declared.words.size());
        std::iota(declared.enumerators.begin(), declared.enumerators.end(), 0);
    }
    host_types_.push_back(std::make_shared<const ai::host_type>(std::move(declared)));
}

void basic_catalogue::add_type(node_type declared) {
    std::erase_if(types_, [&](const auto& each) {
        return each->gives_way && json::same_name(each->name, declared.name);
    });
    if (const node_type* const alike = find(declared.name);
        declared.name.empty() || (alike != nullptr && alike->name == declared.name)) {
        refuse_declaration("the node type's name " + json::quote(declared.name) + " is empty or taken");
    }
    parameter_lister of_children(*this, declared.child_parameters, nullptr);
    parameter_lister lister(*this, declared.parameters, &of_children);
    declared.instantiate()->declare(lister);
    check_parameter_names(declared.name, declared.parameters);
    check_parameter_names(declared.name, declared.child_parameters);
    if (declared.kind != node_kind::composite && declared.kind != node_kind::decorator &&
        !declared.child_parameters.empty()) {
        refuse_declaration(declared.name + " is a leaf, and has no children to carry parameters");
    }
    types_.push_back(std::make_shared<const node_type>(std::move(declared)));
}

void basic_catalogue::set_tree_library(std::string folder) {
    tree_library_ = std::move(folder);
}

void basic_catalogue::set_log(logger log) {
    log_ = std::move(log);
}

void basic_catalogue::add_fact(fact_info declared) {
    std::vector<fact_info>& facts = declared.is_about_others ? facts_about_others_ : facts_;
    if (!detail::is_identifier(declared.name, true) ||
        std::any_of(facts.begin(), facts.end(),
                    [&](const fact_info& each) { return each.name == declared.name; })) {
        refuse_declaration("the fact's name " + json::quote(declared.name) +
                           " is taken, or is not one that an expression can hold");
    }
    if (!declared.words.empty() && declared.type != value_type::string) {
        refuse_declaration("the fact " + json::quote(declared.name) +
                           " is no string, so it cannot have words");
    }
    facts.push_back(std::move(declared));
}

void basic_catalogue::set_fact_range(std::string_view name, std::optional<double> least,
                                     std::optional<double> most) {
    bool is_known = false;
    for (std::vector<fact_info>* facts : {&facts_, &facts_about_others_}) {
        for (fact_info& each : *facts) {
            if (each.name == name && each.type == value_type::number) {
                is_known = true;
                // Of an unset entity, every number is 0.
                each.least = each.is_about_others && least > 0 ? 0 : least;
                each.most = each.is_about_others && most && most < 0 ? 0 : most;
            }
        }
    }
    if (!is_known) {
        refuse_declaration("no fact " + json::quote(name) + " is a number, so it cannot have a range");
    }
}

} // namespace vigil::ai
