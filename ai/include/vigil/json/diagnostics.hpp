#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace vigil::json {

/// A field's name or an item's index.
using path_step = std::variant<std::string, std::size_t>;

struct location {
    std::string file;
    /// A path such as `npcs[2].patrol[1]`, a line and column, or empty for the whole file.
    std::string place;
    /// The same path as data, from the top of the file. It is empty for a line and column.
    std::vector<path_step> steps;

    location field(std::string_view name) const;
    location item(std::size_t index) const;

    friend bool operator==(const location& a, const location& b) {
        return a.file == b.file && a.place == b.place;
    }
};

enum class severity { error, warning };

struct diagnostic {
    json::severity severity = severity::error;
    location where;
    /// What is wrong, in lower case and with no full stop: `unknown field "patorl"`.
    std::string cause;
    /// What is likely to put it right, or empty: `did you mean "patrol"?`.
    std::string fix;
    /// A tree is past a limit on its size, so the rest of it was not read.
    bool is_tree_limit = false;

    bool operator==(const diagnostic& other) const;
};

/// `yard.json: npcs[2].patorl: unknown field "patorl"; did you mean "patrol"?`
std::string to_string(const diagnostic& problem);

/// Collects the problems of any number of files, so that a user sees them all at once.
class diagnostics {
public:
    /// Problems past this many are only counted.
    static constexpr std::size_t most_kept = 1000;

    /// One that is already there is not listed again.
    void add(diagnostic problem);
    void add(const diagnostics& others);
    void error(location where, std::string cause, std::string fix = {});
    void warning(location where, std::string cause, std::string fix = {});

    const std::vector<diagnostic>& all() const { return kept_; }
    std::size_t left_out() const { return left_out_; }
    bool empty() const;
    /// Whether more problems would only be counted, so that working out their words is wasted.
    bool is_full() const { return kept_.size() >= most_kept; }
    bool has_errors() const { return error_count_ > 0; }
    /// Grows with every error, a repeated one too: compare it before and after a piece of work.
    std::size_t error_count() const { return error_count_; }

    /// One problem a line, with no line break at the end. Warnings are marked as such.
    std::string text() const;
    /// Throws `load_error` if there are errors.
    void throw_if_errors() const;

private:
    std::vector<diagnostic> kept_;
    std::size_t left_out_ = 0;
    std::size_t error_count_ = 0;
};

/// Its message is the problems' `text()`.
class load_error : public std::runtime_error {
public:
    explicit load_error(const diagnostics& problems);
    const diagnostics& problems() const { return problems_; }

private:
    diagnostics problems_;
};

} // namespace vigil::json
