#pragma once

#include <vigil/ai/types.hpp>

namespace vigil::ai {

struct host_type;

inline constexpr std::size_t max_list_items = 10'000;
inline constexpr std::size_t max_record_fields = 32;

/// All of a key's, a fact's or an expression's type. It converts to and from its `kind`.
struct data_type {
    value_type kind = value_type::number;
    /// For a list, the kind of its items.
    value_type item_kind = value_type::number;
    /// The record or the enumeration that it is, or is a list of. An enumeration's values are strings.
    std::shared_ptr<const host_type> host;

    data_type() = default;
    data_type(value_type plain) : kind(plain) {}
    explicit data_type(std::shared_ptr<const host_type> own);
    static data_type list_of(data_type item);

    operator value_type() const { return kind; }
    /// Of a list.
    data_type item() const;
    bool can_be_unset() const {
        return kind == value_type::point || kind == value_type::entity || kind == value_type::record;
    }
    /// Whether its values are kept beside an agent's state, which holds only their hashes.
    bool is_boxed() const { return kind == value_type::string || kind >= value_type::list; }
    /// False, 0, empty, unset, or an enumeration's first word.
    value blank() const;
    bool admits(const value& held) const;
    /// The same for types whose values can stand for each other, in any catalogue and on any platform.
    std::uint64_t signature() const;

    friend bool operator==(const data_type& a, const data_type& b);
    friend bool operator==(const data_type& a, value_type b) { return a.kind == b; }
};

/// What a number is rounded to, so that a record made in a tree equals the one that the host would make.
enum class precision : std::uint8_t { full, single, whole };

namespace detail {
struct block_view;

/// The way to one field of the host's own struct.
struct field_access {
    std::size_t offset = 0;
    std::uint64_t (*read)(block_view&, const void* field) = nullptr;
    void (*write)(block_view&, void* field, std::uint64_t held) = nullptr;
};
} // namespace detail

struct field_info {
    std::string name;
    data_type type;
    ai::precision precision = ai::precision::full;
    detail::field_access access;
};

/// A type of the host's: a record, which has `fields`, or an enumeration, which has `words`.
struct host_type {
    std::string name;
    std::string description;
    std::vector<field_info> fields;
    std::vector<std::string> words;

    /// These are set where a C++ type stands behind it: that type, and the enumerator of each word.
    const detail::type_tag* tag = nullptr;
    std::vector<std::int64_t> enumerators;

    /// Whether it is a record of numbers alone, which expressions can add, scale and measure.
    bool is_vector() const;
};

/// `number`, `vec3`, `list of entity`.
std::string to_string(const data_type& type);
/// As for a value alone, with the name of a record's type: `vec3(1, 2, 3)`.
std::string to_string(const value& shown, const data_type& type, const namer& name = {});

} // namespace vigil::ai
