// The operations on lists and records, which need the population's store.
#include "pool/pool.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace vigil::ai::detail {
namespace {

/// A record with a number that is not finite is unset, as a point would be.
cell record_of(block& where, const host_type& type, std::span<cell> fields) {
    for (std::size_t index = 0; index < fields.size(); ++index) {
        if (type.fields[index].type == value_type::number) {
            if (!std::isfinite(number_in(fields[index]))) {
                return unset_cell;
            }
            fields[index] = number_cell(rounded(number_in(fields[index]), type.fields[index].precision));
        }
        fields[index] = plain_zero(fields[index], type.fields[index].type);
    }
    return where.owner->values.keep_items(fields);
}

cell make_compound(const expression& made, block& where, unsigned lane) {
    if (made.op == operation::make_list) {
        list_builder items(where);
        for (const expression* part : made.parts) {
            items.add(as_item(evaluate_one(*part, where, lane), made.type));
        }
        return items.finish();
    }
    std::array<cell, max_record_fields> fields;
    for (std::size_t index = 0; index < made.parts.size(); ++index) {
        fields[index] = evaluate_one(*made.parts[index], where, lane);
    }
    return record_of(where, *made.type.host, {fields.data(), made.parts.size()});
}

cell apply_to_vectors(const expression& applied, block& where, cell first, cell second) {
    const host_type& type = *applied.operands[0]->type.host;
    const std::size_t count = type.fields.size();
    const bool scales = applied.op == operation::scale_record;
    const cell_range a = items_of(where, first);
    const cell_range b = scales ? a : items_of(where, second);
    const bool measures = applied.op == operation::record_distance;
    if (a.size != count || b.size != count) {
        return measures ? number_cell(std::numeric_limits<double>::infinity()) : unset_cell;
    }
    std::array<cell, max_record_fields> fields;
    double squares = 0;
    for (std::size_t index = 0; index < count; ++index) {
        const double left = number_in(a.first[index]);
        const double right = number_in(b.first[index]);
        const double part = scales                                 ? left * number_in(second)
                            : applied.op == operation::add_records ? left + right
                                                                   : left - right;
        fields[index] = number_cell(part);
        squares += part * part;
    }
    return measures ? number_cell(std::sqrt(squares)) : record_of(where, type, {fields.data(), count});
}

cell apply_compound(const expression& applied, block& where, cell first, cell second) {
    if (applied.op > operation::item) {
        return apply_to_vectors(applied, where, first, second);
    }
    const cell_range items = items_of(where, first);
    if (applied.op == operation::count) {
        return number_cell(static_cast<double>(items.size));
    }
    if (applied.op == operation::contains) {
        const cell wanted = as_item(second, applied.operands[0]->type);
        return number_cell(std::find(items.begin(), items.end(), wanted) != items.end());
    }
    const double index = number_in(second);
    return index >= 0 && index < static_cast<double>(items.size)
               ? items.first[static_cast<std::size_t>(index)]
               : applied.constant;
}

} // namespace

cell as_item(cell held, const data_type& list_type) {
    return plain_zero(storable(held, list_type.item_kind), list_type.item_kind);
}

void evaluate_compound(const expression& applied, block& where, lanes agents, cells& results) {
    if (applied.op == operation::make_list || applied.op == operation::make_record) {
        for (const unsigned lane : each(agents)) {
            results[lane] = make_compound(applied, where, lane);
        }
        return;
    }
    cells seconds;
    applied.operands[0]->evaluate(where, agents, results);
    if (applied.operands[1] != nullptr) {
        applied.operands[1]->evaluate(where, agents, seconds);
    }
    for (const unsigned lane : each(agents)) {
        results[lane] =
            apply_compound(applied, where, results[lane], applied.operands[1] ? seconds[lane] : 0);
    }
}

} // namespace vigil::ai::detail
