#pragma once

#include "core/block.hpp"

#include <vigil/ai/detail/facts.hpp>
#include <vigil/ai/detail/kernels.hpp>

namespace vigil::ai {
struct fact_info;
} // namespace vigil::ai

namespace vigil::ai::detail {

enum class operation : std::uint8_t {
    constant,
    own_key,
    shared_key,
    fact,
    fact_about,
    self,
    /// Its operand, which can then not be written.
    copy,
    // These give booleans.
    negation,
    both,
    either,
    less,
    less_or_equal,
    greater,
    greater_or_equal,
    equal,
    unequal,
    is_set,
    // These give numbers.
    negative,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    min,
    max,
    abs,
    floor,
    ceil,
    round,
    sqrt,
    clamp,
    pow,
    ramp,
    logistic,
    random,
    distance,
    x,
    y,
    // These give points.
    make_point,
    add_points,
    subtract_points,
    scale_point,
    // These make or look into lists and records. A record's field is an `item` too.
    make_list,
    make_record,
    count,
    contains,
    item,
    add_records,
    subtract_records,
    scale_record,
    record_distance,
};

/// A typed expression whose names have been resolved. It is evaluated for a set of agents at a time, and its
/// operands from left to right.
class expression {
public:
    void evaluate(block& where, lanes agents, cells& results) const;

    /// The agents for which a boolean expression is true.
    VIGIL_INLINE lanes test(block& where, lanes agents) const {
        return shortcut.those != nullptr ? shortcut.those(shortcut, where, agents)
                                         : test_in_full(where, agents);
    }

    /// The same as calls that can be kept.
    quick_test compiled_test() const;

    /// Works out the constant or the shortcut that its operands allow.
    void simplify();

    bool is_constant() const { return op == operation::constant; }
    bool is_writable() const { return op == operation::own_key || op == operation::shared_key; }
    bool is_numeric() const { return type == value_type::number || type == value_type::boolean; }
    bool is_comparison() const { return op >= operation::less && op <= operation::unequal; }
    /// The literal `none` is a point, an entity and any record.
    bool is_none() const { return is_constant() && constant == unset_cell && type.can_be_unset(); }
    bool fits(const data_type& wanted) const {
        return type == wanted || (wanted == value_type::number && is_numeric()) ||
               (wanted.can_be_unset() && is_none()) ||
               (wanted == value_type::string && !wanted.host && type == value_type::string);
    }
    template <class Visit>
    void for_each_operand(Visit visit) const {
        for (const expression* operand : operands) {
            if (operand != nullptr) {
                visit(*operand);
            }
        }
        for (const expression* part : parts) {
            visit(*part);
        }
    }

    /// Set for a test of one fact or key against a constant, which runs as a single loop.
    quick_test shortcut;

    operation op = operation::constant;
    data_type type;
    std::array<const expression*, 3> operands{};
    /// Of a list or a record that it makes.
    std::vector<const expression*> parts;
    /// For a fact or an item, this is what it gives when there is no answer.
    cell constant = 0;
    column<cell> values;
    std::uint32_t shared_index = 0;
    const fact_reader* fact = nullptr;
    /// What the host says of that fact.
    const fact_info* declared = nullptr;
    key_id key = 0;

    /// Its part of the text that it was written in, which `source` keeps.
    std::string_view text;
    std::shared_ptr<const std::string> source;
    /// How many operations an evaluation may take, which also bounds its recursion.
    std::uint32_t size = 1;

private:
    lanes test_in_full(block& where, lanes agents) const;
};

/// Applies any operation on values, which leaves out keys, facts, lists, records, `random`, `&&` and `||`.
cell apply(const expression& applied, cell first, cell second, cell third);

void evaluate_compound(const expression& applied, block& where, lanes agents, cells& results);
/// What an expression's result becomes in a list of that type.
cell as_item(cell held, const data_type& list_type);

value value_in(block& where, cell held, const data_type& type);

struct interval {
    double least;
    double most;
};

/// What a numeric expression can come to, whatever its keys hold.
interval bounds_of(const expression& bounded);

} // namespace vigil::ai::detail
