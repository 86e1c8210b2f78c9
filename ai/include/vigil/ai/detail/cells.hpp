#pragma once

#include <vigil/ai/data_type.hpp>
#include <vigil/ai/detail/lanes.hpp>

#include <cfloat>

// How the host's C++ values become cells, and cells become them.
namespace vigil::ai {

template <class Item>
class list_of;

namespace detail {

/// A list's items or a record's fields. Like a text, they stay where they are until the tick ends.
struct cell_range {
    const cell* first = nullptr;
    std::size_t size = 0;

    const cell* begin() const { return first; }
    const cell* end() const { return first + size; }
};

cell intern(block_view& block, std::string_view text);
std::string_view text_of(block_view& block, cell interned);
cell_range items_of(block_view& block, cell boxed);
cell cell_of(block_view& block, const value& held, const data_type& type);

/// Gathers a list's items. Lists that are made meanwhile do not disturb it.
class list_builder {
public:
    explicit list_builder(block_view& block);
    list_builder(const list_builder&) = delete;
    list_builder& operator=(const list_builder&) = delete;
    ~list_builder();

    void add(cell item);
    cell finish();

private:
    block_view& block_;
    std::size_t start_;
};

cell pack_record(block_view& block, const type_tag& type, const void* object);
void unpack_record(block_view& block, const type_tag& type, void* object, cell held);
cell pack_enumerator(block_view& block, const type_tag& type, std::int64_t enumerator);
std::int64_t unpack_enumerator(block_view& block, const type_tag& type, cell word);
void report_inexact_integer(block_view& block);

/// The double that a float was written as, so that 0.6F is 0.6. It keeps the floats' order.
double widen(float number);

/// What stands for infinity in keys and leaves: above any real distance, and a float can hold its square.
inline constexpr double far_number = 1e18;

constexpr double finite(double number) {
    constexpr double largest = DBL_MAX;
    if (number >= -largest && number <= largest) {
        return number;
    }
    return number > 0 ? far_number : number < 0 ? -far_number : 0;
}

/// Lists and records are compared by their bits, so they never hold -0. Adding 0 turns that into 0.
constexpr cell plain_zero(cell held, value_type type) {
    if (type == value_type::point && held != unset_cell) {
        return point_cell(*point_in(held) + vec2{});
    }
    return type == value_type::number && number_in(held) == 0 ? 0 : held;
}

/// These spare every file of a game <limits>.
template <class Integer>
inline constexpr auto highest = static_cast<Integer>(static_cast<std::make_unsigned_t<Integer>>(-1) >>
                                                     (std::is_signed_v<Integer> ? 1 : 0));
template <class Integer>
inline constexpr auto lowest = static_cast<Integer>(~highest<Integer>);

/// The nearest that the type can hold.
template <class Number>
Number narrow(double number) {
    if constexpr (std::is_same_v<Number, float>) {
        constexpr double largest = FLT_MAX;
        return static_cast<float>(number > largest ? far_number : number < -largest ? -far_number : number);
    } else if constexpr (std::is_floating_point_v<Number>) {
        return number;
    } else {
        const double whole = nearest_whole(finite(number));
        if (whole >= static_cast<double>(highest<Number>)) {
            return highest<Number>;
        }
        return whole <= static_cast<double>(lowest<Number>) ? lowest<Number> : static_cast<Number>(whole);
    }
}

/// Numbers are doubles, which would round two large ids to one.
template <class Value>
inline constexpr bool may_round = std::is_integral_v<Value> && sizeof(Value) > 4;

template <class Value>
double to_number(block_view& block, Value given) {
    if constexpr (std::is_same_v<Value, float>) {
        return widen(given);
    } else {
        const auto number = static_cast<double>(given);
        if constexpr (may_round<Value>) {
            const bool is_limit = given == highest<Value> || given == lowest<Value>;
            if ((number >= 0x1p53 || number <= -0x1p53) && !is_limit) [[unlikely]] {
                report_inexact_integer(block);
            }
        }
        return number;
    }
}

template <class Value>
concept optional_like = std::is_same_v<Value, std::optional<typename Value::value_type>>;

template <class Value>
concept list_like = requires(const Value& items) {
    typename Value::value_type;
    items.begin() != items.end();
};

/// What a C++ type says of a `data_type`. The catalogue knows the rest.
struct type_spec {
    value_type kind = value_type::number;
    value_type item_kind = value_type::number;
    const type_tag* host = nullptr;
};

template <class Value>
consteval type_spec spec_for() {
    if constexpr (std::is_same_v<Value, bool>) {
        return {value_type::boolean};
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return {value_type::number};
    } else if constexpr (std::is_same_v<Value, entity>) {
        return {value_type::entity};
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
        return {value_type::string};
    } else if constexpr (std::is_convertible_v<Value, point>) {
        return {value_type::point};
    } else if constexpr (std::is_enum_v<Value>) {
        return {value_type::string, value_type::number, &tag_of<Value>};
    } else if constexpr (optional_like<Value>) {
        constexpr type_spec held = spec_for<typename Value::value_type>();
        static_assert(held.kind == value_type::record || held.kind == value_type::entity,
                      "only a point, an entity or a record can be unset: use value_or on anything else");
        return held;
    } else if constexpr (list_like<Value>) {
        constexpr type_spec item = spec_for<typename Value::value_type>();
        static_assert(item.kind != value_type::list,
                      "a list cannot hold lists: put the inner one in a record");
        return {value_type::list, item.kind, item.host};
    } else {
        static_assert(
            std::is_class_v<Value> && std::is_default_constructible_v<Value>,
            "use bool, a number, a string, a point, an ai::entity, a list of these, or a plain type "
            "that is registered with catalogue::record or catalogue::enumeration");
        return {value_type::record, value_type::number, &tag_of<Value>};
    }
}

template <class Value>
inline constexpr value_type kind_for = spec_for<Value>().kind;

template <class Value>
cell to_cell(block_view& block, const Value& given);

/// Lists are compared by their bits, so they never hold -0.
template <class Item>
cell to_item(block_view& block, const Item& given) {
    return plain_zero(to_cell(block, given), kind_for<Item>);
}

template <class Value>
cell to_cell(block_view& block, const Value& given) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return number_cell(to_number(block, given));
    } else if constexpr (std::is_enum_v<Value>) {
        return pack_enumerator(block, tag_of<Value>, static_cast<std::int64_t>(given));
    } else if constexpr (kind_for<Value> == value_type::string) {
        return intern(block, given);
    } else if constexpr (kind_for<Value> == value_type::point) {
        return point_cell(given);
    } else if constexpr (optional_like<Value>) {
        return given ? to_cell(block, *given) : unset_cell;
    } else if constexpr (kind_for<Value> == value_type::entity) {
        return given.id;
    } else if constexpr (kind_for<Value> == value_type::list) {
        list_builder made(block);
        for (const auto& item : given) {
            made.add(to_item<typename Value::value_type>(block, item));
        }
        return made.finish();
    } else {
        return pack_record(block, tag_of<Value>, &given);
    }
}

