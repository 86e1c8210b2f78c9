#include <vigil/ui/detail/file_dialogs.hpp>

#include <vigil/json/names.hpp>
#include <vigil/text.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace vigil::ui {
namespace {

struct dialog_words {
    std::string_view title;
    std::string_view verb;
};

/// By purpose.
constexpr std::array<dialog_words, 4> words_by_purpose{{{"New tree", "Create"},
                                                        {"Open a tree", "Open"},
                                                        {"Save the tree as", "Save as"},
                                                        {"Extract a subtree", "Extract"}}};

/// A name that any system takes for a file, and that leads to no other folder.
std::string file_stem_for(std::string_view name) {
    std::string stem = json::lower_case(name.substr(0, 60));
    std::replace_if(
        stem.begin(), stem.end(),
        [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); }, '_');
    return stem.find_first_not_of('_') == stem.npos ? "untitled" : stem;
}

/// Of a tree. A level that was given one is the host's to judge.
bool has_errors(ai::tree_documents& documents, const std::filesystem::path& file) {
    return documents.root(file).find("root") != nullptr && documents.problems(file).has_errors();
}

} // namespace

void name_dialog::ask(editor_state& edited, purpose wanted, ai::entity agent, std::string agent_name) {
    const ai::tree_host& host = edited.documents.host();
    *this = {};
    purpose_ = wanted;
    // Such a file is never written where it is. Beside the one that names it, it is found however that is
    // spelt.
    goes_to_copy_ = !host.trusts_paths() && (wanted == purpose::start || wanted == purpose::extract);
    const bool stays_beside =
        edited.has_file() && (goes_to_copy_ || (host.trusts_paths() && !agent.is_set()));
    folder_ = stays_beside ? edited.file().parent_path() : host.home_folder();
    if (const auto giver = agent.is_set() ? host.give_tree(agent, folder_ / "untitled.json") : std::nullopt) {
        agent_ = agent;
        folder_ = goes_to_copy_ ? std::filesystem::path(giver->file).parent_path() : folder_;
    }
    agent_name_ = std::move(agent_name);
    gives_to_agent_ = agent_.is_set();
    if (wanted == purpose::open) {
        neighbours_ = edited.documents.trees_in(folder_);
        return;
    }
    const std::string name = wanted == purpose::start     ? agent_name_
                             : wanted == purpose::extract ? edited.chosen_node()["name"].string()
                                                          : edited.file().stem().string();
    typed_ = ai::unused_tree_path(edited.documents, folder_, file_stem_for(name)).filename().string();
}

std::filesystem::path name_dialog::typed_file() const {
    return json::normal_path(folder_ /
                             (json::lower_case(typed_).ends_with(".json") ? typed_ : typed_ + ".json"));
}

void name_dialog::start_tree(editor_state& edited, const std::filesystem::path& file) const {
    ai::tree_documents::changes changed{{file, ai::blank_tree()}};
    if (const auto giver = gives_to_agent_ ? edited.documents.host().give_tree(agent_, file) : std::nullopt) {
        changed[json::normal_path(giver->file)] = giver->root;
    }
    edited.apply(changed, {file, {}});
}

bool name_dialog::carry_out(editor_state& edited) {
    const std::filesystem::path file = typed_file();
    ai::tree_documents& documents = edited.documents;
    if (purpose_ == purpose::open) {
        json::diagnostics problems;
        obstacle_ = documents.open(file, problems) ? "" : problems.text();
        return obstacle_.empty() && edited.go_to({file, {}});
    }
    const bool is_inline =
        purpose_ == purpose::extract &&
        edited.root()["subtrees"].find(documents.reference_to(edited.file(), file)) != nullptr;
    const bool is_taken =
        is_inline || documents.exists(file) || (!goes_to_copy_ && json::disk().exists(file));
    if (is_taken && (purpose_ != purpose::save_as || (file != edited.file() && documents.is_unsaved(file)))) {
        obstacle_ = file.filename().string() + " is there already. Choose another name.";
        return false;
    }
    if (purpose_ == purpose::start) {
        start_tree(edited, file);
    } else if (purpose_ == purpose::extract) {
        const auto made = ai::extract_subtree(edited.root(), edited.catalogue(), edited.chosen(),
                                              documents.reference_to(edited.file(), file));
        edited.apply({{edited.file(), made->outer.file},
                      {file, documents.relocated(made->subtree, edited.file(), file)}},
                     {edited.file(), made->outer.focus});
    } else if (json::disk().exists(file) && std::exchange(warned_of_, file) != file) {
        obstacle_ = file.filename().string() + " is there already. Press Save as again to replace it.";
        return false;
    } else {
        try {
            documents.save_as(std::filesystem::path(edited.file()), file);
        } catch (const json::file_error& failure) {
            obstacle_ = failure.what();
            return false;
        }
        edited.go_to({file, edited.chosen()});
        edited.say("Saved " + file.string());
    }
    return true;
}

