#include "expressions/parser.hpp"
#include "nodes/built_in.hpp"

#include <algorithm>

namespace vigil::ai {
namespace {

class parameter_lister final : public parameters {
public:
    explicit parameter_lister(std::vector<parameter_info>& found) : found_(found) {}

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

    std::vector<parameter_info>& found_;
};

} // namespace

parameter_info detail::declared(const char* name, parameter_kind kind, const char* description,
                                const parameters::fallback& otherwise, std::optional<value_type> type) {
    return {name, description, kind, type, !otherwise, otherwise.value_or(json::value{})};
}

parameter_info parameters::describe(std::string name, std::string description, parameter_kind kind,
                                    std::optional<value_type> type, const fallback& otherwise) {
    return {std::move(name), std::move(description),           kind, type,
            !otherwise,      otherwise.value_or(json::value{})};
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

basic_catalogue::basic_catalogue(const std::type_info& host_type) : host_type_(&host_type) {
    using namespace detail;
    type_list built_in;
    for (const auto declare :
         {declare_in_order_composites, declare_ranked_composites, declare_parallel, declare_utility_selector,
          declare_planner, declare_decorators, declare_semaphore, declare_timed_nodes, declare_leaves}) {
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

void basic_catalogue::add_type(node_type declared) {
    if (const node_type* const alike = find(declared.name);
        declared.name.empty() || (alike != nullptr && alike->name == declared.name)) {
        throw std::invalid_argument("the node type's name " + json::quote(declared.name) +
                                    " is empty or taken");
    }
    parameter_lister lister(declared.parameters);
    declared.instantiate()->declare(lister);
    json::name_list taken{"type", "name", "note", "child", "children"};
    for (const parameter_info& parameter : declared.parameters) {
        if (std::any_of(taken.begin(), taken.end(),
                        [&](std::string_view other) { return json::same_name(other, parameter.name); })) {
            throw std::invalid_argument(declared.name + " cannot have a parameter " +
                                        json::quote(parameter.name) + ": the name is taken");
        }
        taken.push_back(parameter.name);
    }
    types_.push_back(std::make_shared<const node_type>(std::move(declared)));
}

void basic_catalogue::add_fact(fact_info declared) {
    if (!detail::is_identifier(declared.name, true) ||
        std::any_of(facts_.begin(), facts_.end(),
                    [&](const fact_info& each) { return each.name == declared.name; })) {
        throw std::invalid_argument("the fact's name " + json::quote(declared.name) +
                                    " is taken, or is not one that an expression can hold");
    }
    facts_.push_back(std::move(declared));
}

} // namespace vigil::ai
