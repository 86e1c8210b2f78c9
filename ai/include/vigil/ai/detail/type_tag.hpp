#pragma once

#include <string_view>

namespace vigil::ai::detail {

/// Tells the host's C++ types apart with no RTTI. A shared library has its own copy of a tag, so two that
/// are at different addresses are compared by their spelling.
struct type_tag {
    std::string_view spelling;

    /// The type's name, for messages.
    std::string_view name() const;
    friend bool operator==(const type_tag& a, const type_tag& b) {
        return &a == &b || a.spelling == b.spelling;
    }
};

template <class Type>
constexpr const char* spelling_of() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

template <class Type>
inline constexpr type_tag tag_of{spelling_of<Type>()};

} // namespace vigil::ai::detail
