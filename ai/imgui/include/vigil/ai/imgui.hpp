#pragma once

#include <vigil/ai/population.hpp>

#include <memory>

namespace vigil::ai {

/// The tree view, Why, blackboard, breakpoints, lanes and tree editor, in a window of the game's own Dear
/// ImGui. Link vigil::ai_imgui.
///
///     ai::debugger debugger(crew, world);
///     ...
///     if (debugger.may_tick()) {
///         crew.tick(world, now);
///     }
///     debugger.draw();    // between ImGui::NewFrame and ImGui::Render
class debugger {
public:
    /// It becomes the population's observer. The population and the host must outlive it, and stay where they
    /// are.
    debugger(population& agents, host_ref host, namer names = {});
    /// For all its populations, present and future.
    debugger(community& agents, host_ref host, namer names = {});
    debugger(const debugger&) = delete;
    debugger& operator=(const debugger&) = delete;
    /// Edits that are not saved are kept in a copy beside their file.
    ~debugger();

    /// Another population with the same host.
    void add(population& agents);
    /// Passes the events on to the observer that the populations would have had, such as a recorder.
    void forward_to(observer* other);
    /// As when the user clicks on it in the game.
    void select(entity self);

    /// Ask before each tick. False while it is paused by the user or at a breakpoint.
    bool may_tick();

    /// Call between ticks. With `open`, the window has a close button that clears it, and a breakpoint sets
    /// it.
    void draw(bool* open = nullptr);

private:
    struct parts;
    std::unique_ptr<parts> parts_;
};

} // namespace vigil::ai
