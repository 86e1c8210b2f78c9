#include "game/testing/coverage.hpp"

#include "game/testing/reports/markup.hpp"
#include "game/testing/tree_layout.hpp"
#include "game/testing/wording.hpp"

#include <fmt/core.h>

namespace vigil::testing {
namespace {

// It has no angle brackets or ampersands, which the XML writer would escape.
constexpr const char* page_style = R"(
:root { color-scheme: light dark; --page: #f5f6f9; --card: #fff; --ink: #1b2330; --faint: #5f6b7c; --line: #c9d0db;
  --good: #1f8a5b; --good-fill: #e9f7f0; --half: #a86a00; --half-fill: #fff4dc; --bad: #cc3540; --bad-fill: #fdecee }
@media (prefers-color-scheme: dark) { :root { --page: #0f131a; --card: #171d28; --ink: #e8edf4; --faint: #93a0b2;
  --line: #39445a; --good: #4cc38a; --good-fill: #182c2b; --half: #f0b440; --half-fill: #332b1c; --bad: #ff7079;
  --bad-fill: #35202a } }
body { margin: 0; padding: 40px; background: var(--page); color: var(--ink); font: 15px/1.5 Inter, system-ui, sans-serif }
h1 { margin: 0; font-size: 28px } h2 { margin: 0; font-size: 18px } p { margin: 2px 0 18px; color: var(--faint) }
a { color: inherit; text-decoration: none; font-weight: 600 } a:hover { text-decoration: underline }
section { margin: 20px 0; padding: 22px 26px; background: var(--card); border: 1px solid var(--line); border-radius: 12px }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 5px 28px 5px 0; text-align: left } th { color: var(--faint); font-size: 13px; font-weight: 500 }
.bar { width: 220px; height: 8px; overflow: hidden; border-radius: 4px; background: var(--bad) }
.bar div { height: 100%; background: var(--good) }
.drawing { overflow-x: auto }
svg { display: block; font: 12px ui-monospace, "DejaVu Sans Mono", monospace }
svg text { fill: var(--ink); white-space: pre } svg .label { font-weight: 700 } svg .detail { fill: var(--faint); font-size: 11px }
svg .link { fill: none; stroke: var(--line); stroke-width: 1.5 } svg .link.missed { stroke: var(--bad); stroke-dasharray: 4 3 }
.entered { --tone: var(--good); --fill: var(--good-fill) } .partly { --tone: var(--half); --fill: var(--half-fill) }
.missed { --tone: var(--bad); --fill: var(--bad-fill) } .missed rect { stroke-dasharray: 4 3 }
svg rect { fill: var(--fill); stroke: var(--tone) } svg .count { fill: var(--tone); font-size: 11px; text-anchor: end }
.key { margin-right: 8px; padding: 3px 10px; border: 1px solid var(--tone); border-radius: 6px; background: var(--fill);
  color: var(--ink); font-size: 13px } .key.missed { border-style: dashed }
)";

constexpr float letter_width = 7.3F;
constexpr float small_letter_width = 6.7F;
constexpr float box_padding = 9;

struct box_text {
    std::string label;
    std::string count;
    std::string detail;
};

std::string brief_count(std::uint64_t count) {
    return count < 10'000       ? std::to_string(count)
           : count < 10'000'000 ? std::to_string(count / 1000) + 'k'
                                : std::to_string(count / 1'000'000) + 'M';
}

box_text text_of(const covered_node& node) {
    const std::string kind = node.name.empty() ? "" : node.type + (node.summary.empty() ? "" : " ");
    return {shortened(node.name.empty() ? node.type : node.name, 28),
            node.entries == 0      ? "never entered"
            : !node.is_one_sided() ? "×" + brief_count(node.entries)
            : node.times_true == 0 ? "never true"
                                   : "never false",
            shortened(kind + node.summary, 36)};
}

vec2 size_of(const box_text& text) {
    const auto width = [](const std::string& line, float letter) {
        return static_cast<float>(text_columns(line)) * letter;
    };
    const float top = width(text.label, letter_width) + width(text.count, small_letter_width) + 12;
    return {std::round(std::max(top, width(text.detail, small_letter_width))) + 2 * box_padding,
            text.detail.empty() ? 24.0F : 38.0F};
}

void draw_covered_node(pugi::xml_node drawing, const covered_node& node, const layout_box& box) {
    const auto text = text_of(node);
    const auto group = add_element(drawing, "g",
                                   {{"class", node.entries == 0     ? "missed"
                                              : node.is_one_sided() ? "partly"
                                                                    : "entered"},
                                    {"transform", "translate(" + coordinates(box.corner) + ")"}});
    std::string hint = fmt::format("{} {}\n{}\nentered {}", node.type, node.summary, node.place,
                                   counted(node.entries, "time"));
    if (node.is_condition) {
        hint += fmt::format("\ntrue on {}, false on {}", counted(node.times_true, "tick"), node.times_false);
    }
    add_element(group, "title", {}, hint);
    add_element(group, "rect", {{"width", box.size.x}, {"height", box.size.y}, {"rx", 6}});
    add_element(group, "text", {{"class", "label"}, {"x", box_padding}, {"y", 16}}, text.label);
    add_element(group, "text", {{"class", "count"}, {"x", box.size.x - box_padding}, {"y", 16}}, text.count);
    if (!text.detail.empty()) {
        add_element(group, "text", {{"class", "detail"}, {"x", box_padding}, {"y", 31}}, text.detail);
    }
}

void draw_covered_tree(pugi::xml_node parent, const covered_file& file) {
    std::vector<layout_node> nodes;
    std::vector<std::size_t> ancestors;
    for (const auto& [steps, node] : file.nodes) {
        ancestors.resize(steps.size());
        nodes.push_back({ancestors.empty() ? 0 : ancestors.back(), size_of(text_of(node))});
        ancestors.push_back(nodes.size() - 1);
    }
    const auto layout = lay_out_tree(nodes, {.sibling_gap = 6, .branch_gap = 10, .level_gap = 24});
    const vec2 size = layout.size + vec2{2, 2};
    const auto drawing = add_element(
        parent, "svg", {{"width", size.x}, {"height", size.y}, {"viewBox", "-1,-1," + coordinates(size)}});
    std::size_t index = 0;
    for (const auto& [steps, node] : file.nodes) {
        const auto& box = layout.boxes[index];
        const auto& above = layout.boxes[nodes[index++].parent];
        if (!steps.empty()) {
            const vec2 from = above.corner + vec2{above.size.x, above.size.y / 2};
            const vec2 to = box.corner + vec2{0, box.size.y / 2};
            add_element(
                drawing, "path",
                {{"class", node.entries == 0 ? "link missed" : "link"},
                 {"d", fmt::format("M{}H{}V{}H{}", coordinates(from), short_number((from.x + to.x) / 2),
                                   short_number(to.y), short_number(to.x))}});
        }
        draw_covered_node(drawing, node, box);
    }
}

void add_summary_row(pugi::xml_node table, const std::string& name, const std::string& anchor,
                     const covered_file& file) {
    const auto row = add_element(table, "tr");
    const std::string share = percentage(file.entered(), file.nodes.size());
    add_element(add_element(row, "td"), "a", {{"href", '#' + anchor}}, name);
    add_element(add_element(add_element(row, "td"), "div", {{"class", "bar"}}), "div",
                {{"style", "width:" + share}});
    add_element(row, "td", {}, share);
    add_element(row, "td", {}, fmt::format("{} of {}", file.entered(), file.nodes.size()));
    add_element(row, "td", {}, fmt::format("{} of {}", file.two_sided_conditions(), file.conditions()));
}

} // namespace

std::string coverage_page(const coverage& covered) {
    pugi::xml_document document;
    document.append_child(pugi::node_doctype).set_value("html");
    const auto page = add_element(document, "html", {{"lang", "en"}});
    const auto head = add_element(page, "head");
    add_element(head, "meta", {{"charset", "utf-8"}});
    add_element(head, "title", {}, "Behaviour tree coverage");
    add_element(head, "style", {}, page_style);

    const auto body = add_element(page, "body");
    add_element(body, "h1", {}, "Behaviour tree coverage");
    std::size_t entered = 0;
    std::size_t total = 0;
    for (const auto& [path, file] : covered.files()) {
        entered += file.entered();
        total += file.nodes.size();
    }
    add_element(body, "p", {},
                fmt::format("The tests entered {} of {} ({}) in {}.", entered, counted(total, "node"),
                            percentage(entered, total), counted(covered.files().size(), "tree file")));
    const auto key = add_element(body, "div");
    add_element(key, "span", {{"class", "key entered"}}, "× times entered");
    add_element(key, "span", {{"class", "key partly"}}, "condition that went one way");
    add_element(key, "span", {{"class", "key missed"}}, "never entered");

    const auto table = add_element(add_element(body, "section"), "table");
    const auto headings = add_element(table, "tr");
    for (const char* heading : {"Tree", "", "", "Nodes entered", "Conditions both ways"}) {
        add_element(headings, "th", {}, heading);
    }
    std::size_t number = 0;
    for (const auto& [path, file] : covered.files()) {
        const std::string anchor = fmt::format("tree-{}", ++number);
        add_summary_row(table, shown_path(path), anchor, file);
        const auto section = add_element(body, "section", {{"id", anchor}});
        add_element(section, "h2", {}, shown_path(path));
        add_element(section, "p", {},
                    fmt::format("{} of {} entered", file.entered(), counted(file.nodes.size(), "node")));
        draw_covered_tree(add_element(section, "div", {{"class", "drawing"}}), file);
    }
    return markup_of(document,
                     pugi::format_indent | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
}

} // namespace vigil::testing
