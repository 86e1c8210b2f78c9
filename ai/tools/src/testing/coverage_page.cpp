#include <vigil/ai/coverage.hpp>

#include <vigil/ai/tree_layout.hpp>
#include <vigil/text.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace vigil::ai {
namespace {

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

/// HTML. Text gets into it only through the constructor, so a user's cannot become markup.
struct markup {
    markup() = default;
    markup(const char* text) : markup(std::string(text)) {}
    markup(const std::string& text) {
        for (const char letter : printable(text)) {
            const std::size_t special = std::string_view("<>&\"").find(letter);
            html += special == std::string::npos ? std::string(1, letter)
                                                 : std::array{"&lt;", "&gt;", "&amp;", "&quot;"}[special];
        }
    }
    markup(float number) : html(short_number(number)) {}

    markup& operator+=(const markup& more) {
        html += more.html;
        return *this;
    }

    std::string html;
};

markup element(const std::string& name, std::initializer_list<std::pair<const char*, markup>> attributes,
               std::initializer_list<markup> contents = {}) {
    markup whole;
    whole.html = '<' + name;
    for (const auto& [key, given] : attributes) {
        whole.html += ' ' + std::string(key) + "=\"" + given.html + '"';
    }
    whole.html += '>';
    for (const markup& part : contents) {
        whole += part;
    }
    whole.html += "</" + name + ">\n";
    return whole;
}

std::string coordinates(vec2 position) {
    return short_number(position.x) + ',' + short_number(position.y);
}

std::string out_of(std::size_t part, std::size_t whole) {
    return std::to_string(part) + " of " + std::to_string(whole);
}

markup draw_covered_node(const covered_node& node, const layout_box& box) {
    const box_text text = text_of(node);
    std::string hint =
        node.type + ' ' + node.summary + " at " + node.place + ": entered " + counted(node.entries, "time");
    if (node.is_condition) {
        hint += ", true on " + counted(node.times_true, "tick") + ", false on " +
                std::to_string(node.times_false);
    }
    return element(
        "g",
        {{"class", node.entries == 0     ? "missed"
                   : node.is_one_sided() ? "partly"
                                         : "entered"},
         {"transform", "translate(" + coordinates(box.corner) + ")"}},
        {element("title", {}, {hint}),
         element("rect", {{"width", box.size.x}, {"height", box.size.y}, {"rx", "6"}}),
         element("text", {{"class", "label"}, {"x", box_padding}, {"y", "16"}}, {text.label}),
         element("text", {{"class", "count"}, {"x", box.size.x - box_padding}, {"y", "16"}}, {text.count}),
         element("text", {{"class", "detail"}, {"x", box_padding}, {"y", "31"}}, {text.detail})});
}

markup draw_covered_tree(const covered_file& file) {
    std::vector<layout_node> nodes;
    std::vector<std::size_t> ancestors;
    for (const auto& [steps, node] : file.nodes) {
        ancestors.resize(steps.size());
        nodes.push_back({ancestors.empty() ? 0 : ancestors.back(), size_of(text_of(node))});
        ancestors.push_back(nodes.size() - 1);
    }
    const auto layout = lay_out_tree(nodes, {.sibling_gap = 6, .branch_gap = 10, .level_gap = 24});
    markup drawing;
    std::size_t index = 0;
    for (const auto& [steps, node] : file.nodes) {
        const auto& box = layout.boxes[index];
        const auto& above = layout.boxes[nodes[index++].parent];
        if (!steps.empty()) {
            const vec2 from = above.corner + vec2{above.size.x, above.size.y / 2};
            const vec2 to = box.corner + vec2{0, box.size.y / 2};
            drawing +=
                element("path", {{"class", node.entries == 0 ? "link missed" : "link"},
                                 {"d", 'M' + coordinates(from) + 'H' + short_number((from.x + to.x) / 2) +
                                           'V' + short_number(to.y) + 'H' + short_number(to.x)}});
        }
        drawing += draw_covered_node(node, box);
    }
    const vec2 size = layout.size + vec2{2, 2};
    return element("svg", {{"width", size.x}, {"height", size.y}, {"viewBox", "-1,-1," + coordinates(size)}},
                   {drawing});
}

markup summary_row(const std::string& name, const std::string& anchor, const covered_file& file) {
    const std::string share = percentage(file.entered(), file.nodes.size());
    const markup bar = element("div", {{"class", "bar"}}, {element("div", {{"style", "width:" + share}})});
    return element("tr", {},
                   {element("td", {}, {element("a", {{"href", '#' + anchor}}, {name})}),
                    element("td", {}, {bar}), element("td", {}, {share}),
                    element("td", {}, {out_of(file.entered(), file.nodes.size())}),
                    element("td", {}, {out_of(file.two_sided_conditions(), file.conditions())})});
}

} // namespace

std::string coverage::page() const {
    markup headings;
    for (const char* heading : {"Tree", "", "", "Nodes entered", "Conditions both ways"}) {
        headings += element("th", {}, {heading});
    }
    markup rows = element("tr", {}, {headings});
    markup sections;
    std::size_t reached = 0;
    std::size_t total = 0;
    std::size_t number = 0;
    for (const auto& [path, file] : files()) {
        reached += file.entered();
        total += file.nodes.size();
        const std::string anchor = "tree-" + std::to_string(++number);
        rows += summary_row(shown_path(path), anchor, file);
        sections += element("section", {{"id", anchor}},
                            {element("h2", {}, {shown_path(path)}),
                             element("p", {},
                                     {std::to_string(file.entered()) + " of " +
                                      counted(file.nodes.size(), "node") + " entered"}),
                             element("div", {{"class", "drawing"}}, {draw_covered_tree(file)})});
    }
    const markup title = "Behaviour tree coverage";
    const markup key = element("div", {},
                               {element("span", {{"class", "key entered"}}, {"× times entered"}),
                                element("span", {{"class", "key partly"}}, {"condition that went one way"}),
                                element("span", {{"class", "key missed"}}, {"never entered"})});
    const std::string summary = "The tests entered " + std::to_string(reached) + " of " +
                                counted(total, "node") + " (" + percentage(reached, total) + ") in " +
                                counted(number, "tree file") + '.';
    const markup body = element("body", {},
                                {element("h1", {}, {title}), element("p", {}, {summary}), key,
                                 element("section", {}, {element("table", {}, {rows})}), sections});
    return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n" +
           element("title", {}, {title}).html + "<style>" + page_style + "</style>\n</head>\n" + body.html +
           "</html>\n";
}

} // namespace vigil::ai
