#include "values/value_store.hpp"

#include "core/hash.hpp"

#include <cmath>
#include <cstring>

namespace vigil::ai::detail {
namespace {

cell items_cell(std::string_view bytes) {
    cell hash = bytes.size();
    for (std::size_t at = 0; at + sizeof(cell) <= bytes.size(); at += sizeof(cell)) {
        cell item = 0;
        std::memcpy(&item, bytes.data() + at, sizeof item);
        hash = combine(hash, item);
    }
    return hash;
}

} // namespace

cell value_store::keep(bool is_text, std::string_view bytes) {
    const cell key = is_text ? text_cell(bytes) : items_cell(bytes);
    if (!holds(key)) {
        insert(key, is_text, bytes);
    }
    return key;
}

cell value_store::keep_items(std::span<const cell> items) {
    return keep(false, {reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

cell value_store::keep(const value& held) {
    const auto keep_parts = [&](const std::vector<value>& parts) {
        std::vector<cell> kept;
        kept.reserve(parts.size());
        for (const value& part : parts) {
            kept.push_back(plain_zero(storable(keep(part), type_of(part)), type_of(part)));
        }
        return keep_items(kept);
    };
    switch (type_of(held)) {
    case value_type::boolean:
        return number_cell(std::get<bool>(held));
    case value_type::number:
        return number_cell(std::get<double>(held));
    case value_type::string:
        return keep_text(std::get<std::string>(held));
    case value_type::point:
        return point_cell(std::get<point>(held));
    case value_type::entity:
        return std::get<entity>(held).id;
    case value_type::list:
        return keep_parts(std::get<list>(held).items);
    case value_type::record:
        break;
    }
    const std::vector<value>& fields = std::get<record>(held).fields;
    return fields.empty() ? unset_cell : keep_parts(fields);
}

void value_store::copy(const value_store& from, cell boxed) {
    const entry* const original = from.find(boxed);
    if (original == nullptr || find(boxed) != nullptr) {
        return;
    }
    insert(boxed, original->is_text, from.bytes_of(*original));
    // An item that is no box is not found, so no types are needed here.
    for (const cell item : from.items_of(boxed)) {
        copy(from, item);
    }
}

void value_store::copy_all(const value_store& from) {
    from.list_cells([&](cell boxed) { copy(from, boxed); });
}

std::string_view value_store::text_of(cell boxed) const {
    const entry* const kept = find(boxed);
    return kept != nullptr && kept->is_text ? bytes_of(*kept) : std::string_view{};
}

cell_range value_store::items_of(cell boxed) const {
    const entry* const kept = find(boxed);
    return kept != nullptr && !kept->is_text ? cell_range{words_of(*kept), kept->bytes / sizeof(cell)}
                                             : cell_range{};
}

value value_store::value_of(cell held, const data_type& type) const {
    switch (type.kind) {
    case value_type::boolean:
        return held != 0;
    case value_type::number:
        return number_in(held);
    case value_type::string:
        return std::string(text_of(held));
    case value_type::point:
        return point_in(held);
    case value_type::entity:
        return entity{held};
    case value_type::list: {
        list all;
        for (const cell item : items_of(held)) {
            all.items.push_back(value_of(item, type.item()));
        }
        return all;
    }
    case value_type::record:
        break;
    }
    record all;
    if (const cell_range fields = items_of(held); type.host && fields.size == type.host->fields.size()) {
        for (const field_info& field : type.host->fields) {
            all.fields.push_back(value_of(fields.first[all.fields.size()], field.type));
        }
    }
    return all;
}

std::size_t value_store::bytes() const {
    std::size_t total = table_.size() * sizeof(entry);
    for (const std::vector<cell>& chunk : chunks_) {
        total += chunk.capacity() * sizeof(cell);
    }
    return total;
}

void value_store::clear(std::size_t words) {
    // A value takes two words at least, and the table is at most half full.
    table_.assign(std::max(table_.size(), std::bit_ceil(words)), {});
    if (chunks_.size() != 1 || chunks_.front().capacity() < words) {
        const std::size_t room = std::max(words, 2 * words_);
        chunks_.assign(1, {});
        chunks_.front().reserve(room);
    }
    chunks_.front().clear();
    count_ = words_ = 0;
}

void value_store::take_back(value_store& kept, std::size_t roots) {
    const std::size_t overshoot = words_ - std::min(words_, crowded_at_);
    crowded_at_ = 2 * kept.words_ + roots + least_room;
    clear(std::bit_ceil(crowded_at_ + overshoot));
    copy_all(kept);
    kept.clear(std::bit_ceil(crowded_at_));
}

std::size_t value_store::slot_of(cell key) const {
    const std::size_t last = table_.size() - 1;
    // Numbers are looked up too, and their low bits are all alike.
    auto slot = static_cast<std::size_t>(key * golden_step >> 32) & last;
    while (table_[slot].key != 0 && table_[slot].key != key) {
        slot = (slot + 1) & last;
    }
    return slot;
}

const value_store::entry* value_store::find(cell key) const {
    if (count_ == 0) {
        return nullptr;
    }
    const entry& found = table_[slot_of(key)];
    return found.key == 0 ? nullptr : &found;
}

void value_store::insert(cell key, bool is_text, std::string_view bytes) {
    if (++count_ * 2 > table_.size()) {
        std::vector<entry> old(std::max<std::size_t>(8, table_.size() * 2));
        old.swap(table_);
        for (const entry& each : old) {
            if (each.key != 0) {
                table_[slot_of(each.key)] = each;
            }
        }
    }
    const std::size_t words = (bytes.size() + sizeof(cell) - 1) / sizeof(cell);
    if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < words) {
        chunks_.emplace_back().reserve(2 * (words_ + words) + 8);
    }
    std::vector<cell>& chunk = chunks_.back();
    const std::size_t start = chunk.size();
    chunk.resize(start + words);
    bytes.copy(reinterpret_cast<char*>(chunk.data() + start), bytes.size());
    table_[slot_of(key)] = {key, static_cast<std::uint32_t>(chunks_.size() - 1),
                            static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(bytes.size()),
                            is_text};
    words_ += words + 1;
}

cell blank_cell(const data_type& type) {
    if (type.can_be_unset()) {
        return unset_cell;
    }
    return type.kind == value_type::string && type.host ? text_cell(type.host->words.front()) : 0;
}

double rounded(double number, precision kept) {
    if (kept == precision::single) {
        return widen(narrow<float>(number));
    }
    return kept == precision::whole ? std::round(number) : number;
}

} // namespace vigil::ai::detail
