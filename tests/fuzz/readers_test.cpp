#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/readers.hpp"

#include <doctest/doctest.h>

using namespace vigil::tests;

TEST_CASE("each reader takes its samples, and either runs or refuses what is made of them") {
    for (const fuzz::reader& each : fuzz::readers()) {
        const auto samples = each.samples();
        const fuzz::mutator changes(samples);
        std::mt19937 random(1);
        int accepted = 0;
        int refused = 0;
        for (std::size_t round = 0; round < 200; ++round) {
            std::string bytes = samples[random() % samples.size()];
            if (round >= 5) {
                const auto changed = changes.change(bytes, random);
                bytes = changed ? *changed : bytes.erase(random() % bytes.size(), 1);
            }
            INFO(std::string(each.name), ": ", bytes);
            CHECK_NOTHROW(++(each.accepts(bytes) ? accepted : refused));
        }
        INFO(std::string(each.name));
        CHECK(accepted > 0);
        CHECK(refused > 0);
    }
}
