#include "core/hash.hpp"
#include "core/words.hpp"

#include <vigil/ai/data_type.hpp>
#include <vigil/json/names.hpp>
#include <vigil/text.hpp>

#include <algorithm>
#include <array>

namespace vigil::ai {

std::string_view detail::type_tag::name() const {
    // GCC and Clang write `[with Type = game]` or `[Type = game]`, and MSVC `spelling_of<game>(void)`.
    const std::size_t equals = spelling.find("= ");
    const std::size_t start = equals != spelling.npos ? equals + 2 : spelling.find('<') + 1;
    return spelling.substr(start, spelling.find_last_of("]>") - start);
}

value_type type_of(const value& held) {
    return static_cast<value_type>(held.index());
}

bool operator==(const list& a, const list& b) {
    return a.items == b.items;
}

bool operator==(const record& a, const record& b) {
    return a.fields == b.fields;
}

data_type::data_type(std::shared_ptr<const host_type> own)
    : kind(own->fields.empty() ? value_type::string : value_type::record), host(std::move(own)) {}

data_type data_type::list_of(data_type item) {
    item.item_kind = item.kind;
    item.kind = value_type::list;
    return item;
}

data_type data_type::item() const {
    data_type one(item_kind);
    one.host = host;
    return one;
}

value data_type::blank() const {
    if (kind == value_type::string && host) {
        return host->words.front();
    }
    return std::array<value, 7>{false, 0.0, std::string(), point{}, entity{}, list{}, record{}}.at(
        static_cast<std::size_t>(kind));
}

bool data_type::admits(const value& held) const {
    if (type_of(held) != kind) {
        return false;
    }
    if (const auto* const all = std::get_if<list>(&held)) {
        return all->items.size() <= max_list_items &&
               std::all_of(all->items.begin(), all->items.end(),
                           [one = item()](const value& each) { return one.admits(each); });
    }
    if (const auto* const all = std::get_if<record>(&held); all != nullptr && host) {
        return all->fields.empty() ||
               std::equal(host->fields.begin(), host->fields.end(), all->fields.begin(), all->fields.end(),
                          [](const field_info& field, const value& each) { return field.type.admits(each); });
    }
    return !host || std::count(host->words.begin(), host->words.end(), std::get<std::string>(held)) != 0;
}

std::uint64_t data_type::signature() const {
    auto hash = static_cast<std::uint64_t>(kind);
    if (kind == value_type::list) {
        hash = detail::combine(hash, static_cast<std::uint64_t>(item_kind));
    }
    // An enumeration's words are left out, so that adding one keeps the keys that hold the others.
    if (host) {
        hash = detail::combine(hash, host->name);
        for (const field_info& field : host->fields) {
            hash = detail::combine(detail::combine(hash, field.name), field.type.signature());
        }
    }
    return hash;
}

bool operator==(const data_type& a, const data_type& b) {
    return a.kind == b.kind && a.item_kind == b.item_kind &&
           (a.host == b.host || a.signature() == b.signature());
}

bool host_type::is_vector() const {
    return !fields.empty() && std::all_of(fields.begin(), fields.end(), [](const field_info& field) {
        return field.type == value_type::number;
    });
}

std::string_view to_string(value_type type) {
    return std::array{"boolean", "number", "string", "point", "entity", "list", "record"}.at(
        static_cast<std::size_t>(type));
}

std::string to_string(const data_type& type) {
    if (type.kind == value_type::list) {
        return "list of " + to_string(type.item());
    }
    return type.host ? type.host->name : std::string(to_string(type.kind));
}

std::string to_string(const value& shown, const namer& name) {
    return to_string(shown, type_of(shown), name);
}

std::string to_string(const value& shown, const data_type& type, const namer& name) {
    std::vector<std::string> parts;
    switch (type_of(shown)) {
    case value_type::boolean:
        return std::get<bool>(shown) ? "true" : "false";
    case value_type::number:
        return detail::number_text(std::get<double>(shown));
    case value_type::string:
        return json::quote(std::get<std::string>(shown));
    case value_type::point:
        if (const auto& position = std::get<point>(shown)) {
            return '[' + detail::number_text(position->x) + ", " + detail::number_text(position->y) + ']';
        }
        break;
    case value_type::entity:
        if (const entity thing = std::get<entity>(shown); thing.is_set()) {
            return name ? name(thing) : '#' + std::to_string(thing.id);
        }
        break;
    case value_type::list:
        for (const value& item : std::get<list>(shown).items) {
            parts.push_back(to_string(item, type.item(), name));
        }
        return '[' + listed(abridged(std::move(parts), 12), ", ") + ']';
    case value_type::record:
        for (const value& field : std::get<record>(shown).fields) {
            const bool is_known = type.host && parts.size() < type.host->fields.size();
            parts.push_back(
                to_string(field, is_known ? type.host->fields[parts.size()].type : data_type{}, name));
        }
        if (!parts.empty()) {
            return (type.host ? type.host->name : "") + '(' + listed(parts, ", ") + ')';
        }
    }
    return "unset";
}

} // namespace vigil::ai
