#pragma once

#include <vigil/ai/detail/cells.hpp>

namespace vigil::ai {

/// One field of a host's struct, for `catalogue::record`: `ai::field{"x", &vec3::x}`.
template <class Record, class Value>
struct field {
    const char* name;
    Value Record::* member;
};

template <class Record, class Value>
field(const char*, Value Record::*) -> field<Record, Value>;

/// One word of an enumeration whose values do not count from 0, for `catalogue::enumeration`.
template <class Enumeration>
struct word {
    std::string text;
    Enumeration meaning;
};

template <class Enumeration>
word(const char*, Enumeration) -> word<Enumeration>;

namespace detail {

template <class Value>
field_info describe_field(std::string_view name, data_type type, const void* object, const Value& held) {
    constexpr precision kept = std::is_same_v<Value, float> ? precision::single
                               : std::is_integral_v<Value>  ? precision::whole
                                                            : precision::full;
    const auto offset = reinterpret_cast<const char*>(&held) - static_cast<const char*>(object);
    return {std::string(name),
            std::move(type),
            kept,
            {static_cast<std::size_t>(offset),
             [](block_view& block, const void* place) {
                 return to_cell(block, *static_cast<const Value*>(place));
             },
             [](block_view& block, void* place, cell written) {
                 *static_cast<Value*>(place) = from_cell<Value>(block, written);
             }}};
}

} // namespace detail
} // namespace vigil::ai
