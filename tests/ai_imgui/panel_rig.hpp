#pragma once

#include "tests/support/scratch_folder.hpp"

#include <vigil/ai.hpp>
#include <vigil/ai/load.hpp>
#include <vigil/ai/population_target.hpp>
#include <vigil/json/write.hpp>
#include <vigil/ui/debug_panels.hpp>

#include <doctest/doctest.h>

#include <iostream>
#include <sstream>

namespace vigil::tests {

struct farm {
    double hunger = 3;
    int holes = 0;
};

inline ai::catalogue<farm> farm_nodes() {
    ai::catalogue<farm> known;
    known.action("dig", "Makes a hole in the ground.",
                 [](ai::context<farm>& agent) { ++agent.host().holes; });
    known.fact("hunger", "How hungry it is.", [](const farm& world, ai::entity) { return world.hunger; });
    return known;
}

/// Dear ImGui as a stranger's game has it, with its own font, and with no display.
struct plain_imgui {
    plain_imgui() {
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1280, 720};
        io.DeltaTime = 0.1F;
        unsigned char* pixels = nullptr;
        io.Fonts->GetTexDataAsAlpha8(&pixels, nullptr, nullptr);
        ui::input::set_key(ui::hotkey::a, false);
    }
    plain_imgui(const plain_imgui&) = delete;
    plain_imgui& operator=(const plain_imgui&) = delete;
    ~plain_imgui() {
        ImGui::DestroyContext(context);
        std::cerr.rdbuf(usual_errors);
    }

    ImGuiContext* context = ImGui::CreateContext();
    /// The editor says there where it has kept unsaved edits.
    std::ostringstream errors;
    std::streambuf* usual_errors = std::cerr.rdbuf(errors.rdbuf());
};

/// The panels over two agents of a game that is not ours. Widgets go by the start of their names.
struct panel_rig {
    explicit panel_rig(std::string_view tree_text)
        : file(folder.write("tree.json", tree_text)), crew(ai::load_tree(file, farm_nodes())) {
        crew.add({1});
        crew.add({2});
        target.add(crew);
        frames(3);
    }

    /// A tenth of a second each.
    void frames(int count = 1) {
        for (; count > 0; --count) {
            if (target.may_tick()) {
                crew.tick(world, ++ticks * 0.1);
            }
            target.update();
            ImGui::NewFrame();
            {
                const ui::scope themed(widgets);
                ui::begin_panel("all", {{}, ui::from_imgui(ImGui::GetIO().DisplaySize)},
                                ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
                panels.draw();
                ImGui::End();
                editor.draw_dialogs();
            }
            ImGui::Render();
        }
    }

    /// An exact name comes first, and of equals the last drawn.
    std::optional<ui::box> find(std::string_view name) const {
        std::optional<ui::box> found;
        bool is_exact = false;
        for (const ui::named_widget& each : widgets.widgets) {
            if (each.name == name || (!is_exact && each.name.starts_with(name))) {
                found = each.place;
                is_exact = each.name == name;
            }
        }
        return found;
    }

    ui::box place_of(std::string_view name) const {
        std::string all;
        for (const ui::named_widget& each : widgets.widgets) {
            all += each.name + " | ";
        }
        REQUIRE_MESSAGE(find(name), ("no " + std::string(name) + " among " + all));
        return *find(name);
    }

    void point_at(vec2 pixel) {
        ui::input::set_pointer(pixel.x, pixel.y);
        frames();
    }

    void hold(bool down, int button = ImGuiMouseButton_Left) {
        ui::input::set_button(button, down);
        frames(down ? 1 : 5);
    }

    void click(std::string_view name, int button = ImGuiMouseButton_Left) {
        point_at(place_of(name).centre());
        hold(true, button);
        hold(false, button);
    }

    /// `share` is how far down the target it is dropped.
    void drag(std::string_view name, std::string_view onto, float share) {
        point_at(place_of(name).centre());
        hold(true);
        point_at(place_of(name).centre() + vec2{12, 0});
        const ui::box place = place_of(onto);
        point_at({place.centre().x, place.low.y + place.size().y * share});
        hold(false);
    }

    void press(ui::hotkey which, bool control = false) {
        for (const bool down : {true, false}) {
            ui::input::set_modifiers(control && down, false);
            ui::input::set_key(which, down);
            frames(down ? 1 : 4);
        }
    }

    void type(const std::string& text) {
        ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
        frames(2);
    }

    void enter(const std::string& text) {
        type(text);
        press(ui::hotkey::enter);
    }

    void fill(const std::string& field, const std::string& text) {
        click("field " + field);
        enter(text);
    }

    /// From the palette, with the keyboard.
    void add(const std::string& search) {
        press(ui::hotkey::enter);
        enter(search);
    }

    std::string edited(std::string_view field = "root") {
        return json::to_compact(editor.documents().root(editor.file())[field]);
    }

    plain_imgui imgui;
    scratch_folder folder;
    std::filesystem::path file;
    farm world;
    int ticks = 0;
    ai::population crew;
    ai::population_target target{world, [](ai::entity self) { return self.id == 1 ? "ann" : "bo"; }};
    ui::context widgets{.lists_widgets = true};
    ui::tree_editor editor{target};
    ui::debug_panels panels{target, &editor};
};

} // namespace vigil::tests
