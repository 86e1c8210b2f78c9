#include <vigil/ui/tree_editor.hpp>

#include <vigil/text.hpp>
#include <vigil/ui/detail/sentence.hpp>

#include <algorithm>
#include <iostream>
#include <utility>

namespace vigil::ui {
namespace {

constexpr double seconds_between_looks_at_the_disk = 0.5;
constexpr std::size_t most_problem_rows = 3;

float problem_row_height() {
    return ImGui::GetTextLineHeightWithSpacing() + px(2);
}

} // namespace

tree_editor::~tree_editor() {
    try {
        if (has_unsaved()) {
            std::cerr << printable(edited_.documents.save_copy()) << '\n';
        }
    } catch (const std::exception& failure) {
        std::cerr << "The trees' unsaved edits could not be kept: " << printable(failure.what()) << '\n';
    }
}

bool tree_editor::open(const std::filesystem::path& file, json::diagnostics& problems) {
    const std::filesystem::path normal = json::normal_path(file);
    if (!edited_.documents.exists(normal)) {
        edited_.documents.start(normal);
    }
    return edited_.documents.open(normal, problems) && edited_.go_to({normal, {}});
}

void tree_editor::ask_for_new(ai::entity agent, std::string agent_name) {
    name_dialog_.ask(edited_, name_dialog::purpose::start, agent, std::move(agent_name));
}

void tree_editor::undo() {
    if (const auto place = edited_.documents.undo(); place && edited_.documents.is_open(place->file)) {
        edited_.go_to(*place);
    }
    edited_.message.clear();
}

void tree_editor::redo() {
    if (const auto place = edited_.documents.redo()) {
        edited_.go_to(*place);
    }
    edited_.message.clear();
}

void tree_editor::draw_file_menu() {
    ai::tree_documents& documents = edited_.documents;
    const auto label_of = [&](const std::filesystem::path& file) {
        return file.filename().string() + (documents.is_unsaved(file) ? " *" : "");
    };
    const std::string label = edited_.has_file() ? label_of(file()) : "No tree";
    ImGui::SetNextItemWidth(std::clamp(measure(label).x + px(40), px(120), px(220)));
    if (!begin_choice("file", label)) {
        tooltip(file().string());
        return;
    }
    using purpose = name_dialog::purpose;
    for (const auto& [words, wanted] :
         {std::pair{"New…", purpose::start}, {"Open…", purpose::open}, {"Save as…", purpose::save_as}}) {
        if ((edited_.has_file() || wanted != purpose::save_as) && list_row(words)) {
            name_dialog_.ask(edited_, wanted);
        }
    }
    ImGui::Separator();
    for (const std::filesystem::path& other : documents.trees()) {
        ImGui::PushID(other.string().c_str());
        if (list_row(label_of(other), other == file(), other.parent_path().filename().string())) {
            edited_.go_to({other, {}});
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
}

void tree_editor::draw_bar() {
    if (edited_.can_go_back()) {
        if (icon_button(icon::left, "Back to the tree that uses this one")) {
            edited_.go_back();
        }
        ImGui::SameLine(0, px(3));
    }
    draw_file_menu();
    ImGui::SameLine(0, px(3));
    if (button("Save", has_unsaved())) {
        save_all();
    }
    tooltip("Write every edited file (Ctrl+S).");
    ImGui::SameLine(0, px(10));
    if (guarded_icon(icon::undo, edited_.documents.can_undo(), "Undo (Ctrl+Z)")) {
        undo();
    }
    ImGui::SameLine(0, px(3));
    if (guarded_icon(icon::redo, edited_.documents.can_redo(), "Redo (Ctrl+Y)")) {
        redo();
    }
    ImGui::SameLine(0, px(10));
    if (const bool is_graph = tree_.canvas().style() == tree_style::graph; button("Graph", is_graph)) {
        tree_.canvas().set_style(is_graph ? tree_style::outline : tree_style::graph, !is_graph);
    }
    tooltip("Spread the tree out from left to right.");
    tree_.canvas().draw_zoom_buttons();
}

void tree_editor::draw_overtaken_notice() {
    row_text("Another program has changed this file. Your edits are not saved.", theme::warning);
    ImGui::SameLine();
    const bool keeps = button("Keep my edits");
    ImGui::SameLine();
    if (button("Discard my edits")) {
        edited_.documents.discard(file());
    } else if (keeps) {
        edited_.documents.reinstate(file());
    }
}

void tree_editor::draw_forms() {
    if (std::exchange(last_chosen_, edited_.chosen()) != edited_.chosen() || edited_.asks_for_fields) {
        shows_keys_ = false;
    }
    shows_keys_ = !tab("Node", !shows_keys_) && shows_keys_;
    ImGui::SameLine(0, px(2));
    shows_keys_ = tab("Keys", shows_keys_) || shows_keys_;
    ImGui::BeginChild(shows_keys_ ? "keys" : "node");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
    if (shows_keys_) {
        draw_key_table(edited_);
    } else {
        form_.draw(edited_);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

std::vector<json::diagnostic> tree_editor::list_problems() {
    json::diagnostics all = edited_.documents.problems(file());
    all.add(edited_.documents.refusal());
    std::vector<json::diagnostic> sorted = all.all();
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const auto& a, const auto& b) { return a.severity < b.severity; });
    return sorted;
}

void tree_editor::draw_status(const std::vector<json::diagnostic>& problems) {
    ImGui::BeginChild("problems", {0, static_cast<float>(most_problem_rows) * problem_row_height()});
    int row = 0;
    for (const json::diagnostic& problem : problems) {
        const vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
        draw_icon(*ImGui::GetWindowDrawList(), icon::warning, corner + vec2{px(7), px(9)}, px(10),
                  colour_of(problem.severity));
        ImGui::SetCursorScreenPos(to_imgui(corner + vec2{px(22), 0}));
        const std::filesystem::path where = problem.where.file;
        const std::optional<ai::node_field> place = ai::locate(problem.where);
        const std::string words = plain_sentence(words_of(problem));
        ImGui::PushID(++row);
        if (list_row(words, false,
                     where == file() ? (place ? "" : problem.where.place) : where.filename().string())) {
            if (place) {
                edited_.go_to({where, place->node});
            }
            shows_keys_ = !place && where == file();
        }
        tooltip(words);
        ImGui::PopID();
    }
    if (problems.empty()) {
        text("No errors or warnings.", theme::faint, face::caption);
    }
    ImGui::EndChild();

    const bool is_held_back = edited_.watched() != nullptr && !edited_.documents.refusal().empty();
    const std::string_view usual =
        is_held_back ? "Not running yet: the last version that loaded runs until the errors are put right."
                     : "Drag nodes to move them. Right-click for more. Enter finds a node to add.";
    if (edited_.message.empty()) {
        text(fit_text(usual, ImGui::GetContentRegionAvail().x, face::caption),
             is_held_back ? theme::warning : theme::faint, face::caption);
    } else {
        wrapped_text(edited_.message, edited_.message_paint, face::caption);
    }
    status_overflow_ = last_widget().size().y - measure({}, face::caption).y;
    name_widget("status " + edited_.message, last_widget());
}

void tree_editor::handle_keys() {
    const bool is_busy = std::exchange(was_typing_, is_typing() || any_popup_is_open()) || was_typing_;
    if (std::exchange(saves_next_, false)) {
        save_all();
    }
    if (!ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows) || any_popup_is_open()) {
        return;
    }
    context::current().claims_keys = true;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyCtrl && key_pressed(hotkey::s)) {
        stop_typing();
        saves_next_ = true;
    } else if (is_busy) {
        return;
    } else if (io.KeyCtrl &&
               (key_pressed(hotkey::y, true) || (io.KeyShift && key_pressed(hotkey::z, true)))) {
        redo();
    } else if (io.KeyCtrl && key_pressed(hotkey::z, true)) {
        undo();
    } else if (key_pressed(hotkey::enter)) {
        palette_.take_keyboard();
    } else if (edited_.has_file()) {
        tree_.handle_keys(edited_);
    }
}

void tree_editor::draw(const ai::debug_focus* watched) {
    const bool has_appeared =
        std::exchange(drawn_on_frame_, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount();
    if (has_appeared || ImGui::GetTime() - refreshed_at_ > seconds_between_looks_at_the_disk) {
        refreshed_at_ = ImGui::GetTime();
        edited_.documents.refresh();
    }
    if (has_appeared && !any_popup_is_open()) {
        ImGui::SetWindowFocus();
    }
    draw_bar();
    if (edited_.has_file() && edited_.documents.is_overtaken(file())) {
        draw_overtaken_notice();
    } else if (edited_.has_file() && edited_.documents.damage(file()).has_errors()) {
        json::diagnostic first = edited_.documents.damage(file()).all().front();
        first.where.file = file().filename().string();
        wrapped_text("The file is broken on disk, so this is its last good version. " +
                         json::to_string(first),
                     theme::warning);
        name_widget("broken on disk", last_widget());
    }
    edited_.begin_frame(watched);
    if (!edited_.has_file()) {
        wrapped_text("Start or open a tree from the list above.", theme::muted);
        handle_keys();
        return;
    }
    const vec2 room = from_imgui(ImGui::GetContentRegionAvail());
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float palette_width = std::round(std::clamp(room.x * 0.18F, px(60), px(190)));
    const float form_width = std::round(std::clamp(room.x * 0.36F, px(100), px(360)));
    const float height = std::max(room.y, px(150));

    ImGui::BeginChild("palette", {palette_width, height});
    const node_palette::choice picked = palette_.draw(edited_.catalogue());
    ImGui::EndChild();
    if (picked.picked != nullptr) {
        edited_.add(ai::new_node(*picked.picked));
    } else if (picked.dragged != nullptr) {
        tree_.carry(*picked.dragged);
    }

    ImGui::SameLine();
    ImGui::BeginChild("middle", {std::max(room.x - palette_width - form_width - 2 * gap, px(40)), height},
                      false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const float below = static_cast<float>(most_problem_rows) * problem_row_height() +
                        ImGui::GetFrameHeightWithSpacing() + std::min(status_overflow_, height / 4);
    if (tree_.draw(edited_, {ImGui::GetContentRegionAvail().x, height - below})) {
        name_dialog_.ask(edited_, name_dialog::purpose::extract);
    }
    draw_status(list_problems());
    ImGui::EndChild();

    ImGui::SameLine();
    ImGui::BeginChild("forms", {0, height});
    draw_forms();
    ImGui::EndChild();
    handle_keys();
}

void tree_editor::draw_dialogs() {
    name_dialog_.draw(edited_);
    saver_.draw(edited_);
}

} // namespace vigil::ui