void name_dialog::draw(editor_state& edited) {
    if (!purpose_ || !begin_dialog("file name")) {
        return;
    }
    const dialog_words& words = words_by_purpose[static_cast<std::size_t>(*purpose_)];
    text(words.title, theme::text, face::title);
    wrapped_text(goes_to_copy_ ? "In the copy that saving makes"
                               : "In " + json::normal_path(std::filesystem::absolute(folder_ / ".")).string(),
                 theme::muted, face::caption);
    if (ImGui::IsWindowAppearing()) {
        give_keyboard_to_next_field();
    }
    ImGui::SetNextItemWidth(-1);
    bool is_confirmed = search_field("file name", typed_, "A name, or a path");
    if (!neighbours_.empty()) {
        ImGui::BeginChild("neighbours",
                          {0, px(std::min(24.0F * static_cast<float>(neighbours_.size()), 200.0F))});
        for (const std::filesystem::path& file : neighbours_) {
            if (list_row(file.filename().string())) {
                typed_ = file.filename().string();
                is_confirmed = true;
            }
        }
        ImGui::EndChild();
    }
    if (agent_.is_set()) {
        toggle(fit_text("Give it to " + agent_name_ + ", and restart", px(380)), gives_to_agent_);
    }
    if (!obstacle_.empty()) {
        wrapped_text(obstacle_, theme::warning);
    }
    ImGui::Dummy({0, px(6)});
    is_confirmed = guarded_button(words.verb, !typed_.empty(), {}) || is_confirmed;
    ImGui::SameLine();
    if (button("Cancel") || key_pressed(hotkey::escape) ||
        (is_confirmed && !typed_.empty() && carry_out(edited))) {
        purpose_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void tree_saver::save_all(editor_state& edited) {
    // A blank tree that has never been written counts as saved, until the user asks.
    if (edited.has_file() && edited.documents.host().trusts_paths() &&
        edited.documents.first_unsaved().empty() && !json::disk().exists(edited.file())) {
        asked_ = edited.file();
        conclude(edited, prompt_.save(edited.documents.document(asked_)));
    }
    task_ = is_closing() ? task_ : task::saving;
    go_on(edited);
}

void tree_saver::request_close(editor_state& edited) {
    task_ = task::closing;
    go_on(edited);
}

bool tree_saver::may_close(const editor_state& edited) {
    const bool granted = is_closing() && edited.documents.first_unsaved().empty();
    task_ = granted ? task::none : task_;
    return granted;
}

void tree_saver::go_on(editor_state& edited) {
    ai::tree_documents& documents = edited.documents;
    while (task_ != task::none && !prompt_.is_open() && !documents.first_unsaved().empty()) {
        asked_ = documents.first_unsaved();
        const bool saves_in_place = documents.host().trusts_paths();
        // A copy is of all the files at once.
        for (const std::filesystem::path& file : documents.trees()) {
            asked_ =
                !saves_in_place && documents.is_unsaved(file) && has_errors(documents, file) ? file : asked_;
        }
        if (is_closing()) {
            prompt_.ask_about_unsaved(documents.document(asked_), {}, saves_in_place);
        } else if (has_errors(documents, asked_)) {
            prompt_.ask_about_errors(documents.document(asked_), {}, saves_in_place);
        } else {
            conclude(edited, saves_in_place ? prompt_.save(documents.document(asked_))
                                            : save_prompt::outcome::copied);
        }
    }
    task_ = task_ == task::saving && documents.first_unsaved().empty() ? task::none : task_;
}

void tree_saver::conclude(editor_state& edited, save_prompt::outcome answer) {
    ai::tree_documents& documents = edited.documents;
    if (answer == save_prompt::outcome::saved) {
        documents.note_saved(asked_);
        if (has_errors(documents, asked_)) {
            edited.say("Saved, with errors: " + asked_.filename().string() + " will not load.",
                       theme::warning);
        } else {
            edited.say("Saved " + asked_.filename().string());
        }
    } else if (answer == save_prompt::outcome::copied) {
        try {
            edited.say(documents.save_copy());
        } catch (const std::exception& failure) {
            edited.say(std::string("Not copied: ") + failure.what(), theme::warning);
            task_ = task::none;
        }
    } else if (answer == save_prompt::outcome::discarded) {
        documents.discard(asked_);
    } else if (answer == save_prompt::outcome::cancelled) {
        task_ = task::none;
    }
}

void tree_saver::draw(editor_state& edited) {
    if (prompt_.is_open()) {
        conclude(edited, prompt_.draw(edited.documents.document(asked_)));
        go_on(edited);
    }
}

} // namespace vigil::ui