template <class Value>
Value from_cell(block_view& block, cell held) {
    if constexpr (std::is_same_v<Value, bool>) {
        return held != 0;
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return narrow<Value>(number_in(held));
    } else if constexpr (std::is_same_v<Value, entity>) {
        return {held};
    } else if constexpr (std::is_enum_v<Value>) {
        return static_cast<Value>(unpack_enumerator(block, tag_of<Value>, held));
    } else if constexpr (kind_for<Value> == value_type::string) {
        return Value(text_of(block, held));
    } else if constexpr (std::is_same_v<Value, point>) {
        return point_in(held);
    } else if constexpr (kind_for<Value> == value_type::point) {
        return point_in(held).value_or(vec2{});
    } else if constexpr (optional_like<Value>) {
        return held == unset_cell ? Value{} : Value{from_cell<typename Value::value_type>(block, held)};
    } else if constexpr (kind_for<Value> == value_type::list) {
        const list_of<typename Value::value_type> items(block, items_of(block, held));
        if constexpr (std::is_same_v<const Value, decltype(items)>) {
            return items;
        } else {
            Value copied;
            for (auto&& item : items) {
                copied.insert(copied.end(), item);
            }
            return copied;
        }
    } else {
        Value object{};
        unpack_record(block, tag_of<Value>, &object, held);
        return object;
    }
}

} // namespace detail

/// A list as a leaf reads it, with no copy. It lasts until the tick ends.
template <class Item>
class list_of {
public:
    using value_type = Item;

    struct iterator {
        detail::block_view* block;
        const detail::cell* at;

        Item operator*() const { return detail::from_cell<Item>(*block, *at); }
        void operator++() { ++at; }
        bool operator==(const iterator&) const = default;
    };

    list_of() = default;
    list_of(detail::block_view& block, detail::cell_range items) : block_(&block), items_(items) {}

    std::size_t size() const { return items_.size; }
    bool empty() const { return items_.size == 0; }
    Item operator[](std::size_t index) const { return *iterator{block_, items_.first + index}; }
    iterator begin() const { return {block_, items_.begin()}; }
    iterator end() const { return {block_, items_.end()}; }

private:
    detail::block_view* block_ = nullptr;
    detail::cell_range items_;
};

} // namespace vigil::ai
