#include <vigil/ui/detail/draft_tree.hpp>

#include <vigil/json/write.hpp>
#include <vigil/ui/detail/sentence.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ui {
namespace {

std::string title_of_written(const json::value& node) {
    const std::string& name = node["name"].string();
    return !name.empty() ? name : node["type"].is_string() ? node["type"].string() : "?";
}

bool is_above(const ai::node_address& upper, const ai::node_address& lower) {
    return upper.size() < lower.size() && std::equal(upper.begin(), upper.end(), lower.begin());
}

ai::node_kind kind_of(const editor_state& edited, const json::value& node) {
    const ai::node_type* const type = ai::type_of_node(node, edited.catalogue());
    return type != nullptr ? type->kind : ai::node_kind::action;
}

bool takes_children(const editor_state& edited, const json::value& node) {
    return kind_of(edited, node) == ai::node_kind::composite ||
           kind_of(edited, node) == ai::node_kind::decorator;
}

/// A branch is copied as JSON text, so it can go to another window or to a text editor and back.
void copy_branch(editor_state& edited) {
    ImGui::SetClipboardText(json::to_tidy(edited.chosen_node()).c_str());
    edited.say("Copied " + title_of_written(edited.chosen_node()));
}

void paste_branch(editor_state& edited) {
    const char* const text = ImGui::GetClipboardText();
    json::diagnostics ignored;
    const std::optional<json::document> parsed = json::parse(text != nullptr ? text : "", {}, ignored);
    const json::value whole = parsed ? parsed->root : json::value();
    if (const json::value& node = whole["root"].is_object() ? whole["root"] : whole;
        node["type"].is_string()) {
        edited.add(node);
    } else {
        edited.say("The clipboard holds no node.", theme::warning);
    }
}

void remove_branch(editor_state& edited) {
    edited.apply(ai::remove_node(edited.root(), edited.chosen()));
}

bool menu_row(std::string_view label, bool enabled = true, std::string_view keys = {}) {
    ImGui::BeginDisabled(!enabled);
    const bool picked = list_row(label, false, keys);
    ImGui::EndDisabled();
    return picked;
}

} // namespace

void open_subtree(editor_state& edited) {
    if (kind_of(edited, edited.chosen_node()) != ai::node_kind::subtree) {
        return;
    }
    if (const auto file =
            edited.documents.find_subtree(edited.file(), edited.chosen_node()["file"].string())) {
        edited.enter(*file);
    }
}

void draft_tree::carry(const ai::node_type& type) {
    cargo_ = cargo{ai::new_node(type), std::nullopt};
}

void draft_tree::list_nodes(const editor_state& edited, const json::value& node, ai::node_address& address,
                            std::size_t parent, canvas_content& content) {
    const std::size_t index = content.nodes.size();
    const std::optional<ai::node_id> running = edited.running_node(address);
    content.nodes.push_back(
        {.id = index == 0 ? 1 : content.nodes[parent].id * 1'000'003 + address.back() + 1,
         .parent = parent,
         .title = title_of_written(node),
         .is_decorated =
             index > 0 && !(*ai::node_at(edited.root(), addresses_[parent]))["children"].is_array(),
         .is_named = !node["name"].string().empty(),
         .is_running = running && edited.watched()->is_running(*running)});
    addresses_.push_back(address);
    content.chosen = address == edited.chosen() ? index : content.chosen;
    if (is_above(address, edited.chosen())) {
        folded_.erase(address);
    }
    const std::span<const json::value> children = ai::children_of(node);
    for (std::uint32_t child = 0; child < children.size() && !folded_.contains(address); ++child) {
        address.push_back(child);
        list_nodes(edited, children[child], address, index, content);
        address.pop_back();
    }
}

node_card draft_tree::card_at(const editor_state& edited, const ai::node_address& address) const {
    const json::value& node = *ai::node_at(edited.root(), address);
    const ai::node_type* const type = ai::type_of_node(node, edited.catalogue());
    node_card card;
    if (const std::optional<ai::node_id> running = edited.running_node(address)) {
        const node_card live = card_of(*edited.watched(), *running);
        card = {.status = live.status, .freshness = live.freshness, .gauge = live.gauge};
    }
    card.kind_paint = colour_of(kind_of(edited, node));
    card.can_fold = !ai::children_of(node).empty();
    card.folded = card.can_fold && folded_.contains(address);
    for (const std::string& part :
         {node["name"].string().empty() ? "" : node["type"].string(),
          type != nullptr ? ai::summarise(node, type->parameters) : "",
          ai::summarise(node, ai::slot_of(edited.root(), address, edited.catalogue()))}) {
        card.detail.append(card.detail.empty() || part.empty() ? "" : " · ").append(part);
    }
    for (const auto& [field, problem] : edited.problems_at(address)) {
        if (!card.has_error) {
            card.detail = plain_sentence(problem.cause);
            card.has_error = problem.severity == json::severity::error;
            card.flagged = !card.has_error;
        }
    }
    return card;
}

