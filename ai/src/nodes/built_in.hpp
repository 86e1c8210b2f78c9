#pragma once

#include "load/node_source.hpp"

namespace vigil::ai::detail {

using type_list = std::vector<node_type>;

void declare_in_order_composites(type_list& types);
void declare_ranked_composites(type_list& types);
void declare_parallel(type_list& types);
void declare_utility_selector(type_list& types);
void declare_planner(type_list& types);
void declare_decorators(type_list& types);
void declare_timed_nodes(type_list& types);
void declare_semaphore(type_list& types);
void declare_leaves(type_list& types);
void declare_state_machine(type_list& types);
void declare_signal_nodes(type_list& types);
void declare_list_nodes(type_list& types);

std::unique_ptr<node> build_resuming_sequence(node_source& source);

/// A node of one of the host's types.
std::unique_ptr<node> build_hosted(node_source& source);

template <class Node>
std::unique_ptr<node> build_as(node_source& source) {
    return std::make_unique<Node>(source);
}

/// `Build` makes the node, where its constructor needs more than the source.
template <std::unique_ptr<node> (*Build)(node_source&)>
node_type& declare(type_list& types, node_kind kind, const char* name, const char* description,
                   std::vector<parameter_info> parameters = {},
                   std::vector<parameter_info> child_parameters = {}) {
    types.push_back({name, description, kind, std::move(parameters), std::move(child_parameters), {}, Build});
    return types.back();
}

template <class Node>
node_type& declare(type_list& types, node_kind kind, const char* name, const char* description,
                   std::vector<parameter_info> parameters = {},
                   std::vector<parameter_info> child_parameters = {}) {
    return declare<build_as<Node>>(types, kind, name, description, std::move(parameters),
                                   std::move(child_parameters));
}

parameter_info declared(const char* name, parameter_kind kind, const char* description,
                        const parameters::fallback& otherwise = {}, std::optional<data_type> type = {});

inline parameter_info number_parameter(const char* name, const char* description,
                                       const parameters::fallback& otherwise = {}) {
    return declared(name, parameter_kind::expression, description, otherwise, value_type::number);
}

inline parameter_info boolean_parameter(const char* name, const char* description,
                                        const parameters::fallback& otherwise = {}) {
    return declared(name, parameter_kind::expression, description, otherwise, value_type::boolean);
}

/// A numeric expression's values for some agents.
class numbers {
public:
    numbers(const expression& source, block& where, lanes agents) {
        if (source.is_constant()) {
            values_[0] = source.constant;
        } else if (agents != 0) {
            lane_mask_ = block_size - 1;
            source.evaluate(where, agents, values_);
        } else {
            values_[0] = 0;
        }
    }

    double operator[](unsigned lane) const { return number_in(values_[lane & lane_mask_]); }

private:
    unsigned lane_mask_ = 0;
    cells values_;
};

} // namespace vigil::ai::detail
