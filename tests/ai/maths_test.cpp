#include <vigil/maths.hpp>

#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace maths = vigil::maths;

TEST_CASE("maths: each function agrees with the system's to 13 digits") {
    const auto near = [](double ours, double theirs) {
        return std::abs(ours - theirs) <= 1e-13 * (1 + std::abs(theirs));
    };
    for (int step = -2000; step <= 2000; ++step) {
        const double x = step / 97.0;
        const double y = (step % 61) / 7.0;
        CAPTURE(x);
        REQUIRE(near(maths::sin(x), std::sin(x)));
        REQUIRE(near(maths::cos(x), std::cos(x)));
        REQUIRE(near(maths::atan2(y, x), std::atan2(y, x)));
        REQUIRE(near(maths::exp(x), std::exp(x)));
        REQUIRE(near(maths::exp2(x), std::exp2(x)));
        REQUIRE(near(maths::log(std::exp(x)), x));
        REQUIRE(near(maths::pow(std::abs(x) + 0.01, y), std::pow(std::abs(x) + 0.01, y)));
    }
}

TEST_CASE("maths: round results are exact, and the limits are the standard's") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    CHECK(maths::pow(3, 4) == 81);
    CHECK(maths::pow(-2, 3) == -8);
    CHECK(maths::pow(9, 0.5) == 3);
    CHECK(maths::pow(4, -1) == 0.25);
    CHECK(maths::pow(0, 0.3) == 0);
    CHECK(maths::pow(-1, 5001) == -1);
    CHECK(std::isnan(maths::pow(-1, 0.3)));
    CHECK(maths::exp2(-3) == 0.125);
    CHECK(maths::exp(1e9) == infinity);
    CHECK(maths::exp(-infinity) == 0);
    CHECK(maths::log(1) == 0);
    CHECK(maths::log(0) == -infinity);
    CHECK(maths::cos(std::numbers::pi) == -1);
    CHECK(maths::atan2(0.0, -1.0) == std::numbers::pi);
    CHECK(maths::atan2(0.0, 0.0) == 0);
}

TEST_CASE("maths: the bits are the same on every system") {
    std::uint64_t sum = 0;
    for (int step = 1; step <= 1000; ++step) {
        const double x = step / 37.0;
        for (const double result : {maths::sin(x), maths::cos(x), maths::tan(x), maths::atan2(x, 9 - x),
                                    maths::exp(x), maths::exp2(-x), maths::log(x), maths::pow(x, 1.7)}) {
            sum = sum * 31 + std::bit_cast<std::uint64_t>(result);
        }
    }
    CHECK(sum == 16159943741921372889U);
}