void draft_tree::act_on(editor_state& edited, const canvas_input& input) {
    using action = canvas_input::action;
    if (!input.node) {
        return;
    }
    const ai::node_address address = addresses_[*input.node];
    if (input.did == action::none) {
        for (const auto& [field, problem] : edited.problems_at(address)) {
            show_tip(plain_sentence(words_of(problem)));
        }
        return;
    }
    edited.choose(address);
    if (input.did == action::toggle_fold && folded_.erase(address) == 0) {
        folded_.insert(address);
    } else if (input.did == action::open) {
        open_subtree(edited);
    } else if (input.did == action::show_menu) {
        ImGui::OpenPopup("node menu");
    } else if (input.did == action::pick_up) {
        cargo_ = cargo{edited.chosen_node(), address};
    }
}

std::optional<draft_tree::drop> draft_tree::find_drop(const editor_state& edited) const {
    if (!canvas_.area().contains(pointer())) {
        return std::nullopt;
    }
    const auto gap = [&](std::size_t node) {
        return distance(canvas_.card_place(node).nearest_to(pointer()), pointer());
    };
    std::size_t nearest = 0;
    for (std::size_t node = 1; node < addresses_.size(); ++node) {
        nearest = gap(node) < gap(nearest) ? node : nearest;
    }
    const box card = canvas_.card_place(nearest);
    const json::value& there = *ai::node_at(edited.root(), addresses_[nearest]);
    const float share = (pointer().y - card.low.y) / card.size().y;
    if (gap(nearest) > px(30)) {
        // In the open, it goes last under the root.
        return drop{0, takes_children(edited, edited.root()["root"]) ? ai::placement::inside
                                                                     : ai::placement::after};
    }
    const bool is_in_the_middle = share > 0.28F && share < 0.72F;
    const bool has_room = kind_of(edited, there) == ai::node_kind::composite ||
                          (takes_children(edited, there) && ai::children_of(there).empty());
    if (is_in_the_middle && !has_room && takes_children(edited, cargo_->node) &&
        ai::children_of(cargo_->node).empty()) {
        return drop{nearest, ai::placement::around};
    }
    if (takes_children(edited, there) && (is_in_the_middle || nearest == 0)) {
        return drop{nearest, ai::placement::inside};
    }
    // Just under an open composite in an outline is before its first child.
    const bool is_open =
        nearest + 1 < addresses_.size() && is_above(addresses_[nearest], addresses_[nearest + 1]);
    if (share > 0.5F && is_open && has_room && canvas_.style() == tree_style::outline) {
        return drop{nearest + 1, ai::placement::before};
    }
    return drop{nearest, share < 0.5F ? ai::placement::before : ai::placement::after};
}

std::optional<ai::tree_edit> draft_tree::dropped(const editor_state& edited, const drop& target) const {
    const ai::node_address& address = addresses_[target.node];
    return cargo_->from
               ? ai::move_node(edited.root(), edited.catalogue(), *cargo_->from, address, target.place)
               : ai::add_node(edited.root(), edited.catalogue(), address, target.place, cargo_->node);
}

void draft_tree::draw_drop(const drop& target) const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect(to_imgui(canvas_.area().low), to_imgui(canvas_.area().high), true);
    const box card = canvas_.card_place(target.node);
    if (target.place == ai::placement::inside || target.place == ai::placement::around) {
        const box marked = card.grown(target.place == ai::placement::around ? px(4) : 0);
        fill_box(canvas, marked, faded(theme::accent, 0.2F), px(4));
        outline_box(canvas, marked, theme::accent, px(4), px(2));
    } else {
        float y = card.low.y - px(2);
        for (std::size_t node = target.node;
             target.place == ai::placement::after && node < addresses_.size() &&
             (node == target.node || is_above(addresses_[target.node], addresses_[node]));
             ++node) {
            const box below = canvas_.card_place(node);
            y = below.low.x < card.high.x ? below.high.y + px(2) : y;
        }
        fill_box(canvas, {{card.low.x, y - px(1)}, {card.high.x, y + px(1)}}, theme::accent);
        draw_icon(canvas, icon::dot, {card.low.x, y}, px(10), theme::accent);
    }
    canvas.PopClipRect();
}

void draft_tree::draw_cargo(editor_state& edited) {
    const std::optional<drop> target = find_drop(edited);
    const std::optional<ai::tree_edit> edit = target ? dropped(edited, *target) : std::nullopt;
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        edited.apply(edit);
        edited.asks_for_fields = edit && !cargo_->from;
        cargo_.reset();
        return;
    }
    canvas_.scroll_towards(pointer());
    std::string words = title_of_written(cargo_->node);
    if (edit) {
        constexpr std::array<std::string_view, 4> joints{" before ", " after ", " inside ", " around "};
        draw_drop(*target);
        words.append(joints[static_cast<std::size_t>(target->place)])
            .append(title_of_written(*ai::node_at(edited.root(), addresses_[target->node])));
    }
    show_tip(words);
}

