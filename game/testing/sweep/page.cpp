#include "game/testing/sweep/page.hpp"

#include "game/testing/reports/ground.hpp"
#include "game/testing/sweep/tables.hpp"
#include "game/testing/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace vigil::testing {
namespace {

constexpr std::size_t most_mapped_settings = 24;
constexpr std::size_t most_shown_branches = 11;
constexpr float bar_pitch = 26;
constexpr float letter_width = 7.2F;

constexpr const char* page_style =
    "body{background:#0f131a;color:#e8edf4;font:15px Inter,system-ui,sans-serif;margin:32px}"
    "h2{margin-top:40px}p,th{color:#8b97a8}table{border-collapse:collapse;font-variant-numeric:tabular-nums}"
    "td,th{padding:6px 24px 6px 0;text-align:left;border-bottom:1px solid #222a38}"
    "svg{margin:0 16px 16px 0;vertical-align:top;max-width:100%;height:auto}";

pugi::xml_node add_picture(pugi::xml_node parent, vec2 size, std::string_view title) {
    const auto picture = add_element(parent, "svg",
                                     {{"xmlns", "http://www.w3.org/2000/svg"},
                                      {"width", size.x},
                                      {"height", size.y},
                                      {"viewBox", "0,0," + coordinates(size)},
                                      {"font-family", "Inter, system-ui, sans-serif"},
                                      {"font-size", 12},
                                      {"fill", bright_ink}});
    add_element(picture, "rect", {{"width", "100%"}, {"height", "100%"}, {"rx", 6}, {"fill", "#131923"}});
    add_element(picture, "text", {{"x", 14}, {"y", 24}, {"font-size", 14}, {"font-weight", 600}}, title);
    return picture;
}

void add_label(pugi::xml_node picture, vec2 at, std::string_view text, const char* anchor = "start",
               const char* colour = bright_ink) {
    add_element(picture, "text", {{"x", at.x}, {"y", at.y + 4}, {"text-anchor", anchor}, {"fill", colour}},
                text);
}

void add_table(pugi::xml_node parent, const text_table& table) {
    const auto element = add_element(parent, "table");
    for (const auto& cells : table) {
        const auto row = add_element(element, "tr");
        for (const std::string& cell : cells) {
            add_element(row, &cells == &table.front() ? "th" : "td", {}, cell);
        }
    }
}

/// The part of a chart that has a line for each setting, with its values on the left.
class setting_lines {
public:
    explicit setting_lines(std::span<const sweep_row> rows) {
        for (const sweep_row& row : rows) {
            std::vector<std::string> values;
            for (const json::member& each : row.values) {
                values.push_back(shortened(value_text(each.value), 28));
            }
            labels_.push_back(listed(values, ", "));
            left = std::max(left, 28 + letter_width * static_cast<float>(text_columns(labels_.back())));
        }
    }

    static float height_of(std::size_t line) { return 52 + bar_pitch * static_cast<float>(line); }
    float bottom() const { return height_of(labels_.size()); }

    void draw(pugi::xml_node picture) const {
        for (std::size_t line = 0; line < labels_.size(); ++line) {
            add_label(picture, {left - 12, height_of(line)}, labels_[line], "end");
        }
    }

