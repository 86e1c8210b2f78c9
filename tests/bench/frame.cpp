#include "game/view/frame.hpp"
#include "game/level/writing.hpp"
#include "game/match/session.hpp"
#include "game/platform/desktop/sfml.hpp"
#include "game/tools/gui/gui.hpp"
#include "game/tools/overlay/overlay.hpp"
#include "game/view/draw/tile_range.hpp"
#include "tests/bench/benchmark.hpp"

#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/OpenGL.hpp>
#include <fmt/core.h>
#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <chrono>
#include <limits>

namespace vigil::bench {
namespace {

constexpr unsigned frame_width = 1280;
constexpr unsigned frame_height = 720;

/// Takes draw calls and drops them, which leaves our own share of a frame.
class dropping_target final : public sf::RenderTarget {
public:
    sf::Vector2u getSize() const override { return {frame_width, frame_height}; }
    bool setActive(bool /*active*/) override { return false; }
};

struct workload {
    std::string name;
    match::shared_content loaded;
    /// How long before the first frame an alarm brings everyone to the player. With 0 there is none.
    int fight_seconds = 0;
};

struct frame_figures {
    std::string level;
    std::size_t npcs;
    bool overlay;
    double step_ms;
    double own_ms;
    double own_p99_ms;
    double whole_ms;
    std::size_t draw_calls;
    std::size_t triangles;
};

/// The demo in the corner of the largest map, with more guards far away. It should cost what the demo does.
match::shared_content demo_in_large_map(int side, int far_guards) {
    const match::shared_content demo = match::load_content("demo");
    const level::definition& level = demo->level;
    level::tile_map map(side, side, level::tile::wall);
    view::tile_range(level.map, view::bounds_of(level.map)).for_each([&](level::cell at) {
        map.set(at, level.map.at(at));
    });
    json::value written = json::parse_or_throw(demo->written);
    json::value guard = written["npcs"].items().front();
    guard.erase("patrol");
    for (int index = 0; index < far_guards; ++index) {
        const level::cell at{100 + index % 100 * 2, 100 + index / 100 * 2};
        map.set(at, level::tile::floor);
        guard.set("name", fmt::format("far{}", index));
        guard.set("at", centre_of(at));
        written.edit("npcs").edit_items().push_back(guard);
    }
    written.set("map", level::rows_of(map, level.places));
    json::memory_files files(json::disk());
    files.put(demo->source.file, json::to_compact(written));
    json::diagnostics problems;
    auto made = match::load_content(demo->source, files, problems);
    problems.throw_if_errors();
    return made;
}

class frame_timer {
public:
    frame_timer() {
        if (!platform::resize(picture_, {frame_width, frame_height})) {
            throw std::runtime_error("cannot draw with OpenGL");
        }
    }

