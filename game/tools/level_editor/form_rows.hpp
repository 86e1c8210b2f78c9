#pragma once

#include "game/tools/level_editor/edits.hpp"

namespace vigil::tools {

/// What is not JSON is kept as a string, which is then a place's letter or shows up as a problem.
json::value value_of_typing(const std::string& typed);
std::string typing_of(const json::value& written);

/// The rows that a part's form is made of. An empty field means the default, which `hint` shows. What the
/// user changes is collected in `change`.
class form_rows {
public:
    form_rows(const level_part& part, level_edit& change)
        : part_(part), written_(json_of(change.root(), part)), change_(change) {}

    static void label(std::string_view words, float width = 78, bool is_set = false);
    /// Gives the new text when it has been changed.
    static std::optional<std::string> field(std::string_view name, std::string shown, std::string_view hint);

    void words(std::string_view name, std::string_view key, std::string_view hint = {});
    void data(std::string_view name, std::string_view key, std::string_view hint = {});
    /// A field for any name, beside a list of the known ones.
    void named_choice(const char* name, std::string_view key, std::string_view hint,
                      const std::vector<std::string>& known);
    /// A list of names, typed with commas between.
    void names(std::string_view name, std::string_view key, std::string_view hint);
    /// `present` is its value now, written or not.
    void flag(std::string_view name, std::string_view key, bool present);
    /// A member of one of the part's objects, such as "stats".
    void entry(std::string_view group, std::string_view key, const std::string& hint,
               std::string_view description);

protected:
    void set_words(std::string_view key, const std::string& typed);

    level_part part_;
    json::value written_;
    level_edit& change_;
};

} // namespace vigil::tools
