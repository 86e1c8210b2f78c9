#include "game/import/moving_ai.hpp"
#include "game/nav/path_search.hpp"
#include "tests/bench/benchmark.hpp"
#include "tests/support/map_from_rows.hpp"
#include "tests/support/moving_ai.hpp"
#include "tests/support/random_map.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <vigil/json/files.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

namespace vigil::bench {
namespace {

using tests::path_query;

/// The baseline: a binary heap, the octile estimate, and ties broken towards the goal.
class plain_astar {
public:
    explicit plain_astar(const nav::terrain& land) : land_(land), records_(land.cell_count()) {}

    /// With no goal it is Dijkstra's search of all that can be reached.
    double length(nav::tile from, std::optional<nav::tile> to) {
        ++search_;
        open_.clear();
        offer(from, 0, to);
        while (!open_.empty()) {
            std::pop_heap(open_.begin(), open_.end(), std::greater{});
            const candidate current = open_.back();
            open_.pop_back();
            const nav::cell here = land_.cell_of(current.at);
            const nav::exact_length length = ~static_cast<nav::exact_length>(current.rank);
            if (current.at == to) {
                return static_cast<double>(length) / nav::straight_length;
            }
            for (unsigned moves = length == records_[here].length ? land_.moves_from(here) : 0; moves != 0;
                 moves &= moves - 1) {
                const int step = std::countr_zero(moves);
                offer(current.at + nav::steps[step], length + nav::length_of_step(step), to);
            }
        }
        return -1;
    }

private:
    struct record {
        std::uint32_t search = 0;
        nav::exact_length length = 0;
    };
    struct candidate {
        std::uint64_t rank;
        nav::tile at;
        bool operator>(const candidate& other) const { return rank > other.rank; }
    };

    void offer(nav::tile at, nav::exact_length length, const std::optional<nav::tile>& to) {
        record& known = records_[land_.cell_of(at)];
        if (known.search != search_ || length < known.length) {
            known = {search_, length};
            open_.push_back(
                {std::uint64_t{length + (to ? nav::octile_length(at, *to) : 0)} << 32 | ~length, at});
            std::push_heap(open_.begin(), open_.end(), std::greater{});
        }
    }

    const nav::terrain& land_;
    std::vector<record> records_;
    std::vector<candidate> open_;
    std::uint32_t search_ = 0;
};

struct path_workload {
    level::tile_map map;
    std::vector<path_query> queries;
};

path_workload generated_workload() {
    const tests::random_map made = tests::make_random_map({.width = 200, .height = 200, .guards = 200});
    path_workload work{tests::map_from_rows({made.rows.begin(), made.rows.end()})};
    const nav::terrain land(work.map);
    plain_astar reference(land);
    for (const tests::random_patrol& patrol : made.patrols) {
        const nav::tile from = nav::tile_of(patrol.start);
        const nav::tile to = nav::tile_of(patrol.waypoints.front());
        work.queries.push_back({from, to, reference.length(from, to)});
    }
    return work;
}

void require_optimal(const char* search, const path_query& query, double length) {
    if (std::abs(length - query.optimum) > 1e-5 * query.optimum + query.rounding) {
        throw std::runtime_error(fmt::format("{} gives {} from [{}, {}] to [{}, {}], but the optimum is {}",
                                             search, length, query.from.x, query.from.y, query.to.x,
                                             query.to.y, query.optimum));
    }
}

void run_paths(const options& chosen) {
    if (!chosen.files.empty() && chosen.files.size() != 2) {
        throw std::runtime_error("paths takes a map and its scenario file, or nothing");
    }
    const path_workload work =
        chosen.files.empty()
            ? generated_workload()
            : path_workload{importer::parse_moving_ai(json::disk().read(chosen.files[0]), chosen.files[0]),
                            tests::read_path_queries(chosen.files[1])};
    const auto count = static_cast<double>(work.queries.size());
    // The baseline is so slow that each round times its own share of the queries.
    const std::size_t rounds = chosen.quick ? 1 : 5;
    const std::size_t baseline_stride = chosen.quick ? 1 + work.queries.size() / 50 : rounds;
    std::vector<double> lengths;
    std::vector<double> prepare_times;
    std::vector<double> search_times;
    std::vector<double> dijkstra_times;
    double baseline_time = 0;
    double baseline_count = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        std::optional<nav::grid> map;
        prepare_times.push_back(seconds_of([&] { map.emplace(nav::terrain(work.map)).subgoals(); }));

        nav::path_search search;
        std::vector<nav::tile> corners;
        lengths.clear();
        search_times.push_back(seconds_of([&] {
            for (const path_query& query : work.queries) {
                lengths.push_back(search.find(*map, query.from, query.to, corners).value_or(-1));
            }
        }));
        for (std::size_t index = 0; index < lengths.size(); ++index) {
            require_optimal("Vigil", work.queries[index], lengths[index]);
        }

        plain_astar baseline(map->land());
        dijkstra_times.push_back(
            seconds_of([&] { baseline.length(work.queries.back().from, std::nullopt); }));
        baseline_time += seconds_of([&] {
            for (std::size_t index = round; index < work.queries.size();
                 index += baseline_stride, ++baseline_count) {
                const path_query& query = work.queries[index];
                require_optimal("plain A*", query, baseline.length(query.from, query.to));
            }
        });
    }

    const double vigil_us = median(search_times) / count * 1e6;
    const double astar_us = baseline_time / baseline_count * 1e6;
    const double prepare_ms = median(prepare_times) * 1e3;
    const double dijkstra_ms = median(dijkstra_times) * 1e3;
    if (chosen.json) {
        fmt::print(
            "{{\"lengths\": [{:.8f}], \"vigil_us\": {:.3f}, \"astar_us\": {:.3f}, \"prepare_ms\": {:.3f}, "
            "\"dijkstra_ms\": {:.3f}}}\n",
            fmt::join(lengths, ", "), vigil_us, astar_us, prepare_ms, dijkstra_ms);
        return;
    }
    fmt::print("{} queries, every length optimal\n", work.queries.size());
    fmt::print("Vigil        {:10.2f} us per query\n", vigil_us);
    fmt::print("plain A*     {:10.2f} us per query, {:.1f} times as long\n", astar_us, astar_us / vigil_us);
    fmt::print("preparation  {:10.2f} ms, or {:.1f} whole-map Dijkstra searches\n", prepare_ms,
               prepare_ms / dijkstra_ms);
}

const bool paths_registered =
    register_benchmark({"paths", "The guards' path search against plain A*", run_paths,
                        "A Moving AI map and its scenario file; without them, a generated map"});

} // namespace
} // namespace vigil::bench