    frame_figures measure(const workload& work, bool overlay, int frames) {
        const match::shared_content& loaded = work.loaded;
        const int fight_seconds = work.fight_seconds;
        match::session session(loaded, {.watch_files = false});
        view::camera camera;
        view::match_view world_view;
        tools::overlay debugger(session, camera);
        debugger.set_visible(overlay);
        debugger.select(loaded->level.npcs.front().name);
        const vec2 focus = fight_seconds > 0 ? loaded->level.player.at : loaded->level.npcs.front().at;
        if (fight_seconds > 0) {
            session.apply(match::set_invulnerable{});
            session.apply(match::raise_alarm{focus});
        }
        while (session.now() < fight_seconds * world::ticks_per_second) {
            session.step();
        }

        const view::controls keys;
        const auto draw = [&](sf::RenderTarget& target) {
            gui_.begin_frame(camera.window_size(), world::step_seconds);
            debugger.draw_panels();
            const view::scene shown(session.current(), 0.5F);
            camera.follow(focus, view::bounds_of(shown.level.map), debugger.game_area(),
                          std::numeric_limits<float>::infinity());
            draw_frame(target, painter_, world_view, shown, camera,
                       {.area = debugger.game_area(), .bound = &keys, .compact = overlay},
                       [&] { debugger.draw_world(painter_, shown.blend); });
            painter_.shapes.flush(target);
        };
        frame_figures figures{work.name, loaded->level.npcs.size(), overlay};
        std::vector<double> steps;
        std::vector<double> own;
        std::vector<double> whole;
        for (int frame = 0; frame < frames; ++frame) {
            steps.push_back(seconds_of([&] { session.step(); }));
            world_view.observe(session.current());
            const auto before = painter_.drawn();
            int panel_calls = 0;
            own.push_back(seconds_of([&] {
                draw(nowhere_);
                panel_calls = gui_.end_frame();
            }));
            figures.draw_calls =
                painter_.drawn().draw_calls - before.draw_calls + static_cast<std::size_t>(panel_calls);
            figures.triangles = painter_.drawn().triangles - before.triangles;
            if (frame % 10 == 9) {
                const auto start = std::chrono::steady_clock::now();
                draw(picture_);
                gui_.render(picture_);
                glFinish();
                whole.push_back(
                    std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
            }
        }
        figures.step_ms = median(steps) * 1e3;
        figures.own_ms = median(own) * 1e3;
        figures.own_p99_ms = percentile(own, 0.99) * 1e3;
        figures.whole_ms = median(whole) * 1e3;
        return figures;
    }

private:
    sf::RenderTexture picture_;
    dropping_target nowhere_;
    view::painter painter_;
    tools::gui gui_;
};

void print_frames(const std::vector<frame_figures>& runs, bool as_json) {
    if (!as_json) {
        fmt::print("1280 x 720. Step is the simulation and own is our drawing, on one thread.\nWhole is "
                   "drawing with the OpenGL driver's work, by the wall clock.\n");
        fmt::print("{:<22}{:>7}{:>9}{:>9}{:>9}{:>9}{:>10}{:>12}{:>11}\n", "level", "NPCs", "overlay",
                   "step ms", "own ms", "own p99", "whole ms", "draw calls", "triangles");
    }
    std::string objects;
    for (const frame_figures& run : runs) {
        if (!as_json) {
            fmt::print("{:<22}{:>7}{:>9}{:>9.3f}{:>9.3f}{:>9.3f}{:>10.1f}{:>12}{:>11}\n", run.level, run.npcs,
                       run.overlay ? "on" : "off", run.step_ms, run.own_ms, run.own_p99_ms, run.whole_ms,
                       run.draw_calls, run.triangles);
        }
        objects += fmt::format(
            R"({}{{"level": "{}", "npcs": {}, "overlay": {}, "step_ms": {:.4f}, "own_ms": {:.4f}, )"
            R"("own_p99_ms": {:.4f}, "whole_ms": {:.2f}, "draw_calls": {}, "triangles": {}}})",
            objects.empty() ? "" : ", ", run.level, run.npcs, run.overlay, run.step_ms, run.own_ms,
            run.own_p99_ms, run.whole_ms, run.draw_calls, run.triangles);
    }
    if (as_json) {
        fmt::print("{{\"frames\": [{}]}}\n", objects);
    }
}

void run_frames(const options& chosen) {
    const platform::desktop screen("try `xvfb-run -a vigil-bench frame`");
    const int side = chosen.quick ? 320 : level::max_map_side;
    const int fight_seconds = chosen.quick ? 1 : 12;
    const match::shared_content demo = match::load_content("demo");
    const match::shared_content crowd = match::load_content("crowd");
    const workload workloads[]{
        {"demo", demo},
        {"demo, fight", demo, fight_seconds},
        {"crowd", crowd},
        {"crowd, fight", crowd, fight_seconds},
        {fmt::format("demo in {0} x {0}", side), demo_in_large_map(side, chosen.quick ? 200 : 10'000)}};
    frame_timer timer;
    std::vector<frame_figures> runs;
    for (const bool overlay : {false, true}) {
        for (const workload& work : workloads) {
            runs.push_back(timer.measure(work, overlay, chosen.quick ? 10 : 200));
            if (!overlay && runs.back().draw_calls != runs.front().draw_calls) {
                throw std::runtime_error("the number of draw calls depends on the level");
            }
        }
    }
    print_frames(runs, chosen.json);
}

const bool frame_registered =
    register_benchmark({"frame", "Drawing, with the overlay off and on", run_frames});

} // namespace
} // namespace vigil::bench
