#pragma once

#include <vigil/lean_std.hpp>

namespace vigil {

/// A point or a direction in the plane.
struct vec2 {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(vec2, vec2) = default;
    friend constexpr vec2 operator+(vec2 a, vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr vec2 operator-(vec2 a, vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr vec2 operator-(vec2 a) { return {-a.x, -a.y}; }
    friend constexpr vec2 operator*(vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
    friend constexpr vec2 operator*(float scale, vec2 a) { return a * scale; }
    friend constexpr vec2 operator/(vec2 a, float scale) { return {a.x / scale, a.y / scale}; }
    constexpr vec2& operator+=(vec2 other) { return *this = *this + other; }
    constexpr vec2& operator-=(vec2 other) { return *this = *this - other; }
    constexpr vec2& operator*=(float scale) { return *this = *this * scale; }
};

constexpr float dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` points to the side that `perpendicular(a)` does.
constexpr float cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// A quarter turn from the x axis towards the y axis.
constexpr vec2 perpendicular(vec2 a) {
    return {-a.y, a.x};
}

constexpr vec2 lerp(vec2 from, vec2 to, float share) {
    return from + (to - from) * share;
}

constexpr float length_squared(vec2 a) {
    return dot(a, a);
}

constexpr float distance_squared(vec2 a, vec2 b) {
    return length_squared(a - b);
}

inline float length(vec2 a) {
    return square_root(length_squared(a));
}

inline float distance(vec2 a, vec2 b) {
    return length(a - b);
}

/// The zero vector stays zero.
inline vec2 normalized(vec2 a) {
    const float size = length(a);
    return size > 0 ? a / size : vec2{};
}

} // namespace vigil
