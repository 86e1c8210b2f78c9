#pragma once

// The inexact functions that trees and games need, made only of operations that IEEE 754 defines exactly.
// They give the same bits on every system, which the standard library's do not, and are good to about 14
// digits.
namespace vigil::maths {

double sin(double radians);
double cos(double radians);
double tan(double radians);
double atan2(double y, double x);
double exp(double power);
double exp2(double power);
double log(double number);
double pow(double base, double power);

inline float sin(float radians) {
    return static_cast<float>(sin(double{radians}));
}

inline float cos(float radians) {
    return static_cast<float>(cos(double{radians}));
}

inline float tan(float radians) {
    return static_cast<float>(tan(double{radians}));
}

inline float atan2(float y, float x) {
    return static_cast<float>(atan2(double{y}, double{x}));
}

} // namespace vigil::maths
