#include "game/match/session.hpp"
#include "game/tools/debugger.hpp"
#include "game/tools/gui/gui.hpp"
#include "game/view/draw/camera.hpp"
#include "tests/support/data_folder.hpp"
#include "tests/support/scratch_folder.hpp"

#include <SFML/Window/Event.hpp>
#include <doctest/doctest.h>

#include <iostream>
#include <random>
#include <sstream>

using namespace vigil;

namespace {

using keys = sf::Keyboard;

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

    explicit overlay_rig(vec2 window) : camera(window) { overlay.set_visible(true); }

    void frame() {
        session.advance(0.05);
        panels.begin_frame(camera.window_size(), 0.05F);
        overlay.draw_panels();
        panels.end_frame();
    }

    void send(const sf::Event& event) {
        if (!panels.handle(event)) {
            overlay.handle(event);
        }
        frame();
    }

    void press(keys::Key code, bool control = false) {
        for (const auto type : {sf::Event::KeyPressed, sf::Event::KeyReleased}) {
            sf::Event event{.type = type};
            event.key = {.code = code, .control = control};
            send(event);
        }
    }

    void click(vec2 pixel) {
        sf::Event event{.type = sf::Event::MouseMoved};
        event.mouseMove = {static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
        send(event);
        for (const auto type : {sf::Event::MouseButtonPressed, sf::Event::MouseButtonReleased}) {
            event.type = type;
            event.mouseButton = {sf::Mouse::Left, static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
            send(event);
        }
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
    tools::debugger overlay{session, camera};
};

} // namespace

TEST_CASE("looking, selecting and rewinding in the overlay leave the match as one that was never debugged") {
    overlay_rig rig({1280, 720});
    for (int round = 0; round < 12; ++round) {
        for (const keys::Key code : {keys::Tab, keys::F3, keys::PageUp, keys::F6, keys::PageDown, keys::F5,
                                     keys::F4, keys::RBracket}) {
            rig.press(code);
        }
    }
    rig.press(keys::End);
    REQUIRE(rig.session.now() > 60);
    match::match plain(rig.session.latest());
    while (plain.now() < rig.session.now()) {
        plain.step();
    }
    CHECK(plain.hash() == rig.session.current().hash());
}

TEST_CASE("whatever is clicked, in a window of any size, the trees still load and the match replays") {
    constexpr std::array pressed{keys::Tab,    keys::F3,     keys::F5,  keys::F6, keys::F7, keys::F8,
                                 keys::PageUp, keys::Home,   keys::End, keys::T,  keys::N,  keys::B,
                                 keys::Enter,  keys::Escape, keys::Z,   keys::Y};
    for (unsigned seed = 1; seed <= 6; ++seed) {
        CAPTURE(seed);
        const vec2 window = std::array{vec2{1280, 720}, vec2{1920, 1080}, vec2{320, 240}}[seed % 3];
        overlay_rig rig(window);
        std::mt19937 chance(seed);
        const auto between = [&](float low, float high) {
            return low + (high - low) * static_cast<float>(chance() % 1000) / 1000;
        };
        for (int turn = 0; turn < 500; ++turn) {
            if (chance() % 8 == 0) {
                rig.press(pressed[chance() % pressed.size()], chance() % 2 == 0);
            } else if (chance() % 10 == 0) {
                // The Edit tab, which can do the most harm.
                rig.click({rig.overlay.game_area().high.x + window.y * 0.21F, window.y - 18});
            } else {
                rig.click({between(chance() % 4 == 0 ? 0 : rig.overlay.game_area().high.x, window.x),
                           between(0, window.y)});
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