    float left = 28;

private:
    std::vector<std::string> labels_;
};

/// 1, 2 or 5 times a power of ten, and at least a fifth of `most`.
double grid_step(double most) {
    double step = 0.1;
    for (int index = 0; step * 5 < most; ++index) {
        step *= index % 3 == 1 ? 2.5 : 2;
    }
    return step;
}

void add_interval_plot(pugi::xml_node parent, std::span<const sweep_row> rows, std::size_t measured) {
    constexpr float width = 250;
    const setting_lines lines(rows);
    const auto picture =
        add_picture(parent, {lines.left + width + 30, lines.bottom() + 16}, measures[measured].title);
    const auto reach = [&](const sweep_row& row) {
        const estimate& found = row.estimates[measured];
        return std::isfinite(found.high) ? found.high : found.mean;
    };
    const double most = measured == 0 ? 1 : std::max(reach(*std::ranges::max_element(rows, {}, reach)), 0.5);
    const double step = grid_step(most);
    const int steps = static_cast<int>(std::ceil(most / step));
    const auto across = [&](double value) {
        return lines.left + static_cast<float>(value / (step * steps)) * width;
    };
    for (int index = 0; index <= steps; ++index) {
        const float x = across(step * index);
        add_element(
            picture, "path",
            {{"d", fmt::format("M{},38V{}", short_number(x), lines.bottom() - 12)}, {"stroke", "#2a3444"}});
        add_label(picture, {x, lines.bottom()},
                  measured == 0 ? figure_text(0, step * index) : short_number(step * index), "middle",
                  faint_ink);
    }
    lines.draw(picture);
    for (std::size_t line = 0; line < rows.size(); ++line) {
        const estimate& found = rows[line].estimates[measured];
        const char* const colour = line == 0                                          ? bright_ink
                                   : rows[line].differences[measured].is_within_noise ? faint_ink
                                                                                      : "#ff8a5c";
        const float y = setting_lines::height_of(line);
        add_element(picture, "path",
                    {{"d", fmt::format("M{}H{}", coordinates({across(found.low), y}),
                                       short_number(across(reach(rows[line]))))},
                     {"stroke", colour},
                     {"stroke-width", 2},
                     {"stroke-linecap", "round"}});
        const auto dot = add_element(picture, "circle",
                                     {{"cx", across(found.mean)}, {"cy", y}, {"r", 4.5}, {"fill", colour}});
        add_element(dot, "title", {}, figure_text(measured, found.mean));
    }
}

/// The branches that a type spends most time in, by name.
std::vector<std::string> main_branches(const std::map<std::string, std::uint64_t>& counts) {
    std::vector<std::string> names;
    names.reserve(counts.size());
    for (const auto& [name, count] : counts) {
        names.push_back(name);
    }
    std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return counts.at(name); });
    names.resize(std::min(names.size(), most_shown_branches));
    std::ranges::sort(names);
    return names;
}

void add_branch_chart(pugi::xml_node parent, std::span<const sweep_row> rows, const std::string& type,
                      const std::map<std::string, std::uint64_t>& overall) {
    constexpr float width = 640;
    constexpr std::size_t key_columns = 3;
    constexpr const char* other_colour = "#4a566b";
    const setting_lines lines(rows);
    auto shown = main_branches(overall);
    if (shown.size() < overall.size()) {
        shown.emplace_back();
    }
    const std::size_t key_rows = (shown.size() + key_columns - 1) / key_columns;
    const auto picture = add_picture(
        parent, {lines.left + width + 20, lines.bottom() + 20 * static_cast<float>(key_rows) + 8}, type);
    const auto colour_of = [&](std::size_t index) {
        return shown[index].empty() ? other_colour : series_colour(index);
    };
    const auto name_of = [&](std::size_t index) { return shown[index].empty() ? "others" : shown[index]; };
    lines.draw(picture);
    for (std::size_t line = 0; line < rows.size(); ++line) {
        const auto found = rows[line].detail.branches.find(type);
        if (found == rows[line].detail.branches.end()) {
            continue;
        }
        std::vector<double> counts(shown.size());
        double total = 0;
        for (const auto& [name, count] : found->second) {
            counts[std::min(static_cast<std::size_t>(std::ranges::find(shown, name) - shown.begin()),
                            shown.size() - 1)] += static_cast<double>(count);
            total += static_cast<double>(count);
        }
        vec2 at{lines.left, setting_lines::height_of(line)};
        for (std::size_t index = 0; index < shown.size(); ++index) {
            const float part = static_cast<float>(counts[index] / total) * width;
            const auto bar = add_element(
                picture, "rect",
                {{"x", at.x}, {"y", at.y - 10}, {"width", part}, {"height", 20}, {"fill", colour_of(index)}});
            add_element(bar, "title", {},
                        fmt::format("{}: {:.1f}%", name_of(index), 100 * counts[index] / total));
            if (part > 34) {
                add_label(picture, at + vec2{part / 2, 0}, figure_text(0, counts[index] / total), "middle",
                          backdrop);
            }
            at.x += part;
        }
    }
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const std::size_t key_row = index / key_columns;
        const vec2 at{lines.left + width / key_columns * static_cast<float>(index % key_columns),
                      lines.bottom() + 20 * static_cast<float>(key_row)};
        add_element(picture, "circle",
                    {{"cx", at.x + 5}, {"cy", at.y}, {"r", 5}, {"fill", colour_of(index)}});
        add_label(picture, at + vec2{16, 0}, shortened(name_of(index), 28));
    }
}

