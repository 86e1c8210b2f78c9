#pragma once

#include <vigil/maths.hpp>
#include <vigil/vec2.hpp>

#include <cmath>
#include <numbers>

// Files and logs give angles in degrees; the code works in radians. 0 is right and angles grow downwards.
namespace vigil {

inline constexpr float pi = std::numbers::pi_v<float>;

constexpr float to_radians(float degrees) {
    return degrees * (pi / 180);
}

constexpr float to_degrees(float radians) {
    return radians * (180 / pi);
}

inline vec2 direction_of(float radians) {
    return {maths::cos(radians), maths::sin(radians)};
}

inline float angle_of(vec2 direction) {
    return maths::atan2(direction.y, direction.x);
}

/// The shorter turn from one heading to another, from -pi to pi.
inline float turn_between(float from, float to) {
    return std::remainder(to - from, 2 * pi);
}

/// Turns a vector through the angle of the unit vector `turn`.
constexpr vec2 turned_by(vec2 direction, vec2 turn) {
    return direction * turn.x + perpendicular(direction) * turn.y;
}

} // namespace vigil
