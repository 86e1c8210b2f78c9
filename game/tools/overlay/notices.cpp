#include "game/tools/overlay/notices.hpp"

#include <vigil/ui/timeline.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

constexpr std::size_t most_problems_shown = 3;

/// The bottom edge of a notice: beside the HUD's lower corner where the overlay leaves room, and else above
/// it.
box foot_of_notice(const box& area, float wanted_width) {
    // The HUD grows faster with the window than panels do.
    const vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    const vec2 hud = vec2{0.4F, 0.16F} * std::min(window.y, window.x * 9 / 16);
    const float room_beside = area.size().x - hud.x - px(12);
    if (area.size() != window && room_beside >= px(420)) {
        const vec2 corner = area.high - vec2{px(12), px(12)};
        return {corner - vec2{std::round(std::min(wanted_width, room_beside)), 0}, corner};
    }
    const float width = std::round(std::min(wanted_width, area.size().x - px(24)));
    return box::at({std::round(area.centre().x - width / 2), std::round(area.high.y - hud.y)}, {width, 0});
}

void draw_problems(const json::diagnostics& problems) {
    wrapped_text("Not reloaded. The last good version is still running.", theme::failure, face::strong);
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

void draw_failures(const std::vector<match::failed_expectation>& failures) {
    for (std::size_t index = 0; index < std::min(failures.size(), most_problems_shown); ++index) {
        const match::failed_expectation& failed = failures[index];
        wrapped_text(fmt::format("Failed at {}: expected {}", clock_text(world::to_seconds(failed.when)),
                                 failed.expected),
                     palette::failure, face::strong);
        name_widget("failure " + failed.expected, last_widget());
        wrapped_text(failed.found);
    }
    if (failures.size() > most_problems_shown) {
        wrapped_text(
            fmt::format("and {} more, which the timeline flags", failures.size() - most_problems_shown),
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
        news_paint_ = theme::warning;
    }
    seconds_left_ -= ImGui::GetIO().DeltaTime;
    const bool has_news = !news_.empty();
    const bool has_trouble = session.problems().has_errors() || session.divergence() ||
                             !session.recording_error().empty() || !session.failures().empty();
    if (!has_news && !has_trouble) {
        return std::nullopt;
    }
    const float wanted = has_trouble ? px(620) : std::min(px(620), measure(news_).x + px(26));
    const box foot = foot_of_notice(area, wanted);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(has_trouble ? theme::failure : news_paint_));
    begin_panel("notices", foot, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);

    if (session.problems().has_errors()) {
        draw_problems(session.problems());
    }
    draw_failures(session.failures());
    if (const auto diverged = session.divergence()) {
        wrapped_text(fmt::format("This build plays the recording differently from tick {}.", *diverged),
                     theme::failure, face::strong);
        if (session.as_recorded() != nullptr) {
            wrapped_text("This is the match as it was recorded, with its labels and lanes. The tree view "
                         "stands still. "
                         "Any change goes back to the match as this build plays it.");
        }
    }
    if (!session.recording_error().empty()) {
        wrapped_text("Recording has stopped: " + session.recording_error(), theme::failure, face::strong);
    }
    if (has_news) {
        wrapped_text(news_, mix(news_paint_, theme::text, 0.4F));
    }
    const box covered = box::at(from_imgui(ImGui::GetWindowPos()), from_imgui(ImGui::GetWindowSize()));
    ImGui::End();
    return covered;
}

} // namespace vigil::tools
