#include "game/level/angles.hpp"

#include <doctest/doctest.h>

using namespace vigil;

TEST_CASE("90 degrees points down the map") {
    CHECK(direction_of(to_radians(90)).y == doctest::Approx(1));
    CHECK(to_degrees(angle_of({0, 1})) == doctest::Approx(90));
}

TEST_CASE("a turn takes the shorter way round") {
    CHECK(to_degrees(turn_between(to_radians(350), to_radians(10))) == doctest::Approx(20));
    CHECK(to_degrees(turn_between(to_radians(10), to_radians(350))) == doctest::Approx(-20));
}