bool draft_tree::draw_menu(editor_state& edited) {
    bool extracts = false;
    std::optional<ai::placement> adds;
    if (ImGui::BeginPopup("node menu")) {
        const json::value file = edited.root();
        const json::value node = edited.chosen_node();
        const ai::node_address address = edited.chosen();
        ImGui::Dummy({px(190), 0});
        for (const auto& [label, place] : {std::pair{"Add inside…", ai::placement::inside},
                                           {"Add after…", ai::placement::after},
                                           {"Wrap in…", ai::placement::around}}) {
            adds = menu_row(label, place != ai::placement::inside || takes_children(edited, node)) ? place
                                                                                                   : adds;
        }
        if (menu_row("Unwrap", ai::children_of(node).size() == 1)) {
            edited.apply(ai::unwrap_node(file, edited.catalogue(), address));
        }
        for (const auto& [label, direction, keys] :
             {std::tuple{"Move earlier", -1, "Ctrl+Up"}, {"Move later", 1, "Ctrl+Down"}}) {
            if (const auto moved = ai::reorder_node(file, address, direction);
                menu_row(label, moved.has_value(), keys)) {
                edited.apply(moved);
            }
        }
        ImGui::Separator();
        if (menu_row("Cut", true, "Ctrl+X")) {
            copy_branch(edited);
            remove_branch(edited);
        }
        if (menu_row("Copy", true, "Ctrl+C")) {
            copy_branch(edited);
        }
        if (menu_row("Paste", true, "Ctrl+V")) {
            paste_branch(edited);
        }
        if (menu_row("Duplicate")) {
            edited.add(address, ai::placement::after, node);
        }
        if (menu_row("Delete", true, "Del")) {
            remove_branch(edited);
        }
        ImGui::Separator();
        if (kind_of(edited, node) != ai::node_kind::subtree) {
            extracts = menu_row("Extract a subtree…");
        } else if (menu_row("Open the subtree")) {
            open_subtree(edited);
        }
        ImGui::EndPopup();
    }
    if (adds) {
        menu_placement_ = *adds;
        ImGui::OpenPopup("node palette");
    }
    if (ImGui::BeginPopup("node palette")) {
        if (const auto* type = menu_palette_.draw_menu(edited.catalogue(),
                                                       menu_placement_ == ai::placement::around ? 1 : 0)) {
            edited.add(ai::node_address(edited.chosen()), menu_placement_, ai::new_node(*type));
        }
        ImGui::EndPopup();
    }
    return extracts;
}

bool draft_tree::draw(editor_state& edited, vec2 size) {
    if (std::exchange(shown_file_, edited.file()) != edited.file()) {
        folded_.clear();
        cargo_.reset();
        canvas_.cut();
    }
    canvas_content content{.cards_can_move = true};
    ai::node_address address;
    addresses_.clear();
    list_nodes(edited, edited.root()["root"], address, 0, content);
    content.card_of = [&](std::size_t node) { return card_at(edited, addresses_[node]); };
    const canvas_input input = canvas_.draw(content, size);
    if (edited.root()["root"] == ai::blank_tree()["root"]) {
        constexpr std::string_view hint = "Drag a node here from the palette, or click one.";
        const std::string fitted = fit_text(hint, size.x - px(16));
        draw_text(*ImGui::GetWindowDrawList(), canvas_.area().centre() + vec2{-measure(fitted).x / 2, px(30)},
                  fitted, theme::muted);
    }
    if (cargo_) {
        draw_cargo(edited);
    } else {
        act_on(edited, input);
    }
    return draw_menu(edited);
}

void draft_tree::move_choice(editor_state& edited, int direction) const {
    const auto present = std::find(addresses_.begin(), addresses_.end(), edited.chosen());
    if (present != addresses_.end() &&
        (direction < 0 ? present != addresses_.begin() : present + 1 != addresses_.end())) {
        edited.choose(present[direction]);
    }
}

void draft_tree::handle_keys(editor_state& edited) {
    const bool control = ImGui::GetIO().KeyCtrl;
    const int direction = (key_pressed(hotkey::down, true) ? 1 : 0) - (key_pressed(hotkey::up, true) ? 1 : 0);
    if (key_pressed(hotkey::escape)) {
        cargo_.reset();
    } else if (cargo_) {
        return;
    } else if (direction != 0 && control) {
        edited.apply(ai::reorder_node(edited.root(), edited.chosen(), direction));
    } else if (direction != 0) {
        move_choice(edited, direction);
    } else if (key_pressed(hotkey::left, true) && !edited.chosen().empty()) {
        edited.choose({edited.chosen().begin(), edited.chosen().end() - 1});
    } else if (key_pressed(hotkey::right, true)) {
        ai::node_address first = edited.chosen();
        first.push_back(0);
        edited.choose(first);
    } else if (key_pressed(hotkey::erase)) {
        remove_branch(edited);
    } else if (control && key_pressed(hotkey::c)) {
        copy_branch(edited);
    } else if (control && key_pressed(hotkey::x)) {
        copy_branch(edited);
        remove_branch(edited);
    } else if (control && key_pressed(hotkey::v)) {
        paste_branch(edited);
    }
}

} // namespace vigil::ui
