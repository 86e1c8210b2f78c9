#pragma once

// `std::function`, the smart pointers and two exact sums, for headers that a game includes everywhere. The
// GNU library's public headers for them bring in so much else that they would add half to the time that
// <vigil/ai.hpp> takes.
#include <string>

#ifdef __GLIBCXX__
#include <bits/shared_ptr.h>
#include <bits/std_function.h>
#define VIGIL_CMATH(name) __builtin_##name
#else
#include <cmath>
#include <functional>
#include <memory>
#define VIGIL_CMATH(name) ::name
#endif

namespace vigil {

inline float square_root(float number) {
    return VIGIL_CMATH(sqrtf)(number);
}

inline double nearest_whole(double number) {
    return VIGIL_CMATH(round)(number);
}

} // namespace vigil

#undef VIGIL_CMATH
