#pragma once

#include <vigil/vec2.hpp>

#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

namespace vigil::world {

/// Hashes values field by field, so that padding and addresses play no part. Recordings store its results:
/// the arithmetic must not change.
class hasher {
public:
    template <class... Values>
    hasher& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    std::uint64_t value() const { return value_; }

private:
    template <class Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void add_one(Whole whole) {
        value_ = (value_ ^ static_cast<std::uint64_t>(whole)) * 0x9e37'79b9'7f4a'7c15U;
        value_ ^= value_ >> 29U;
    }

    // Adding zero makes -0 and 0 the same.
    void add_one(float number) { add_one(std::bit_cast<std::uint32_t>(number + 0.0F)); }
    void add_one(double number) { add_one(std::bit_cast<std::uint64_t>(number + 0.0)); }
    void add_one(vec2 point) { add(point.x, point.y); }

    void add_one(std::string_view text) {
        add_one(text.size());
        for (const char letter : text) {
            add_one(static_cast<unsigned char>(letter));
        }
    }

    template <class Item>
    void add_one(const std::vector<Item>& items) {
        add_one(items.size());
        for (const Item& item : items) {
            add_one(item);
        }
    }

    std::uint64_t value_ = 0x243f'6a88'85a3'08d3U;
};

} // namespace vigil::world
