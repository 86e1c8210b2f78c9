#include "game/testing/sweep/statistics.hpp"
#include "game/testing/sweep/variation.hpp"

#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace vigil;
using doctest::Approx;

TEST_CASE("confidence intervals are those of the tables") {
    const auto wins = testing::share_of(131, 200);
    CHECK(wins.low == Approx(0.5868).epsilon(1e-4));
    CHECK(wins.high == Approx(0.7174).epsilon(1e-4));
    CHECK(testing::share_of(0, 10).high == Approx(0.2775).epsilon(1e-4));

    const auto mean = testing::mean_of(std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
    CHECK(mean.mean == 5.5);
    CHECK(mean.high - mean.mean == Approx(2.2622 * 0.95743).epsilon(1e-3));
}

TEST_CASE("a difference is judged seed by seed") {
    const std::vector<double> spread{10, 50, 20, 90, 30};
    CHECK_FALSE(testing::compare_means(spread, std::vector<double>{11, 52, 21, 92, 31}).is_within_noise);
    CHECK(testing::compare_means(spread, std::vector<double>{15, 42, 28, 85, 33}).is_within_noise);
    CHECK(testing::compare_means(spread, spread).is_within_noise);

    // A fair coin gives five heads or five tails one time in 16, and six one time in 32.
    const std::vector<double> none(40);
    std::vector<double> some(40);
    std::fill_n(some.begin(), 5, 1);
    CHECK(testing::compare_shares(none, some).is_within_noise);
    some[5] = 1;
    CHECK_FALSE(testing::compare_shares(none, some).is_within_noise);
}

TEST_CASE("a variation takes lists and ranges") {
    const auto values = [](const char* written) {
        return json::to_compact(testing::read_variation(written).values);
    };
    CHECK(values("a.b=6, 8,10") == "[6,8,10]");
    CHECK(values("a.b=1..3,9") == "[1,2,3,9]");
    CHECK(values("a.b=0.1..0.4:0.1") == "[0.1,0.2,0.3,0.4]");
    CHECK(values("a.b=10..6:2") == "[10,8,6]");
    CHECK(values("a.b=true,[1,2],../x.json,\"a,b\"") == R"([true,[1,2],"../x.json","a,b"])");
    for (const char* wrong : {"a.b", "a.b=", "a=1", "a.b=1,,2", "a.b=1..2:0", "a.b=0..1e9", "a.b=0.1..0.5"}) {
        CHECK_THROWS(values(wrong));
    }
}
