#include <vigil/json/reader.hpp>

#include <vigil/json/write.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace vigil::json {
namespace {

/// A reader's index when it is a field, whose key is its last step, and when it is the top.
constexpr std::size_t is_field = std::numeric_limits<std::size_t>::max();
constexpr std::size_t is_top = is_field - 1;

/// Doubles hold every whole number up to this.
constexpr double largest_whole = 9007199254740992.0;

std::string describe(const value& found) {
    switch (found.kind()) {
    case kind::string:
        return "the string " + quote(found.string());
    case kind::array:
        return "a list of " + std::to_string(found.items().size());
    case kind::object:
        return "an object";
    default:
        return to_compact(found);
    }
}

std::string describe(range allowed) {
    if (allowed.least == allowed.most) {
        return to_compact(allowed.least);
    }
    if (!std::isfinite(allowed.most)) {
        return to_compact(allowed.least) + " or more";
    }
    if (!std::isfinite(allowed.least)) {
        return to_compact(allowed.most) + " or less";
    }
    return "a value from " + to_compact(allowed.least) + " to " + to_compact(allowed.most);
}

/// Whether a string holds a number or a boolean, as "3" does.
bool is_needlessly_quoted(const value& found) {
    constexpr std::size_t longest_number = 32;
    if (!found.is_string() || found.string().size() > longest_number) {
        return false;
    }
    diagnostics ignored;
    const auto inside = parse(found.string(), {}, ignored);
    return inside && (inside->root.is_number() || inside->root.is_boolean());
}

} // namespace

/// The steps from the top down to a reader's parent. Places are put into words only for problems.
struct reader::trail {
    std::shared_ptr<const trail> parent;
    std::string_view key;
    std::size_t index = 0;
    std::unique_ptr<const location> top;
};

reader::reader(const document& parsed, diagnostics& problems)
    : reader(parsed.root, {parsed.file.string(), ""}, problems) {}

reader::reader(const value& root, location where, diagnostics& problems)
    : value_(&root), problems_(&problems),
      parent_(std::make_shared<trail>(
          trail{.index = is_top, .top = std::make_unique<location>(std::move(where))})),
      index_(is_top) {}

std::shared_ptr<const reader::trail> reader::own_trail() const {
    return index_ == is_top ? parent_ : std::make_shared<trail>(trail{parent_, key_, index_, nullptr});
}

reader::reader(const value* found, diagnostics* problems, std::shared_ptr<const trail> parent,
               std::string_view key, std::size_t index)
    : value_(found), problems_(problems), parent_(std::move(parent)), key_(key), index_(index) {}

const value& reader::raw() const {
    static const value absent;
    return value_ != nullptr ? *value_ : absent;
}

location reader::where() const {
    std::vector<std::pair<std::string_view, std::size_t>> way;
    if (index_ != is_top) {
        way.emplace_back(key_, index_);
    }
    const trail* step = parent_.get();
    for (; step->index != is_top; step = step->parent.get()) {
        way.emplace_back(step->key, step->index);
    }
    location found = *step->top;
    for (const auto& next : std::views::reverse(way)) {
        if (next.second == is_field) {
            found.place.append(found.place.empty() ? "" : ".").append(next.first);
            found.steps.emplace_back(std::string(next.first));
        } else {
            found.place += '[' + std::to_string(next.second) + ']';
            found.steps.emplace_back(next.second);
        }
    }
    return found;
}

const std::string& reader::file() const {
    const trail* step = parent_.get();
    while (step->parent) {
        step = step->parent.get();
    }
    return step->top->file;
}

void reader::error(std::string cause, std::string fix) const {
    problems_->error(problems_->is_full() ? location{} : where(), std::move(cause), std::move(fix));
}

void reader::warning(std::string cause, std::string fix) const {
    problems_->warning(where(), std::move(cause), std::move(fix));
}

void reader::expected(std::string_view what) const {
    const bool unquote = !problems_->is_full() && is_needlessly_quoted(raw());
    error("expected " + std::string(what) + ", found " + describe(raw()), unquote ? "remove the quotes" : "");
}

void reader::unknown(std::string_view noun, std::string_view name, const name_list& known) const {
    error("unknown " + std::string(noun) + " " + quote(name),
          problems_->is_full() ? "" : suggest(name, known));
}

