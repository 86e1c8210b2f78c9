#pragma once

#include <string_view>
#include <tuple>

/// Lets `state_visit.hpp` into a class's private members. It goes after them, and does not compile unless it
/// names every one.
#define VIGIL_STATE_FIELDS(...)                                                                              \
public:                                                                                                      \
    static constexpr std::string_view field_names = #__VA_ARGS__;                                            \
    auto fields() const {                                                                                    \
        const auto& [__VA_ARGS__] = *this;                                                                   \
        return std::tie(__VA_ARGS__);                                                                        \
    }
