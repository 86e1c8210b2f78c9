#pragma once

#include <vigil/json/diagnostics.hpp>
#include <vigil/json/parse.hpp>
#include <vigil/json/shape.hpp>
#include <vigil/vec2.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace vigil::json {

/// A value in a user's file, with its place. Cheap to copy; the value and the diagnostics must outlive it.
///
///     const reader file(parsed, problems);
///     file.check(scenario_shape);
///     const double seconds = file["seconds"].number({0, 3600}).value_or(10);
///     for (const reader& each : file["expect"].items()) { ... }
///
/// A field that was left out is an absent reader, whose getters give nothing and report nothing. On a value
/// of the wrong kind or out of range they report it and give nothing, so reading goes on to find the other
/// problems. What both `check` and a getter find is listed once.
class reader {
public:
    reader(const document& parsed, diagnostics& problems);
    reader(const value& root, location where, diagnostics& problems);
    reader(document&&, diagnostics&) = delete;
    reader(value&&, location, diagnostics&) = delete;

    /// Whether it is in the file.
    explicit operator bool() const { return value_ != nullptr; }
    /// Null when absent.
    const value& raw() const;
    /// Its key as written, for one that came from `members`.
    std::string_view key() const { return key_; }
    /// An absent field has the place of the object that lacks it.
    location where() const;
    const std::string& file() const;
    diagnostics& problems() const { return *problems_; }

    void error(std::string cause, std::string fix = {}) const;
    void warning(std::string cause, std::string fix = {}) const;
    /// Reports `expected WHAT, found ...`, with `what` such as "a number or an expression".
    void expected(std::string_view what) const;
    /// Reports `unknown NOUN "name"`, with the nearest of `known`.
    void unknown(std::string_view noun, std::string_view name, const name_list& known) const;

    /// A field, in any letter case.
    reader operator[](std::string_view name) const;
    /// As above, and reports it if it is missing.
    reader required(std::string_view name) const;
    std::vector<reader> items() const;
    /// Absent past the end of the list.
    reader item(std::size_t index) const;
    std::vector<reader> members() const;

    std::optional<bool> boolean() const;
    std::optional<double> number(range allowed = {}) const;
    /// Takes 3.0 for 3.
    std::optional<std::int64_t> integer(range allowed = {}) const;
    std::optional<std::string> string() const;
    std::optional<vec2> point() const;
    /// The index of the word, which may be in any letter case.
    std::optional<std::size_t> choice(const name_list& words, std::string_view noun = "value") const;
    /// A string that names another file, relative to this one.
    std::optional<std::filesystem::path> path() const;

    /// Reports unless this is an object whose fields are all among `known`, each given once. Returns whether
    /// it is an object, and so worth reading on.
    bool check_fields(const name_list& known, std::string_view noun = "field") const;
    /// Reports every way in which this and all below it differ from `wanted`. Returns whether there was none.
    bool check(const shape& wanted) const;

private:
    struct trail;
    reader(const value* found, diagnostics* problems, std::shared_ptr<const trail> parent,
           std::string_view key, std::size_t index);
    bool has_kind(kind wanted, std::string_view what) const;
    std::shared_ptr<const trail> own_trail() const;

    const value* value_ = nullptr;
    diagnostics* problems_ = nullptr;
    std::shared_ptr<const trail> parent_;
    std::string_view key_;
    std::size_t index_ = 0;
};

} // namespace vigil::json