reader reader::operator[](std::string_view name) const {
    const member* found = raw().find_member(name);
    if (found == nullptr) {
        // `name` may not outlive the reader, so an absent one takes the place of the object that lacks it.
        return {nullptr, problems_, parent_, key_, index_};
    }
    return {&found->value, problems_, own_trail(), found->key, is_field};
}

reader reader::required(std::string_view name) const {
    reader found = (*this)[name];
    if (!found && raw().is_object()) {
        error("the field " + quote(name) + " is missing", "add it");
    }
    return found;
}

std::vector<reader> reader::items() const {
    std::vector<reader> found;
    if (has_kind(kind::array, "a list")) {
        const auto steps = own_trail();
        found.reserve(raw().items().size());
        for (const value& item : raw().items()) {
            found.push_back(reader(&item, problems_, steps, {}, found.size()));
        }
    }
    return found;
}

reader reader::item(std::size_t index) const {
    const array& all = raw().items();
    return {index < all.size() ? &all[index] : nullptr, problems_, own_trail(), {}, index};
}

std::vector<reader> reader::members() const {
    std::vector<reader> found;
    if (has_kind(kind::object, "an object")) {
        const auto steps = own_trail();
        found.reserve(raw().members().size());
        for (const member& each : raw().members()) {
            found.push_back(reader(&each.value, problems_, steps, each.key, is_field));
        }
    }
    return found;
}

bool reader::has_kind(kind wanted, std::string_view what) const {
    if (value_ != nullptr && value_->kind() != wanted) {
        expected(what);
    }
    return raw().kind() == wanted;
}

std::optional<bool> reader::boolean() const {
    return has_kind(kind::boolean, "true or false") ? std::optional(raw().boolean()) : std::nullopt;
}

std::optional<double> reader::number(range allowed) const {
    if (!has_kind(kind::number, "a number")) {
        return std::nullopt;
    }
    const double found = raw().number();
    if (found >= allowed.least && found <= allowed.most) {
        return found;
    }
    if (found > allowed.most && same_name(key_, "format")) {
        error("format " + to_compact(found) + " is newer than this version of Vigil reads", "update Vigil");
    } else {
        error(to_compact(found) + " is out of range", "use " + describe(allowed));
    }
    return std::nullopt;
}

std::optional<std::int64_t> reader::integer(range allowed) const {
    if (value_ != nullptr && (!raw().is_number() || raw().number() != std::floor(raw().number()))) {
        expected("a whole number");
        return std::nullopt;
    }
    const auto found = number(allowed);
    if (!found || !number({-largest_whole, largest_whole})) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*found);
}

std::optional<std::string> reader::string() const {
    return has_kind(kind::string, "a string") ? std::optional(raw().string()) : std::nullopt;
}

std::optional<vec2> reader::point() const {
    const array& pair = raw().items();
    const auto is_coordinate = [](const value& each) {
        return each.is_number() && std::abs(each.number()) <= std::numeric_limits<float>::max();
    };
    if (pair.size() == 2 && is_coordinate(pair[0]) && is_coordinate(pair[1])) {
        return vec2{static_cast<float>(pair[0].number()), static_cast<float>(pair[1].number())};
    }
    if (pair.size() == 2) {
        constexpr double largest = std::numeric_limits<float>::max();
        item(0).number({-largest, largest});
        item(1).number({-largest, largest});
    } else if (value_ != nullptr) {
        expected("a point [x, y]");
    }
    return std::nullopt;
}

std::optional<std::size_t> reader::choice(const name_list& words, std::string_view noun) const {
    if (!has_kind(kind::string, "a string")) {
        return std::nullopt;
    }
    for (std::size_t index = 0; index < words.size(); ++index) {
        if (same_name(words[index], raw().string())) {
            return index;
        }
    }
    unknown(noun, raw().string(), words);
    return std::nullopt;
}

std::optional<std::filesystem::path> reader::path() const {
    const auto written = string();
    if (written && (written->empty() || written->find('\0') != written->npos)) {
        expected("a file's path");
        return std::nullopt;
    }
    return written ? std::optional(beside(file(), *written)) : std::nullopt;
}

} // namespace vigil::json
