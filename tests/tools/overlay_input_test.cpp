#include "game/match/history/comparison.hpp"
#include "game/match/session.hpp"
#include "game/tools/gui/gui.hpp"
#include "game/tools/overlay/overlay.hpp"
#include "game/view/draw/camera.hpp"
#include "tests/support/data_folder.hpp"
#include "tests/support/scratch_folder.hpp"

#include <vigil/ui/imgui_versions.hpp>
#include <vigil/ui/widgets.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <iostream>
#include <random>
#include <sstream>

using namespace vigil;

namespace {

using keys = platform::key;

/// The overlay with no window, on a level whose types and trees are copies that it may save over.
struct overlay_rig {
    static match::shared_content load(const tests::scratch_folder& folder) {
        std::filesystem::copy(level::shipped_folder("assets"), folder.path() / "assets",
                              std::filesystem::copy_options::recursive);
        json::diagnostics problems;
        const auto file = folder.write("room.json", R"({
          "map": ["##########", "#........#", "#...##...#", "#........#", "##########"],
          "player": {"at": [4, 3], "stats": {"health": 100000}},
          "npcs": [{"name": "100%s ##北", "at": [1, 3]}, {"at": [8, 1], "type": "rifleman"}, {"at": [8, 3], "type": "sentry", "facing": 180}]})");
        return match::load_content({.file = file, .assets = folder.path() / "assets"}, json::disk(),
                                   problems);
    }

    explicit overlay_rig(vec2 window) : camera(window) {
        overlay.set_visible(true);
        panels.context().lists_widgets = true;
    }

    void frame() {
        session.advance(0.05);
        panels.begin_frame(camera.window_size(), 0.05F);
        overlay.draw_panels();
        panels.end_frame();
    }

    void send(const platform::event& event) {
        if (!panels.handle(event)) {
            overlay.handle(event);
        }
        frame();
    }

    void press(keys code, bool control = false) {
        for (const auto kind : {platform::event_kind::key_pressed, platform::event_kind::key_released}) {
            send({.kind = kind, .code = code, .control = control});
        }
    }

    void click(vec2 pixel) {
        using enum platform::event_kind;
        for (const auto kind : {mouse_moved, mouse_pressed, mouse_released}) {
            send({.kind = kind, .code = keys::mouse_left, .pixel = pixel});
        }
    }

    /// False if it is not in sight.
    bool click(std::string_view name) {
        const std::vector<ui::named_widget>& all = panels.context().widgets;
        const auto found = std::find_if(all.begin(), all.end(),
                                        [&](const auto& each) { return each.name.starts_with(name); });
        if (found == all.end()) {
            return false;
        }
        click(found->place.centre());
        frame();
        return true;
    }

    /// The overlay says on standard error where it has kept unsaved edits.
    struct hushed_errors {
        std::ostringstream said;
        std::streambuf* usual = std::cerr.rdbuf(said.rdbuf());
        ~hushed_errors() { std::cerr.rdbuf(usual); }
    };

    hushed_errors hushed;
    tests::data_folder user_data;
    tests::scratch_folder folder;
    match::session session{load(folder)};
    view::camera camera;
    tools::gui panels;
    tools::overlay overlay{session, camera};
};

} // namespace

TEST_CASE("looking, selecting and rewinding in the overlay leave the match as one that was never debugged") {
    overlay_rig rig({1280, 720});
    for (int round = 0; round < 12; ++round) {
        for (const keys code : {keys::tab, keys::f3, keys::page_up, keys::f6, keys::page_down, keys::f5,
                                keys::f4, keys::right_bracket}) {
            rig.press(code);
        }
    }
    rig.press(keys::end);
    REQUIRE(rig.session.now() > 60);
    match::match plain(rig.session.latest());
    while (plain.now() < rig.session.now()) {
        plain.step();
    }
    CHECK(plain.hash() == rig.session.current().hash());
}

TEST_CASE("whatever is clicked, in a window of any size, the trees still load and the match replays") {
    constexpr std::array pressed{keys::tab,     keys::f3,     keys::f5,  keys::f6, keys::f7, keys::f8,
                                 keys::page_up, keys::home,   keys::end, keys::t,  keys::n,  keys::b,
                                 keys::enter,   keys::escape, keys::z,   keys::y};
    for (unsigned seed = 1; seed <= 3; ++seed) {
        CAPTURE(seed);
        const vec2 window = std::array{vec2{1280, 720}, vec2{1920, 1080}, vec2{320, 240}}[seed % 3];
        overlay_rig rig(window);
        std::mt19937 chance(seed);
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(chance() % 1000) / 1000;
        };
        for (int turn = 0; turn < 300; ++turn) {
            if (chance() % 8 == 0) {
                rig.press(pressed[chance() % pressed.size()], chance() % 2 == 0);
            } else if (chance() % 10 == 0) {
                // The editor, which can do the most harm.
                rig.click("Edit");
            } else {
                const float left = chance() % 4 == 0 ? 0 : rig.overlay.game_area().high.x;
                const vec2 pixel{between(left, window.x), between(0, window.y)};
                // Saving an unfinished tree is the one way to break the files, and the user is asked first.
                const std::vector<ui::named_widget>& all = rig.panels.context().widgets;
                if (std::none_of(all.begin(), all.end(), [&](const ui::named_widget& each) {
                        return each.name.starts_with("Save") && each.place.grown(2).contains(pixel);
                    })) {
                    rig.click(pixel);
                }
            }
        }
        CHECK_FALSE(rig.session.problems().has_errors());
        rig.session.seek(rig.session.last_tick());
        const std::uint64_t hash = rig.session.current().hash();
        rig.session.seek(0);
        rig.session.seek(rig.session.last_tick());
        CHECK(rig.session.current().hash() == hash);
    }
}

TEST_CASE("after a change in the past, one click goes to the first decision that differs") {
    overlay_rig rig({1280, 720});
    while (rig.session.now() < 120) {
        rig.session.step();
    }
    rig.session.set_paused(true);
    rig.session.seek(30);
    REQUIRE(rig.session.apply(match::force_result{world::actor_at(2), 0, match::forced::failure}));
    for (int frame = 0; frame < 20; ++frame) {
        rig.frame();
    }
    REQUIRE(rig.click("First difference, at 0:00.5"));
    CHECK(rig.session.now() == rig.session.compared()->first_difference()->when);
    CHECK(rig.click("difference rifleman"));
    CHECK(rig.click("flag"));
    REQUIRE(rig.click("Stop comparing"));
    CHECK(rig.session.compared() == nullptr);
}

TEST_CASE("a word typed within one slow frame is all in its field once no input is waiting") {
    using enum platform::event_kind;
    tools::gui panels;
    std::string word;
    const auto frame = [&] {
        panels.begin_frame({960, 540}, 0.05F);
        ImGui::Begin("panel");
        if (ImGui::IsWindowAppearing()) {
            ui::give_keyboard_to_next_field();
        }
        ui::search_field("word", word, "");
        ImGui::End();
        panels.end_frame();
    };
    for (int settling = 0; settling < 4; ++settling) {
        frame();
    }
    REQUIRE(panels.wants_keyboard());

    // These letters are shortcuts too, so ImGui hears of their keys as well as their text.
    for (const auto& [code, letter] : {std::pair{keys::s, U's'}, {keys::a, U'a'}, {keys::x, U'x'}}) {
        panels.handle({.kind = key_pressed, .code = code});
        panels.handle({.kind = text_entered, .character = letter});
        panels.handle({.kind = key_released, .code = code});
    }
    while (panels.has_input_waiting()) {
        frame();
    }
    CHECK(word == "sax");
}
