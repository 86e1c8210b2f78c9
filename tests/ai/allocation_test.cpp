#include "tests/ai/sketch.hpp"

#include <vigil/ai/journal.hpp>
#include <vigil/ai/population.hpp>

#include <doctest/doctest.h>

#include <cstdlib>

namespace {
thread_local std::size_t allocations = 0;
} // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    ++allocations;
    return std::malloc(bytes);
}

void* operator new(std::size_t bytes) {
    if (void* const memory = operator new(bytes, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    operator delete(memory);
}

namespace vigil::ai::testing {
namespace {

TEST_CASE("no tick after the first allocates, whether or not a journal watches") {
    using namespace sketches;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        dice random{scrambled(seed)};
        const std::size_t at_start = allocations;
        const std::array scopes{static_cast<scope>(seed % 3), scope::group};
        population agents(sketch_writer(scopes).compile(random_sketch(random, 80)));
        stage host(150);
        std::vector<agent_id> some;
        some.reserve(host.size());
        for (std::uint32_t id = 0; id < host.size(); ++id) {
            some.push_back(agents.add({id}, id % 7));
        }
        some.resize(100);
        journal kept;
        agents.observe(seed % 2 == 0 ? nullptr : &kept);
        agents.tick(host, 0);
        const std::size_t once_steady = allocations;
        for (int tick = 1; tick < 60; ++tick) {
            for (subject& each : host) {
                each.inputs[random.below(input_count)] = static_cast<float>(random.unit());
            }
            agents.signal(some[tick], "alert");
            if (tick % 3 == 0) {
                agents.tick(host, tick * tick_seconds, some);
                agents.tick(host, tick * tick_seconds, some.back());
            } else {
                agents.tick(host, tick * tick_seconds);
            }
        }
        const std::size_t in_ticks = allocations - once_steady;
        REQUIRE(once_steady > at_start);
        REQUIRE(in_ticks == 0);
    }
}

TEST_CASE("with lists, records and state machines, ticks stop allocating once the stores have grown") {
    using namespace sketches;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        dice random{scrambled(seed)};
        population agents(sketch_writer().compile(recast(random_sketch(random, 60), random)));
        stage host(70);
        for (std::uint32_t id = 0; id < host.size(); ++id) {
            agents.add({id});
        }
        std::size_t once_steady = 0;
        for (int tick = 0; tick < 400; ++tick) {
            once_steady = tick == 300 ? allocations : once_steady;
            for (subject& each : host) {
                each.inputs[random.below(input_count)] = static_cast<float>(random.unit());
            }
            if (tick % 7 == 0) {
                agents.signal_everyone("alert");
            }
            agents.tick(host, tick * tick_seconds);
        }
        const std::size_t in_ticks = allocations - once_steady;
        CHECK(in_ticks == 0);
    }
}

} // namespace
} // namespace vigil::ai::testing
