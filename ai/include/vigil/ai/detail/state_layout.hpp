#pragma once

#include <vigil/ai/types.hpp>
#include <vigil/fields.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <vector>

// A plain struct is saved and hashed field by field, so that padding, and the widths that differ between
// platforms, never reach the bytes.
namespace vigil::ai::detail {

/// One field of a state, or the start or the end of a struct in it.
struct state_part {
    /// Saves hold hashes of these numbers.
    enum class kind : std::uint8_t {
        boolean,
        letter,
        integer,
        natural,
        real,
        entity,
        optional,
        opaque,
        begin,
        end
    };

    state_part::kind is = kind::opaque;
    std::string_view name;
    std::uint32_t offset = 0;
    /// Of one item, in memory and in a save. A `long` is saved in 8 bytes, whatever it takes here.
    std::uint32_t size = 0;
    std::uint32_t saved_size = 0;
    std::uint32_t alignment = 1;
    /// An array of numbers is one part.
    std::uint32_t count = 1;

    /// An optional's value follows it, up to the matching `end`.
    bool (*is_set)(const std::byte*) = nullptr;
    void (*set)(std::byte*, bool) = nullptr;
    /// For a type that hides its fields: a byte for each of its own, which is 0 where that is padding.
    std::vector<std::byte> data_bits;
};

struct state_layout {
    state_layout() = default;
    state_layout(std::vector<state_part> fields, std::size_t bytes, std::size_t aligned_to,
                 std::uint64_t declared);

    std::vector<state_part> parts;
    /// 0 for a struct with no fields.
    std::uint32_t size = 0;
    std::uint32_t alignment = 1;
    std::uint32_t saved_size = 0;
    std::uint64_t version = 0;
    /// Of its fields' names, kinds and order, and its version.
    std::uint64_t signature = 0;
};

template <class Derived>
struct any_base_of {
    template <class Base>
        requires(std::is_base_of_v<Base, Derived> && !std::is_same_v<Base, Derived>)
    operator Base() const;
};

template <auto>
struct constant {};

/// The last test fails for a bit-field.
template <class Struct>
concept shows_fields = std::is_class_v<Struct> && std::is_aggregate_v<Struct> &&
                       !requires { Struct{any_base_of<Struct>{}}; } && requires {
                           typename constant<with_fields(fields_detail::specimen<Struct>.object,
                                                         [](const auto&...) { return true; })>;
                       };

/// A constant expression cannot read padding.
template <class Opaque, std::size_t Index>
concept holds_data_at = requires {
    typename constant<std::bit_cast<std::array<unsigned char, sizeof(Opaque)>>(Opaque{})[Index] + 0>;
};

template <class Opaque>
std::vector<std::byte> data_bits_of() {
    std::vector<std::byte> bits(sizeof(Opaque), std::byte{0xFF});
#if defined(__GNUC__) && !defined(__clang__)
    __builtin_clear_padding(reinterpret_cast<Opaque*>(bits.data()));
#else
    if constexpr (!std::has_unique_object_representations_v<Opaque> && sizeof(Opaque) <= 256 &&
                  holds_data_at<Opaque, 0>) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            bits = {(holds_data_at<Opaque, Index> ? std::byte{0xFF} : std::byte{0})...};
        }(std::make_index_sequence<sizeof(Opaque)>{});
    }
#endif
    return bits;
}

/// Lists the parts of a state, from the addresses in some zeroed bytes that stand in for one.
class part_lister {
public:
    explicit part_lister(std::size_t bytes);
    ~part_lister();

    template <class State>
    std::vector<state_part> list() && {
        add(*reinterpret_cast<const State*>(stand_in_.data()), "");
        return std::move(parts_);
    }

private:
    using kind = state_part::kind;

    state_part& new_part();

    template <class Field>
    state_part& note(kind is, const Field& field, std::string_view name, std::size_t saved_size = 0) {
        state_part& added = new_part();
        added.is = is;
        added.name = name;
        added.offset =
            static_cast<std::uint32_t>(reinterpret_cast<const std::byte*>(&field) - stand_in_.data());
        added.size = sizeof(Field);
        added.saved_size = static_cast<std::uint32_t>(saved_size);
        added.alignment = alignof(Field);
        return added;
    }

