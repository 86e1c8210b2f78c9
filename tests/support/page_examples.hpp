#pragma once

#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <sstream>

namespace vigil::tests {

/// A fenced block of a page under docs/.
struct example {
    std::string language;
    /// Follows the language on the fence's line.
    std::string file;
    std::string text;
};

inline std::vector<example> examples_in(const std::string& page) {
    std::istringstream lines(read_text(source_folder() / "docs" / page));
    std::vector<example> examples;
    bool inside = false;
    for (std::string line; std::getline(lines, line);) {
        const bool fence = line.starts_with("```");
        inside = inside != fence;
        if (fence && inside) {
            example& opened = examples.emplace_back();
            std::istringstream(line.substr(3)) >> opened.language >> opened.file;
        } else if (inside) {
            examples.back().text += line + '\n';
        }
    }
    return examples;
}

} // namespace vigil::tests
