#include "game/tools/panels/notices.hpp"

#include "game/tools/gui/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

constexpr std::size_t most_problems_shown = 3;

void draw_problems(const json::diagnostics& problems) {
    wrapped_text("Not reloaded. The last good version is still running.", palette::failure, face::strong);
    std::size_t errors = 0;
    for (json::diagnostic problem : problems.all()) {
        if (problem.severity == json::severity::error && ++errors <= most_problems_shown) {
            problem.where.file = std::filesystem::path(problem.where.file).filename().string();
            wrapped_text(to_string(problem));
        }
    }
    if (errors > most_problems_shown) {
        wrapped_text(fmt::format("and {} more, which “vigil check” lists", errors - most_problems_shown),
                     theme::muted);
    }
}

} // namespace

void notices::announce(std::string words, colour paint) {
    news_ = std::move(words);
    news_paint_ = paint;
    // Long enough to read.
    seconds_left_ = 2.5F + static_cast<float>(news_.size()) / 20;
}

std::optional<box> notices::draw(const match::session& session, const box& area) {
    if (seconds_left_ <= 0) {
        news_ = pinned_;
        news_paint_ = palette::warning;
    }
    seconds_left_ -= ImGui::GetIO().DeltaTime;
    const bool has_news = !news_.empty();
    const bool has_trouble =
        session.problems().has_errors() || session.divergence() || !session.recording_error().empty();
    if (!has_news && !has_trouble) {
        return std::nullopt;
    }
    const float wanted = has_trouble ? px(620) : std::min(px(620), measure(news_).x + px(26));
    const float width = std::min(wanted, area.size().x - px(24));
    // The HUD has the top corners of the area, and grows faster with the window than panels do.
    const vec2 corner{std::round(area.centre().x - width / 2),
                      area.low.y + std::round(ImGui::GetIO().DisplaySize.y * 0.105F)};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(has_trouble ? palette::failure : news_paint_));
    begin_panel("notices", box::at(corner, {width, 0}),
                ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);

    if (session.problems().has_errors()) {
        draw_problems(session.problems());
    }
    if (const auto diverged = session.divergence()) {
        wrapped_text(fmt::format("This build plays the recording differently from tick {}.", *diverged),
                     palette::failure, face::strong);
    }
    if (!session.recording_error().empty()) {
        wrapped_text("Recording has stopped: " + session.recording_error(), palette::failure, face::strong);
    }
    if (has_news) {
        wrapped_text(news_, mix(news_paint_, theme::text, 0.4F));
    }
    const box covered = box::at(corner, from_imgui(ImGui::GetWindowSize()));
    ImGui::End();
    return covered;
}

} // namespace vigil::tools
