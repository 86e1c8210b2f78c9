#pragma once

#include <vigil/ui/detail/palette.hpp>

namespace vigil::ui {

/// The chosen node's type, name, parameters and note, with the fields that its parent reads from it.
class node_form {
public:
    void draw(editor_state& edited);

private:
    node_palette types_;
    /// What a list offers, found when it was opened.
    std::vector<std::string> offered_;
};

/// The file's keys and semaphores.
void draw_key_table(editor_state& edited);

/// A drop-down list of words. Gives the one picked.
std::optional<std::string> pick_word(const char* id, std::string_view current,
                                     const std::vector<std::string>& words);

} // namespace vigil::ui
