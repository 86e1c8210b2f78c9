#pragma once

#include "game/world/hasher.hpp"

#include <vigil/fields.hpp>

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

// The hash, the size and the comparison of a match's state, all from the fields as they are declared.
//
// A type with `bytes()` is not looked into. It counts for its `hash()` if it has one, and otherwise it holds
// only what follows from the rest. A shared pointer is to something that never changes. A path is not hashed,
// as a match is the same wherever its files are.
namespace vigil::world {
namespace visit_detail {

template <class Part>
concept scalar = std::is_arithmetic_v<Part> || std::is_enum_v<Part> || std::is_same_v<Part, vec2>;
template <class Part>
concept text = std::is_same_v<Part, std::string> || std::is_same_v<Part, std::string_view>;
template <class Part>
concept opaque = std::is_same_v<Part, std::filesystem::path> || requires(const Part& part) { part.bytes(); };
template <class Part>
concept list = requires(const Part& part) { part.begin() != part.end() && part.size() > 0; };
template <class Part>
concept maybe = requires(const Part& part) { static_cast<bool>(part), *part; };

/// Calls `use(field...)`.
template <class Part, class Use>
void unpack(const Part& part, Use&& use) {
    if constexpr (requires { part.fields(); }) {
        std::apply(use, part.fields());
    } else if constexpr (requires { part.first, part.second; }) {
        use(part.first, part.second);
    } else {
        static_assert(std::is_aggregate_v<Part>,
                      "state is a plain struct, or a class with VIGIL_STATE_FIELDS");
        with_fields(part, use);
    }
}

template <class Part>
std::string_view name_of_field(std::size_t index) {
    if constexpr (requires { Part::field_names; }) {
        std::string_view rest = Part::field_names;
        for (; index > 0; --index) {
            rest.remove_prefix(rest.find(' ') + 1);
        }
        return rest.substr(0, rest.find(','));
    } else if constexpr (std::is_aggregate_v<Part>) {
        return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return std::array<std::string_view, sizeof...(Index)>{field_name<Part, Index>()...}[index];
        }(std::make_index_sequence<field_count<Part>>{});
    } else {
        return index == 0 ? "first" : "second";
    }
}

} // namespace visit_detail

template <class Part>
void add_state(hasher& sum, const Part& part) {
    using namespace visit_detail;
    if constexpr (scalar<Part> || text<Part>) {
        sum.add(part);
    } else if constexpr (opaque<Part>) {
        if constexpr (requires { part.hash(); }) {
            sum.add(part.hash());
        }
    } else if constexpr (list<Part>) {
        sum.add(part.size());
        for (const typename Part::value_type& item : part) {
            add_state(sum, item);
        }
    } else if constexpr (maybe<Part>) {
        sum.add(static_cast<bool>(part));
        if (part) {
            add_state(sum, *part);
        }
    } else {
        unpack(part, [&](const auto&... field) { (add_state(sum, field), ...); });
    }
}

template <class Part>
std::uint64_t state_hash(const Part& part) {
    hasher sum;
    add_state(sum, part);
    return sum.value();
}

/// Roughly the memory that a copy takes, besides `sizeof`.
template <class Part>
std::size_t heap_bytes(const Part& part) {
    using namespace visit_detail;
    std::size_t total = 0;
    if constexpr (requires { part.bytes(); }) {
        total = part.bytes();
    } else if constexpr (std::is_trivially_copyable_v<Part> || opaque<Part> ||
                         requires { part.use_count(); }) {
        total = 0;
    } else if constexpr (list<Part>) {
        total = part.size() * sizeof(typename Part::value_type);
        if constexpr (!std::is_trivially_copyable_v<typename Part::value_type>) {
            for (const auto& item : part) {
                total += heap_bytes(item);
            }
        }
    } else if constexpr (maybe<Part>) {
        total = part ? heap_bytes(*part) : 0;
    } else {
        unpack(part, [&](const auto&... field) { total = (heap_bytes(field) + ...); });
    }
    return total;
}

/// The way to the first field that makes the hashes of two states differ, such as `.actors[3].health`.
template <class Part>
std::string path_to_difference(const Part& one, const Part& other) {
    using namespace visit_detail;
    std::string path;
    if constexpr (scalar<Part> || text<Part> || opaque<Part>) {
        return path;
    } else if constexpr (list<Part>) {
        auto theirs = other.begin();
        std::size_t index = 0;
        for (auto ours = one.begin(); ours != one.end() && theirs != other.end(); ++ours, ++theirs, ++index) {
            using item = typename Part::value_type;
            if (state_hash<item>(*ours) != state_hash<item>(*theirs)) {
                return "[" + std::to_string(index) + "]" + path_to_difference<item>(*ours, *theirs);
            }
        }
        return path;
    } else if constexpr (maybe<Part>) {
        return one && other ? path_to_difference(*one, *other) : path;
    } else {
        std::size_t index = 0;
        const auto compare = [&](const auto& ours, const auto& theirs) {
            if (path.empty() && state_hash(ours) != state_hash(theirs)) {
                path.append(".").append(name_of_field<Part>(index)).append(path_to_difference(ours, theirs));
            }
            ++index;
        };
        unpack(one, [&](const auto&... ours) {
            unpack(other, [&](const auto&... theirs) { (compare(ours, theirs), ...); });
        });
        return path;
    }
}

} // namespace vigil::world
