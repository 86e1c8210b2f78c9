#include <vigil/ui/detail/arrangement.hpp>

#include <vigil/ai/tree_layout.hpp>

#include <algorithm>
#include <array>

namespace vigil::ui {
namespace {

constexpr float row_height = 21;
constexpr float narrowest_row = 220;
constexpr float slim_height = 17;
constexpr float outline_indent = 15;
/// The width of the band with which a decorator wraps round its child.
constexpr float wrap_indent = 9;
constexpr float wrap_gap = 1;

/// A larger tree is only ever seen from far out, where its form makes little difference.
constexpr std::size_t most_nodes_tried_in_each_form = 400;

struct graph_form {
    bool has_two_lines;
    bool wraps;
    /// Beside the title.
    float least_width;
    float gap;
};

/// The fullest first.
constexpr std::array<graph_form, 6> graph_forms{{{true, true, 196, 6},
                                                 {true, true, 130, 4},
                                                 {true, false, 110, 4},
                                                 {false, true, 0, 3},
                                                 {false, false, 0, 3},
                                                 {false, false, 0, 2}}};

vec2 card_size(const shown_node& node, const graph_form& form) {
    const float width = std::min(node.title_width + 30, 220.0F);
    if (node.is_slim) {
        return {std::max(width, form.least_width * 0.6F), slim_height + 1};
    }
    return {std::max(width, form.least_width), form.has_two_lines ? 35 : 17 + form.gap};
}

/// `spread` widens the cards, and moves them apart from top to bottom.
arrangement arrange_in_form(std::span<const shown_node> nodes, const graph_form& form, vec2 spread = {1, 1}) {
    arrangement placed{std::vector<box>(nodes.size()), {}, form.wraps};
    std::vector<ai::layout_node> blocks;
    std::vector<std::size_t> block_of(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        vec2 corner;
        if (form.wraps && nodes[index].is_decorated) {
            corner = {placed.cards[index - 1].low.x + wrap_indent, blocks.back().size.y + wrap_gap};
        } else {
            blocks.push_back({.parent = block_of[nodes[index].parent]});
        }
        block_of[index] = blocks.size() - 1;
        placed.cards[index] = box::at(corner, card_size(nodes[index], form));
        blocks.back().size = {std::max(blocks.back().size.x, placed.cards[index].high.x),
                              placed.cards[index].high.y};
    }
    const ai::tree_layout layout = ai::lay_out_tree(
        blocks, {.sibling_gap = form.gap, .branch_gap = form.gap * 1.8F, .level_gap = 12 + form.gap});
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const ai::layout_box& block = layout.boxes[block_of[index]];
        placed.cards[index].high.x = block.size.x * spread.x;
        placed.cards[index] = placed.cards[index].moved(
            {block.corner.x * spread.x, (block.corner.y + block.size.y / 2) * spread.y - block.size.y / 2});
    }
    placed.size = {layout.size.x * spread.x, layout.size.y * spread.y};
    return placed;
}

} // namespace

arrangement arrange_outline(std::span<const shown_node> nodes, float width) {
    arrangement placed{std::vector<box>(nodes.size())};
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const shown_node& node = nodes[index];
        vec2 corner;
        if (index > 0) {
            corner = {placed.cards[node.parent].low.x + (node.is_decorated ? wrap_indent : outline_indent),
                      placed.size.y + (node.is_decorated ? wrap_gap : 3)};
        }
        const box card = box::at(
            corner, {std::max(narrowest_row, width - corner.x), node.is_slim ? slim_height : row_height});
        placed.cards[index] = card;
        placed.size = {std::max(placed.size.x, card.high.x), card.high.y};
    }
    return placed;
}

arrangement arrange_graph(std::span<const shown_node> nodes) {
    return arrange_in_form(nodes, graph_forms.front());
}

arrangement fit_graph(std::span<const shown_node> nodes, vec2 room) {
    const graph_form* best = &graph_forms.front();
    vec2 spare;
    for (const graph_form& form : graph_forms) {
        const vec2 needed = arrange_in_form(nodes, form).size;
        if (const vec2 share{room.x / needed.x, room.y / needed.y};
            std::min(share.x, share.y) > std::min(spare.x, spare.y)) {
            best = &form;
            spare = share;
        }
        if (std::min(spare.x, spare.y) >= 1 || nodes.size() > most_nodes_tried_in_each_form) {
            break;
        }
    }
    const float zoom = std::min({spare.x, spare.y, 1.0F});
    const float most_spread = zoom < 1 ? 100.0F : 2.2F;
    return arrange_in_form(nodes, *best,
                           {std::min(spare.x / zoom, most_spread), std::min(spare.y / zoom, 2.2F)});
}

} // namespace vigil::ui
