#pragma once

#include <vigil/json/editable.hpp>

#include <string>
#include <vector>

namespace vigil::ui {

/// Saves a document, and asks first where comments, a newer file or unsaved edits would be lost.
class save_prompt {
public:
    enum class outcome {
        /// Nothing was asked, or there is no answer yet.
        none,
        saved,
        /// The user wants the edits thrown away, which is the caller's to do.
        discarded,
        /// The file cannot be written, and the user wants a copy elsewhere, which is the caller's to make.
        copied,
        cancelled
    };

    save_prompt() = default;
    explicit save_prompt(bool offers_copy) : offers_copy_(offers_copy) {}

    /// Saves now if nothing stands in the way, and otherwise opens a dialog. `target` may name another file.
    outcome save(json::editable_document& document, const std::filesystem::path& target = {});

    /// Offers to save or discard, as before quitting. Unless it may save `in_place`, it offers a copy.
    void ask_about_unsaved(const json::editable_document& document, const std::filesystem::path& target = {},
                           bool in_place = true);

    /// Asks before a file that does not load is written.
    void ask_about_errors(const json::editable_document& document, const std::filesystem::path& target = {},
                          bool in_place = true);

    bool is_open() const { return !choices_.empty(); }

    /// Call on every frame with the same document, outside any panel. Gives each outcome once.
    outcome draw(json::editable_document& document);

private:
    struct choice {
        std::string label;
        outcome wanted;
        json::save_consent consent;
    };

    outcome try_saving(json::editable_document& document, json::save_consent consent);

    bool offers_copy_ = false;
    std::filesystem::path target_;
    std::string title_;
    std::string message_;
    std::vector<choice> choices_;
};

} // namespace vigil::ui
