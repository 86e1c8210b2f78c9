// The host's own C++ values, into and out of a population's store.
#include "core/hash.hpp"
#include "expressions/parser.hpp"
#include "pool/pool.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::ai::detail {
namespace {

pool& owner_of(block_view& view) {
    return *static_cast<block&>(view).owner;
}

/// Loading has made sure that it is there.
const host_type& registered(block_view& view, const type_tag& wanted) {
    const auto& types = owner_of(view).code->known.host_types();
    const auto found =
        std::find_if(types.begin(), types.end(), [&](const auto& each) { return each->tag == &wanted; });
    return found != types.end() ? **found : *owner_of(view).code->known.resolve({.host = &wanted}).host;
}

} // namespace

cell intern(block_view& block, std::string_view text) {
    return owner_of(block).values.keep_text(text);
}

std::string_view text_of(block_view& block, cell interned) {
    return owner_of(block).values.text_of(interned);
}

cell_range items_of(block_view& block, cell boxed) {
    return owner_of(block).values.items_of(boxed);
}

cell cell_of(block_view& block, const value& held, const data_type& type) {
    if (!type.admits(held)) {
        report_misuse(block, to_string(held) + " is not " + with_article(type));
        return blank_cell(type);
    }
    return owner_of(block).values.keep(fitted(held, type));
}

list_builder::list_builder(block_view& block)
    : block_(block), start_(owner_of(block).gathered_items.size()) {}

list_builder::~list_builder() {
    owner_of(block_).gathered_items.resize(start_);
}

void list_builder::add(cell item) {
    owner_of(block_).gathered_items.push_back(item);
}

cell list_builder::finish() {
    pool& all = owner_of(block_);
    std::span<const cell> items = std::span(all.gathered_items).subspan(start_);
    if (items.size() > max_list_items) {
        report_misuse(block_, "a list is past the limit of " + std::to_string(max_list_items) + " items");
        items = items.first(max_list_items);
    }
    return all.values.keep_items(items);
}

cell pack_record(block_view& block, const type_tag& type, const void* object) {
    std::array<cell, max_record_fields> fields;
    std::size_t count = 0;
    for (const field_info& field : registered(block, type).fields) {
        fields[count++] = plain_zero(
            field.access.read(block, static_cast<const char*>(object) + field.access.offset), field.type);
    }
    return owner_of(block).values.keep_items({fields.data(), count});
}

void unpack_record(block_view& block, const type_tag& type, void* object, cell held) {
    const std::vector<field_info>& fields = registered(block, type).fields;
    const cell_range kept = items_of(block, held);
    for (std::size_t index = 0; index < std::min(kept.size, fields.size()); ++index) {
        const field_access& access = fields[index].access;
        access.write(block, static_cast<char*>(object) + access.offset, kept.first[index]);
    }
}

cell pack_enumerator(block_view& block, const type_tag& type, std::int64_t enumerator) {
    const host_type& known = registered(block, type);
    const auto found = std::find(known.enumerators.begin(), known.enumerators.end(), enumerator);
    if (found == known.enumerators.end()) {
        report_misuse(block,
                      "the enumeration " + known.name + " has no word for " + std::to_string(enumerator));
        return text_cell(known.words.front());
    }
    return intern(block, known.words[static_cast<std::size_t>(found - known.enumerators.begin())]);
}

std::int64_t unpack_enumerator(block_view& block, const type_tag& type, cell word) {
    const host_type& known = registered(block, type);
    const auto found = std::find(known.words.begin(), known.words.end(), text_of(block, word));
    // A save may hold a word that a patch has taken away.
    return known
        .enumerators[found == known.words.end() ? 0 : static_cast<std::size_t>(found - known.words.begin())];
}

void report_inexact_integer(block_view& block) {
    report_misuse(block, "a fact or a leaf gave an integer past 2^53, which a number cannot hold exactly: "
                         "if it is an id, give ai::entity{id}");
}

double widen(float number) {
    const double exact = number;
    const double size = std::abs(exact);
    if (!(size > 1e-9 && size < 1e6) || exact == static_cast<std::int32_t>(exact)) {
        return exact;
    }
    // No two decimals of six digits share a float, and most of seven do not.
    double scale = 1;
    while (size * scale < 1e5) {
        scale *= 10;
    }
    for (const double unit : {scale, scale * 10}) {
        const double decimal =
            static_cast<std::int32_t>(size * unit + 0.5) / unit; // NOLINT(*-incorrect-roundings)
        if (static_cast<float>(decimal) == static_cast<float>(size)) {
            return number < 0 ? -decimal : decimal;
        }
    }
    return exact;
}

} // namespace vigil::ai::detail