    template <class Field>
    void add(const Field& field, std::string_view name) {
        if constexpr (std::is_enum_v<Field>) {
            add(reinterpret_cast<const std::underlying_type_t<Field>&>(field), name);
        } else if constexpr (std::is_same_v<Field, bool> || std::is_same_v<Field, char>) {
            note(std::is_same_v<Field, bool> ? kind::boolean : kind::letter, field, name, 1);
        } else if constexpr (std::is_integral_v<Field> && sizeof(Field) <= 8) {
            const bool is_long = std::is_same_v<std::make_signed_t<Field>, long>;
            note(std::is_signed_v<Field> ? kind::integer : kind::natural, field, name,
                 is_long ? 8 : sizeof(Field));
        } else if constexpr (std::is_same_v<Field, float> || std::is_same_v<Field, double>) {
            note(kind::real, field, name, sizeof(Field));
        } else if constexpr (std::is_same_v<Field, entity>) {
            note(kind::entity, field, name, sizeof(Field));
        } else if constexpr (shows_fields<Field>) {
            note(kind::begin, field, name);
            with_fields(field, [&](const auto&... inner) {
                add_fields<Field>(std::index_sequence_for<decltype(inner)...>{}, inner...);
            });
            note(kind::end, field, "");
        } else {
            note(kind::opaque, field, name, sizeof(Field)).data_bits = data_bits_of<Field>();
        }
    }

    template <class Struct, std::size_t... Index, class... Fields>
    void add_fields(std::index_sequence<Index...>, const Fields&... fields) {
        (add(fields, field_name<Struct, Index>()), ...);
    }

    template <class Item>
    void add_items(const Item* items, std::size_t count, std::string_view name) {
        constexpr bool is_number = std::is_arithmetic_v<Item> || std::is_enum_v<Item>;
        for (std::size_t index = 0; index < count && (index == 0 || !is_number); ++index) {
            add(items[index], name);
            parts_.back().count = is_number ? static_cast<std::uint32_t>(count) : 1;
        }
    }

    template <class Item, std::size_t Count>
    void add(const Item (&items)[Count], std::string_view name) {
        add_items(items, Count, name);
    }

    template <class Item, std::size_t Count>
    void add(const std::array<Item, Count>& items, std::string_view name) {
        add_items(items.data(), Count, name);
    }

    template <class Value>
    void add(const std::optional<Value>& field, std::string_view name) {
        using held = std::optional<Value>;
        const auto set = [](std::byte* at, bool wanted) {
            const auto zeros = std::bit_cast<Value>(std::array<std::byte, sizeof(Value)>{});
            *reinterpret_cast<held*>(at) = wanted ? held(zeros) : held();
        };
        state_part& added = note(kind::optional, field, name, 1);
        added.is_set = [](const std::byte* at) { return reinterpret_cast<const held*>(at)->has_value(); };
        added.set = set;
        set(stand_in_.data() + added.offset, true);
        add(*field, "");
        note(kind::end, field, "");
    }

    std::vector<std::byte> stand_in_;
    std::vector<state_part> parts_;
};

/// A `static constexpr` member called `version`, or else 0.
template <class Owner>
consteval std::uint64_t version_of() {
    if constexpr (requires { typename constant<std::uint64_t(Owner::version)>; }) {
        return std::uint64_t(Owner::version);
    }
    return 0;
}

/// The version may be declared in the state, or in the node that it is of.
template <class State, class Node>
consteval std::uint64_t version_of() {
    return version_of<State>() + (std::is_same_v<State, Node> ? 0 : version_of<Node>() << 32);
}

template <class State, class Node = State>
const state_layout& layout_of() {
    if constexpr (std::is_empty_v<State>) {
        static const state_layout none;
        return none;
    } else {
        static const state_layout made(part_lister(sizeof(State)).list<State>(), sizeof(State),
                                       alignof(State), version_of<State, Node>());
        return made;
    }
}

} // namespace vigil::ai::detail
