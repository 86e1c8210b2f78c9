#pragma once

#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::json {

/// Names to choose among. Any container of strings converts, and must outlive this.
struct name_list : std::vector<std::string_view> {
    using vector::vector;
    template <class Names>
        requires requires(const Names& names) { std::string_view(*std::begin(names)); }
    name_list(const Names& names) : vector(std::begin(names), std::end(names)) {}
};

/// Equal but for the case of ASCII letters, in every locale.
bool same_name(std::string_view a, std::string_view b);
std::string lower_case(std::string_view name);

/// The name that was probably meant, if any is near.
std::optional<std::string_view> nearest_name(std::string_view wrong, const name_list& names);

/// A diagnostic's fix for an unknown name: `did you mean "patrol"?`, or else the names to choose from.
std::string suggest(std::string_view wrong, const name_list& names);

/// A user's text for a message: in double quotes, with control characters escaped, and cut short if long.
std::string quote(std::string_view text);

} // namespace vigil::json