using tile_counts = std::map<std::size_t, std::uint64_t>;

void add_heat_maps(pugi::xml_node parent, const level::tile_map& map, std::span<const sweep_row> rows,
                   tile_counts sweep_detail::* counts, const char* colour) {
    const vec2 tiles{static_cast<float>(map.width()), static_cast<float>(map.height())};
    const float scale = std::min(400 / std::max(tiles.x, tiles.y), 28.0F);
    std::uint64_t most = 1;
    for (const sweep_row& row : rows) {
        for (const auto& [tile, count] : row.detail.*counts) {
            most = std::max(most, count);
        }
    }
    for (const sweep_row& row : rows) {
        std::uint64_t total = 0;
        const auto picture =
            add_picture(parent, {428, tiles.y * scale + 72}, shortened(setting_name(row), 52));
        const auto ground = draw_ground(picture, map, {14, 36}, scale);
        for (const auto& [tile, count] : row.detail.*counts) {
            const double heat = std::sqrt(static_cast<double>(count) / static_cast<double>(most));
            const auto across = static_cast<std::size_t>(map.width());
            const std::size_t down = tile / across;
            const auto spot = add_element(ground, "circle",
                                          {{"cx", static_cast<double>(tile % across) + 0.5},
                                           {"cy", static_cast<double>(down) + 0.5},
                                           {"r", std::max(1.0F, 9 / scale) * (0.35 + 0.55 * heat)},
                                           {"fill", colour},
                                           {"opacity", 0.3 + 0.65 * heat},
                                           {"shape-rendering", "auto"}});
            add_element(spot, "title", {}, fmt::format("[{}, {}]: {}", tile % across, down, count));
            total += count;
        }
        add_label(picture, {14, tiles.y * scale + 54},
                  fmt::format("{} in {} matches", counted(total, "time"), row.seeds), "start", faint_ink);
    }
}

} // namespace

std::string sweep_page(const level::definition& level, std::span<const sweep_row> rows) {
    const std::string title = "A sweep of " + (level.name.empty() ? "a level" : level.name);
    pugi::xml_document document;
    const auto html = add_element(document, "html", {{"lang", "en"}});
    const auto head = add_element(html, "head");
    add_element(head, "meta", {{"charset", "utf-8"}});
    add_element(head, "meta", {{"name", "generator"}, {"content", sweep_page_output.contains}});
    add_element(head, "title", {}, title);
    add_element(head, "style", {}, page_style);
    const auto body = add_element(html, "body");
    const auto add_section = [&](const char* heading, const std::string& remark) {
        add_element(body, "h2", {}, heading);
        add_element(body, "p", {}, remark);
    };

    add_element(body, "h1", {}, title);
    add_element(
        body, "p", {},
        fmt::format("Means over {}, with 95% confidence intervals.", counted(rows.front().seeds, "seed")));
    add_table(body, estimates_table(rows));
    if (rows.size() > 1) {
        add_section("Differences", fmt::format("From {}, on the same seeds.", setting_name(rows.front())));
        add_table(body, differences_table(rows));
    }
    add_section("How the player fares",
                "Orange differs from the first setting, and grey is within the noise.");
    for (std::size_t measured = 0; measured < measures.size(); ++measured) {
        add_interval_plot(body, rows, measured);
    }
    add_section("Time in each branch", "The share of its living time that each type of NPC spends there.");
    sweep_detail overall;
    for (const sweep_row& row : rows) {
        overall.add(row.detail);
    }
    for (const auto& [type, counts] : overall.branches) {
        add_branch_chart(body, rows, type, counts);
    }
    const auto mapped = rows.first(std::min(rows.size(), most_mapped_settings));
    const std::string scale = mapped.size() < rows.size()
                                  ? fmt::format("The first {} settings, on one scale.", mapped.size())
                                  : "All the maps share one scale.";
    add_section("Where the player is seen", scale);
    add_heat_maps(body, level.map, mapped, &sweep_detail::seen, "#ffd45c");
    add_section("Where the player dies", scale);
    add_heat_maps(body, level.map, mapped, &sweep_detail::deaths, "#ff6b6b");
    return "<!DOCTYPE html>\n" + markup_of(document, pugi::format_indent | pugi::format_no_declaration);
}

} // namespace vigil::testing
