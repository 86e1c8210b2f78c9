#include <vigil/ai/imgui.hpp>

#include <vigil/ai/population_target.hpp>
#include <vigil/ui/debug_panels.hpp>

#include <algorithm>

namespace vigil::ai {

struct debugger::parts {
    parts(host_ref host, namer names) : target(host, std::move(names)) {}

    population_target target;
    ui::context context;
    ui::tree_editor editor{target};
    ui::debug_panels panels{target, &editor};
};

debugger::debugger(population& agents, host_ref host, namer names)
    : parts_(std::make_unique<parts>(host, std::move(names))) {
    add(agents);
}

debugger::debugger(community& agents, host_ref host, namer names)
    : parts_(std::make_unique<parts>(host, std::move(names))) {
    parts_->target.add(agents);
}

debugger::~debugger() = default;

void debugger::add(population& agents) {
    parts_->target.add(agents);
}

void debugger::forward_to(observer* other) {
    parts_->target.forward_to(other);
}

void debugger::select(entity self) {
    parts_->panels.focus().select(self);
}

bool debugger::may_tick() {
    return parts_->target.may_tick();
}

void debugger::draw(bool* open) {
    parts_->target.update();
    if (parts_->panels.focus().update() && open != nullptr) {
        *open = true;
    }
    const ui::scope themed(parts_->context);
    if (open == nullptr || *open) {
        const vec2 display = ui::from_imgui(ImGui::GetIO().DisplaySize);
        ImGui::SetNextWindowSize(
            {std::min(ui::px(900), display.x * 0.9F), std::min(ui::px(640), display.y * 0.9F)},
            ImGuiCond_FirstUseEver);
        if (ImGui::Begin("Behaviour trees", open,
                         ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
            parts_->panels.draw();
        }
        ImGui::End();
    }
    parts_->editor.draw_dialogs();
}

} // namespace vigil::ai
