#include "game/tools/tree_view/arrangement.hpp"

#include <vigil/ai/tree_layout.hpp>

#include <algorithm>

namespace vigil::tools {
namespace {

constexpr float row_height = 21;
constexpr float narrowest_row = 220;
constexpr float slim_height = 16;
constexpr vec2 graph_card{196, 35};
constexpr float slim_graph_width = 124;
constexpr float stack_gap = 1;

void arrange_outline(std::span<const arranged_node> nodes, float width, arrangement& placed) {
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const arranged_node& node = nodes[index];
        vec2 corner;
        if (index > 0) {
            corner = {placed.cards[node.parent].low.x + (node.stacked ? 0 : outline_indent),
                      placed.size.y + (node.stacked ? stack_gap : 3)};
        }
        const view::box card = view::box::at(
            corner, {std::max(narrowest_row, width - corner.x), node.slim ? slim_height : row_height});
        placed.cards[index] = card;
        placed.size = {std::max(placed.size.x, card.high.x), card.high.y};
    }
}

void arrange_graph(std::span<const arranged_node> nodes, arrangement& placed) {
    std::vector<ai::layout_node> blocks;
    std::vector<std::size_t> block_of(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (!nodes[index].stacked) {
            blocks.push_back(
                {.parent = block_of[nodes[index].parent], .size = {slim_graph_width, -stack_gap}});
        }
        block_of[index] = blocks.size() - 1;
        placed.cards[index] =
            view::box::at({0, blocks.back().size.y + stack_gap},
                          nodes[index].slim ? vec2{slim_graph_width, slim_height + 2} : graph_card);
        blocks.back().size = {std::max(blocks.back().size.x, placed.cards[index].high.x),
                              placed.cards[index].high.y};
    }
    const ai::tree_layout layout =
        ai::lay_out_tree(blocks, {.sibling_gap = 6, .branch_gap = 12, .level_gap = 20});
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        placed.cards[index].high.x = blocks[block_of[index]].size.x;
        placed.cards[index] = placed.cards[index].moved(layout.boxes[block_of[index]].corner);
    }
    placed.size = layout.size;
}

} // namespace

arrangement arrange_tree(std::span<const arranged_node> nodes, tree_style style, float width) {
    arrangement placed;
    placed.cards.resize(nodes.size());
    if (style == tree_style::outline) {
        arrange_outline(nodes, width, placed);
    } else {
        arrange_graph(nodes, placed);
    }
    return placed;
}

} // namespace vigil::tools
