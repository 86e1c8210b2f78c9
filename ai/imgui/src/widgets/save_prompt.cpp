#include <vigil/ui/save_prompt.hpp>

#include <vigil/ui/imgui_versions.hpp>
#include <vigil/ui/widgets.hpp>

namespace vigil::ui {

save_prompt::outcome save_prompt::save(json::editable_document& document,
                                       const std::filesystem::path& target) {
    target_ = target.empty() ? document.file() : target;
    return try_saving(document, {});
}

void save_prompt::ask_about_unsaved(const json::editable_document& document,
                                    const std::filesystem::path& target, bool in_place) {
    target_ = target.empty() ? document.file() : target;
    title_ = "Save your edits?";
    message_ = target_.filename().string() + " has edits that are not saved.";
    choices_ = {in_place ? choice{"Save", outcome::saved} : choice{"Save a copy", outcome::copied},
                {"Discard", outcome::discarded},
                {"Cancel", outcome::cancelled}};
}

void save_prompt::ask_about_errors(const json::editable_document& document,
                                   const std::filesystem::path& target, bool in_place) {
    target_ = target.empty() ? document.file() : target;
    title_ = "Save with errors?";
    message_ =
        target_.filename().string() + " has errors. Nothing that uses it will load until they are put right.";
    choices_ = {{"Save with errors", in_place ? outcome::saved : outcome::copied},
                {"Cancel", outcome::cancelled}};
}

save_prompt::outcome save_prompt::try_saving(json::editable_document& document, json::save_consent consent) {
    const std::string name = target_.filename().string();
    const bool in_place = target_ == document.file();
    try {
        switch (in_place ? document.save(consent) : document.save_as(target_, consent)) {
        case json::save_result::saved:
            return outcome::saved;
        case json::save_result::changed_on_disk:
            title_ = in_place ? "The file has changed on disk" : "The file exists";
            message_ = name + (in_place ? " was changed by another program after it was opened here."
                                        : " is there already, and saving would replace it.");
            consent.overwrite = true;
            choices_ = {{"Overwrite it", outcome::saved, consent}, {"Discard my edits", outcome::discarded}};
            break;
        case json::save_result::would_drop_comments:
            title_ = "Save without those comments?";
            message_ = name + " has comments in what you deleted or changed, which saving would remove.";
            consent.drop_comments = true;
            choices_ = {{"Save without comments", outcome::saved, consent}};
            break;
        }
    } catch (const json::file_error& failure) {
        title_ = "Not saved";
        message_ = std::string(failure.what()) + "\nThe file is unchanged, and your edits are still here.";
        choices_ = {{"Try again", outcome::saved, consent}};
        if (offers_copy_) {
            choices_.push_back({"Save a copy", outcome::copied});
        }
    }
    choices_.push_back({"Cancel", outcome::cancelled});
    return outcome::none;
}

save_prompt::outcome save_prompt::draw(json::editable_document& document) {
    if (!is_open()) {
        return outcome::none;
    }
    choice chosen{};
    if (begin_dialog("save prompt")) {
        text(title_, theme::text, face::title);
        wrapped_text(message_, theme::muted);
        ImGui::Dummy({0, px(6)});
        for (const choice& offered : choices_) {
            chosen = button(offered.label) ? offered : chosen;
            ImGui::SameLine();
        }
        chosen = key_pressed(hotkey::escape) ? choices_.back() : chosen;
        if (chosen.wanted != outcome::none) {
            choices_.clear();
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }

    return chosen.wanted == outcome::saved ? try_saving(document, chosen.consent) : chosen.wanted;
}

} // namespace vigil::ui
