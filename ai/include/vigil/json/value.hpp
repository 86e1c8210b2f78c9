#pragma once

#include <vigil/lean_vec2.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::json {

class value;
struct member;

using array = std::vector<value>;
/// Members stay in the order in which they were written.
using object = std::vector<member>;

enum class kind { null, boolean, number, string, array, object };

/// Any JSON value, as in `value(object{{"at", vec2{1, 2}}, {"tags", array{"a", 3}}})`.
///
/// Copies share their contents until one is changed, so a copy of a whole document costs nothing. For the
/// same reason, do not keep a reference from `edit_items`, `edit_members` or `edit` across making a copy.
/// Numbers are doubles: write a 64-bit hash or seed as a string.
class value {
public:
    value() = default;
    template <std::same_as<bool> Boolean>
    value(Boolean truth) : kind_(json::kind::boolean), number_(truth) {}
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    value(Integer number) : value(static_cast<double>(number)) {}
    value(double number) : kind_(json::kind::number), number_(number) {}
    /// Keeps the float's shortest decimal form, so 0.1F is written as 0.1.
    value(float number);
    value(std::string text);
    value(std::string_view text) : value(std::string(text)) {}
    value(const char* text) : value(std::string(text)) {}
    /// `[x, y]`.
    value(vec2 point);
    value(array items);
    value(object members);

    json::kind kind() const { return kind_; }
    bool is_null() const { return kind() == kind::null; }
    bool is_boolean() const { return kind() == kind::boolean; }
    bool is_number() const { return kind() == kind::number; }
    bool is_string() const { return kind() == kind::string; }
    bool is_array() const { return kind() == kind::array; }
    bool is_object() const { return kind() == kind::object; }

    /// A value of another kind gives false, 0 or nothing. Users' files are read with a `reader`.
    bool boolean() const { return is_boolean() && number_ != 0; }
    double number() const { return is_number() ? number_ : 0; }
    const std::string& string() const;
    const array& items() const;
    const object& members() const;

    /// The member of that name in any letter case, an exact match first; null if there is none.
    const value* find(std::string_view key) const;
    const member* find_member(std::string_view key) const;
    /// As `find`, with a null value for a missing member.
    const value& operator[](std::string_view key) const;

    /// These make a value of another kind into an empty array or object first.
    array& edit_items();
    object& edit_members();
    /// The member that `find` gives, added at the end if there is none.
    value& edit(std::string_view key);
    void set(std::string_view key, value replacement);
    void erase(std::string_view key);

    /// The order of members counts.
    friend bool operator==(const value& a, const value& b);

private:
    template <class Contents>
    const Contents& contents(json::kind wanted) const;
    template <class Contents>
    Contents& unshared(json::kind wanted);

    // A variant would be slow to compile in every file of a game.
    json::kind kind_ = json::kind::null;
    double number_ = 0;
    /// A string, an array or an object.
    std::shared_ptr<void> contents_;
};

struct member {
    std::string key;
    json::value value;

    friend bool operator==(const member&, const member&) = default;
};

} // namespace vigil::json
