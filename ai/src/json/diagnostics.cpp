#include <vigil/json/diagnostics.hpp>
#include <vigil/portable.hpp>

#include <vigil/text.hpp>

#include <algorithm>

namespace vigil::json {

location location::field(std::string_view name) const {
    location inner{file, place + (place.empty() ? "" : ".") + std::string(name), steps};
    inner.steps.emplace_back(std::string(name));
    return inner;
}

location location::item(std::size_t index) const {
    location inner{file, place + '[' + std::to_string(index) + ']', steps};
    inner.steps.emplace_back(index);
    return inner;
}

std::string to_string(const diagnostic& problem) {
    std::string text;
    for (const std::string* part : {&problem.where.file, &problem.where.place}) {
        if (!part->empty()) {
            text += *part + ": ";
        }
    }
    if (problem.severity == severity::warning) {
        text += "warning: ";
    }
    text += problem.cause;
    return printable(problem.fix.empty() ? text : text + "; " + problem.fix);
}

bool diagnostic::operator==(const diagnostic& other) const = default;

bool diagnostics::empty() const {
    return kept_.empty();
}

void diagnostics::add(diagnostic problem) {
    const bool is_error = problem.severity == severity::error;
    error_count_ += is_error ? 1 : 0;
    // Warnings leave room, so that they can never hide the first errors.
    if (kept_.size() >= (is_error ? most_kept : most_kept / 2)) {
        ++left_out_;
    } else if (std::find(kept_.begin(), kept_.end(), problem) == kept_.end()) {
        kept_.push_back(std::move(problem));
    }
}

void diagnostics::add(const diagnostics& others) {
    const std::size_t errors = error_count_ + others.error_count_;
    for (const diagnostic& problem : others.kept_) {
        add(problem);
    }
    left_out_ += others.left_out_;
    error_count_ = errors;
}

void diagnostics::error(location where, std::string cause, std::string fix) {
    add({severity::error, std::move(where), std::move(cause), std::move(fix)});
}

void diagnostics::warning(location where, std::string cause, std::string fix) {
    add({severity::warning, std::move(where), std::move(cause), std::move(fix)});
}

std::string diagnostics::text() const {
    std::string lines;
    for (const diagnostic& problem : kept_) {
        lines += (lines.empty() ? "" : "\n") + to_string(problem);
    }
    return left_out_ == 0 ? lines : lines + "\nand more problems that are not listed";
}

load_error::load_error(const diagnostics& problems) : runtime_error(problems.text()), problems_(problems) {}

void diagnostics::throw_if_errors() const {
    if (has_errors()) {
        fail<load_error>(*this);
    }
}

} // namespace vigil::json
