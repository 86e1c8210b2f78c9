#pragma once

#include <vigil/ui/detail/palette.hpp>
#include <vigil/ui/detail/tree_canvas.hpp>

#include <set>

namespace vigil::ui {

/// The file that is being edited, as cards that can be dragged, copied and deleted. It need not load.
class draft_tree {
public:
    /// Gives whether the user asked to extract the chosen branch.
    bool draw(editor_state& edited, vec2 size);
    void handle_keys(editor_state& edited);
    /// A new node that the pointer is dragging from the palette.
    void carry(const ai::node_type& type);

    tree_canvas& canvas() { return canvas_; }

private:
    struct cargo {
        json::value node;
        /// Nothing for a new node.
        std::optional<ai::node_address> from;
    };

    struct drop {
        std::size_t node;
        ai::placement place;
    };

    void list_nodes(const editor_state& edited, const json::value& node, ai::node_address& address,
                    std::size_t parent, canvas_content& content);
    node_card card_at(const editor_state& edited, const ai::node_address& address) const;
    void act_on(editor_state& edited, const canvas_input& input);
    std::optional<drop> find_drop(const editor_state& edited) const;
    std::optional<ai::tree_edit> dropped(const editor_state& edited, const drop& target) const;
    void draw_drop(const drop& target) const;
    void draw_cargo(editor_state& edited);
    bool draw_menu(editor_state& edited);
    void move_choice(editor_state& edited, int direction) const;

    tree_canvas canvas_;
    node_palette menu_palette_;
    /// Beside the canvas's nodes, as of the last frame.
    std::vector<ai::node_address> addresses_;
    std::set<ai::node_address> folded_;
    std::filesystem::path shown_file_;
    std::optional<cargo> cargo_;
    /// Where the node that is picked from the menu's palette goes.
    ai::placement menu_placement_ = ai::placement::after;
};

/// Opens the file of the chosen `subtree` node.
void open_subtree(editor_state& edited);

} // namespace vigil::ui
