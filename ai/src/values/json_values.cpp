// Values as files write them.
#include "values/value_store.hpp"

#include <vigil/ai/load.hpp>

#include <charconv>

namespace vigil::ai {
namespace {

/// A JSON number is exact up to here; a larger id is written as a string.
constexpr std::uint64_t largest_plain_id = (std::uint64_t{1} << 53) - 1;

std::optional<value> read_entity(const json::reader& written) {
    const std::string& digits = written.raw().string();
    std::uint64_t id = 0;
    if (const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), id);
        read.ec == std::errc{} && read.ptr == digits.data() + digits.size()) {
        return entity{id};
    }
    if (written.raw().number() > static_cast<double>(largest_plain_id)) {
        written.error("a JSON number cannot hold an id this large exactly", "put it in quotes");
        return std::nullopt;
    }
    const std::optional<std::int64_t> whole = written.integer({0});
    return whole ? std::optional<value>(entity{static_cast<std::uint64_t>(*whole)}) : std::nullopt;
}

std::optional<value> read_list(const json::reader& written, const data_type& item_type) {
    if (written.raw().items().size() > max_list_items) {
        written.error("the list is past the limit of " + std::to_string(max_list_items) + " items");
        return std::nullopt;
    }
    list all;
    for (const json::reader& item : written.items()) {
        if (std::optional<value> read = read_value(item, item_type)) {
            all.items.push_back(std::move(*read));
        }
    }
    const bool is_whole = written.raw().is_array() && all.items.size() == written.raw().items().size();
    return is_whole ? std::optional<value>(std::move(all)) : std::nullopt;
}

std::optional<value> read_record(const json::reader& written, const data_type& type) {
    const std::vector<field_info>& fields = type.host->fields;
    json::name_list names;
    std::string form;
    for (const field_info& field : fields) {
        names.push_back(field.name);
        form += (form.empty() ? " [" : ", ") + field.name;
    }
    const bool is_by_name = written.raw().is_object();
    if (is_by_name) {
        written.check_fields(names);
    } else if (written.raw().items().size() != fields.size()) {
        written.expected(type.host->name + form + ']');
        return std::nullopt;
    }
    record all;
    for (std::size_t index = 0; index < fields.size(); ++index) {
        const json::reader part = is_by_name ? written.required(fields[index].name) : written.item(index);
        if (std::optional<value> read = read_value(part, fields[index].type)) {
            all.fields.push_back(std::move(*read));
        }
    }
    return all.fields.size() == fields.size() ? std::optional(detail::fitted(std::move(all), type))
                                              : std::nullopt;
}

json::value parts_to_json(const std::vector<value>& parts) {
    json::array written;
    for (const value& part : parts) {
        written.push_back(to_json(part));
    }
    return written;
}

} // namespace

value detail::fitted(value held, const data_type& type) {
    if (auto* const all = std::get_if<list>(&held); all != nullptr && type.host) {
        for (value& item : all->items) {
            item = fitted(std::move(item), type.item());
        }
    } else if (auto* const own = std::get_if<record>(&held)) {
        for (std::size_t index = 0; index < own->fields.size(); ++index) {
            const field_info& field = type.host->fields[index];
            value& part = own->fields[index];
            part = field.type == value_type::number ? rounded(std::get<double>(part), field.precision)
                                                    : fitted(std::move(part), field.type);
        }
    }
    return held;
}

std::optional<value> read_value(const json::reader& written, const data_type& wanted) {
    if (!written) {
        return std::nullopt;
    }
    if (written.raw().is_null() && wanted.can_be_unset()) {
        return wanted.blank();
    }
    const auto boxed = [](const auto& read) { return read ? std::optional<value>(*read) : std::nullopt; };
    switch (wanted.kind) {
    case value_type::boolean:
        return boxed(written.boolean());
    case value_type::number:
        return boxed(written.number());
    case value_type::string:
        if (wanted.host) {
            const std::optional<std::size_t> index = written.choice(wanted.host->words, wanted.host->name);
            return index ? std::optional<value>(wanted.host->words[*index]) : std::nullopt;
        }
        return boxed(written.string());
    case value_type::point:
        return boxed(written.point());
    case value_type::entity:
        return read_entity(written);
    case value_type::list:
        return read_list(written, wanted.item());
    case value_type::record:
        break;
    }
    if (!wanted.host) {
        written.error("a record cannot be read here");
        return std::nullopt;
    }
    return read_record(written, wanted);
}

json::value to_json(const value& held) {
    switch (type_of(held)) {
    case value_type::boolean:
        return std::get<bool>(held);
    case value_type::number:
        return std::get<double>(held);
    case value_type::string:
        return std::get<std::string>(held);
    case value_type::point:
        return std::get<point>(held) ? json::value(*std::get<point>(held)) : json::value();
    case value_type::entity:
        if (const entity thing = std::get<entity>(held); thing.is_set()) {
            return thing.id <= largest_plain_id ? json::value(thing.id)
                                                : json::value(std::to_string(thing.id));
        }
        return {};
    case value_type::list:
        return parts_to_json(std::get<list>(held).items);
    case value_type::record:
        break;
    }
    const std::vector<value>& fields = std::get<record>(held).fields;
    return fields.empty() ? json::value() : parts_to_json(fields);
}

} // namespace vigil::ai
