// A game on GLFW and its own Dear ImGui, with Vigil's debugger and tree editor in its window. The pointer is
// a dog, which the sheep run from. `sheep SECONDS` closes after that much game time.
#include <vigil/ai.hpp>
#include <vigil/ai/imgui.hpp>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl2.h>
#include <imgui.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace ai = vigil::ai;
using vigil::vec2;

namespace {

constexpr double tick_seconds = 1.0 / 60;

struct meadow {
    std::vector<vec2> sheep;
    ai::point dog;
    vec2 trough{180, 660};
};

struct walk {
    ai::input<ai::point> to;
    ai::input<double> speed;

    void declare(ai::parameters& list) {
        list.add("to", to, "Where to go.");
        list.add("speed", speed, "Pixels a second.", 70);
    }

    ai::status tick(ai::context<meadow>& agent) const {
        const ai::point goal = agent.get(to);
        if (!goal) {
            return ai::status::failure;
        }
        vec2& at = agent.host().sheep[agent.self().id];
        const auto stride = static_cast<float>(agent.get(speed) * tick_seconds);
        at += normalized(*goal - at) * std::min(stride, distance(at, *goal));
        return distance(at, *goal) < 12 ? ai::status::success : ai::status::running;
    }
};

ai::catalogue<meadow> meadow_nodes() {
    ai::catalogue<meadow> known;
    known.action<walk>("walk", "Goes straight to a place.");
    known.fact("position", "Where it is.",
               [](const meadow& world, ai::entity self) { return world.sheep[self.id]; });
    known.fact("dog", "Where the dog is, or unset.",
               [](const meadow& world, ai::entity) { return world.dog; });
    known.fact("trough", "Where the food is.", [](const meadow& world, ai::entity) { return world.trough; });
    return known;
}

void draw_meadow(const meadow& world) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({0, 0}, ImGui::GetIO().DisplaySize, IM_COL32(52, 92, 58, 255));
    canvas.AddRectFilled({world.trough.x - 40, world.trough.y}, {world.trough.x + 40, world.trough.y + 16},
                         IM_COL32(150, 105, 60, 255), 4);
    for (const vec2 at : world.sheep) {
        canvas.AddCircleFilled({at.x, at.y}, 11, IM_COL32(238, 236, 226, 255));
        canvas.AddCircleFilled({at.x + 9, at.y - 4}, 5, IM_COL32(45, 42, 44, 255));
    }
}

void play(GLFWwindow* window, double seconds) {
    meadow world;
    ai::population flock(ai::load_tree(SHEEP_TREE, meadow_nodes()));
    for (std::uint32_t id = 0; id < 8; ++id) {
        world.sheep.push_back({60 + 30 * static_cast<float>(id), 300});
        flock.add({id});
    }
    ai::debugger debugger(flock, world,
                          [](ai::entity self) { return "sheep " + std::to_string(self.id + 1); });

    for (double now = 0; glfwWindowShouldClose(window) == 0 && now < seconds;) {
        glfwPollEvents();
        ImGui_ImplOpenGL2_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();

        const ImGuiIO& io = ImGui::GetIO();
        world.dog = ImGui::IsMousePosValid() && !io.WantCaptureMouse
                        ? ai::point({io.MousePos.x, io.MousePos.y})
                        : std::nullopt;
        if (debugger.may_tick()) {
            flock.tick(world, now += tick_seconds);
        }
        draw_meadow(world);
        ImGui::SetNextWindowPos({370, 10}, ImGuiCond_FirstUseEver);
        debugger.draw();

        ImGui::Render();
        ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
    }
}

} // namespace

int main(int count, char** arguments) {
    GLFWwindow* const window =
        glfwInit() != 0 ? glfwCreateWindow(1280, 720, "Sheep", nullptr, nullptr) : nullptr;
    if (window == nullptr) {
        std::cerr << "sheep: cannot open a window\n";
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL2_Init();

    int status = 0;
    try {
        play(window, count > 1 ? std::strtod(arguments[1], nullptr) : 1e9);
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        status = 1;
    }

    ImGui_ImplOpenGL2_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
    return status;
}
