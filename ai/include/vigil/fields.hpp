#pragma once

#include <cstddef>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

// Visits the fields of a plain struct, so that nobody keeps a list of them. The struct is an aggregate with
// no base class, bit-field or reference, and at most 73 fields.
namespace vigil {
namespace fields_detail {

constexpr std::size_t items_in(std::string_view list) {
    std::size_t count = 1;
    for (const char letter : list) {
        count += letter == ',' ? 1 : 0;
    }
    return count;
}

// C++20 can only unpack a number of names that is written out, so these write a CASE for each number.
// clang-format off
#define VIGIL_EIGHT(ITEM, p) ITEM(p##1), ITEM(p##2), ITEM(p##3), ITEM(p##4), ITEM(p##5), ITEM(p##6), ITEM(p##7), ITEM(p##8)
#define VIGIL_EIGHT_CASES(CASE, ITEM, ...) \
    CASE(__VA_ARGS__, ITEM(z1)) CASE(__VA_ARGS__, ITEM(z1), ITEM(z2)) CASE(__VA_ARGS__, ITEM(z1), ITEM(z2), ITEM(z3)) \
    CASE(__VA_ARGS__, ITEM(z1), ITEM(z2), ITEM(z3), ITEM(z4)) \
    CASE(__VA_ARGS__, ITEM(z1), ITEM(z2), ITEM(z3), ITEM(z4), ITEM(z5)) \
    CASE(__VA_ARGS__, ITEM(z1), ITEM(z2), ITEM(z3), ITEM(z4), ITEM(z5), ITEM(z6)) \
    CASE(__VA_ARGS__, ITEM(z1), ITEM(z2), ITEM(z3), ITEM(z4), ITEM(z5), ITEM(z6), ITEM(z7)) \
    CASE(__VA_ARGS__, ITEM(z1), ITEM(z2), ITEM(z3), ITEM(z4), ITEM(z5), ITEM(z6), ITEM(z7), ITEM(z8))
#define VIGIL_24_CASES(CASE, ITEM, ...) \
    VIGIL_EIGHT_CASES(CASE, ITEM, __VA_ARGS__) VIGIL_EIGHT_CASES(CASE, ITEM, __VA_ARGS__, VIGIL_EIGHT(ITEM, y)) \
    VIGIL_EIGHT_CASES(CASE, ITEM, __VA_ARGS__, VIGIL_EIGHT(ITEM, y), VIGIL_EIGHT(ITEM, x))
#define VIGIL_24(ITEM, p) VIGIL_EIGHT(ITEM, p##1), VIGIL_EIGHT(ITEM, p##2), VIGIL_EIGHT(ITEM, p##3)
#define VIGIL_CASES(CASE, ITEM) \
    CASE(ITEM(a)) VIGIL_24_CASES(CASE, ITEM, ITEM(a)) VIGIL_24_CASES(CASE, ITEM, ITEM(a), VIGIL_24(ITEM, b)) \
    VIGIL_24_CASES(CASE, ITEM, ITEM(a), VIGIL_24(ITEM, b), VIGIL_24(ITEM, c))
#define VIGIL_NAME(name) name
#define VIGIL_BRACES(name) {}
#define VIGIL_COUNT(...) \
    if constexpr (!requires { Struct{__VA_ARGS__}; }) { return items_in(#__VA_ARGS__) - 1; } else
#define VIGIL_UNPACK(...) \
    if constexpr (Count == items_in(#__VA_ARGS__)) { auto& [__VA_ARGS__] = object; return use(__VA_ARGS__); } else
// clang-format on

template <std::size_t>
struct anything {
    template <class Field>
    operator Field() const;
};

/// For a struct with a field that has no default. An array would count as several fields here.
template <class Struct, std::size_t... Index>
consteval std::size_t count_by_conversion(std::index_sequence<Index...>) {
    constexpr std::size_t count = sizeof...(Index);
    if constexpr (
        requires { Struct{anything<Index>{}...}; } &&
        !requires { Struct{anything<Index>{}..., anything<count>{}}; }) {
        return count;
    } else {
        return count_by_conversion<Struct>(std::make_index_sequence<count + 1>{});
    }
}

template <class Struct>
consteval std::size_t count() {
    if constexpr (requires { Struct{}; }) {
        VIGIL_CASES(VIGIL_COUNT, VIGIL_BRACES) {
            return 73;
        }
    } else {
        return count_by_conversion<Struct>(std::index_sequence<>{});
    }
}

template <std::size_t Count, class Struct, class Use>
constexpr decltype(auto) unpack([[maybe_unused]] Struct& object, Use&& use) {
    VIGIL_CASES(VIGIL_UNPACK, VIGIL_NAME) {
        return use();
    }
}

#undef VIGIL_EIGHT
#undef VIGIL_EIGHT_CASES
#undef VIGIL_24_CASES
#undef VIGIL_24
#undef VIGIL_CASES
#undef VIGIL_NAME
#undef VIGIL_BRACES
#undef VIGIL_COUNT
#undef VIGIL_UNPACK

/// Gives a struct's fields addresses that are known at compile time, without making one.
template <class Struct>
union unmade {
    constexpr unmade() : nothing() {}
    constexpr ~unmade() {}
    char nothing;
    Struct object;
};

template <class Struct>
inline constexpr unmade<Struct> specimen{};

template <class Field>
struct address {
    const Field* of;
};

template <std::size_t Index, class First, class... Rest>
constexpr auto address_at(const First& first, const Rest&... rest) {
    if constexpr (Index == 0) {
        return address<First>{&first};
    } else {
        return address_at<Index - 1>(rest...);
    }
}

/// Compilers spell out a template's argument in the function's name, and an address ends in the field's.
template <auto Address>
consteval auto last_word() {
    std::string_view spelt = std::source_location::current().function_name();
    spelt = spelt.substr(0, spelt.find_last_not_of(")} ", spelt.rfind('}')) + 1);
    return spelt.substr(spelt.find_last_of(".:>") + 1);
}

} // namespace fields_detail

template <class Struct>
inline constexpr std::size_t field_count = fields_detail::count<std::remove_cv_t<Struct>>();

/// Calls `use(field...)` once, with all the fields.
template <class Struct, class Use>
constexpr decltype(auto) with_fields(Struct& object, Use&& use) {
    return fields_detail::unpack<field_count<Struct>>(object, use);
}

/// Calls `visit(field)` for each, in the order of their declarations.
template <class Struct, class Visit>
constexpr void for_each_field(Struct& object, Visit&& visit) {
    with_fields(object, [&](auto&... field) { (visit(field), ...); });
}

template <class Struct, std::size_t Index>
consteval std::string_view field_name() {
    constexpr auto address = with_fields(fields_detail::specimen<Struct>.object, [](const auto&... field) {
        return fields_detail::address_at<Index>(field...);
    });
    return fields_detail::last_word<address>();
}

} // namespace vigil
