#include <vigil/json/write.hpp>

#include "json/syntax.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace vigil::json {
namespace {

void append_string(std::string& out, const std::string& text) {
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
    if (std::all_of(text.begin(), text.end(), is_plain)) {
        out.append(1, '"').append(text).append(1, '"');
    } else {
        out += escaped(text);
    }
}

void append_number(std::string& out, double number) {
    if (!std::isfinite(number)) {
        out += "null";
        return;
    }
    // The shortest form of a million is 1e+06, which nobody would type.
    const bool plain = number == 0 || (std::abs(number) >= 1e-6 && std::abs(number) < 1e17);
    std::array<char, 40> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0,
                                            plain ? std::chars_format::fixed : std::chars_format::scientific)
                                  .ptr);
}

struct spacing {
    std::string_view comma;
    std::string_view colon;
    const tidy_options* options = nullptr;

    std::string spelling_of(const value& written) const {
        return options != nullptr && options->spelling ? options->spelling(written) : "";
    }
};

/// Gives up, with false, once `out` is longer than `limit`.
bool append_line(std::string& out, const value& written, spacing spaces, std::size_t limit) {
    if (const std::string spelt = spaces.spelling_of(written); !spelt.empty()) {
        out += spelt;
        return out.size() <= limit && spelt.find('\n') == std::string::npos;
    }
    std::string_view separator;
    switch (written.kind()) {
    case kind::null:
        out += "null";
        break;
    case kind::boolean:
        out += written.boolean() ? "true" : "false";
        break;
    case kind::number:
        append_number(out, written.number());
        break;
    case kind::string:
        append_string(out, written.string());
        break;
    case kind::array:
        out += '[';
        for (const value& item : written.items()) {
            out += std::exchange(separator, spaces.comma);
            if (!append_line(out, item, spaces, limit)) {
                return false;
            }
        }
        out += ']';
        break;
    case kind::object:
        out += '{';
        for (const member& each : written.members()) {
            out += std::exchange(separator, spaces.comma);
            append_string(out, each.key);
            out += spaces.colon;
            if (!append_line(out, each.value, spaces, limit)) {
                return false;
            }
        }
        out += '}';
        break;
    }
    return out.size() <= limit;
}

bool is_list_of(const value& list, kind wanted) {
    const array& items = list.items();
    return !items.empty() &&
           std::all_of(items.begin(), items.end(), [&](const value& item) { return item.kind() == wanted; });
}

bool is_filled_container(const value& written) {
    return !written.items().empty() || !written.members().empty();
}

/// Several objects in a list read best one to a line, however short they are.
bool holds_list_of_objects(const value& written) {
    const object& members = written.members();
    return (written.items().size() > 1 && is_list_of(written, kind::object)) ||
           std::any_of(members.begin(), members.end(),
                       [](const member& each) { return holds_list_of_objects(each.value); });
}

/// Its fields are all objects, which read best one to a line.
bool is_table(const value& record) {
    const object& members = record.members();
    return std::all_of(members.begin(), members.end(),
                       [](const member& each) { return each.value.is_object(); });
}

class tidy_writer {
public:
    explicit tidy_writer(const tidy_options& options) : spaces_{", ", ": ", &options} {}

    std::string write_part(const value& part, tidy_place place) {
        width_ -= std::min(place.indent, tidy_width / 2);
        const std::size_t column = std::min(place.column, tidy_width);
        out_.assign(column, ' ');
        write(part, 0);
        return out_.substr(column);
    }

    std::string write_file(const value& root) {
        if (root.members().empty()) {
            write(root, 0);
        } else {
            write_members(root, 0);
        }
        return std::move(out_ += '\n');
    }

private:
    void new_line(std::size_t depth) {
        out_ += '\n';
        line_start_ = out_.size();
        out_.append(depth * 2, ' ');
    }

    void write_key(const member& named) {
        append_string(out_, named.key);
        out_ += ": ";
    }

    bool try_on_this_line(const value& written) {
        const std::size_t start = out_.size();
        if (append_line(out_, written, spaces_, line_start_ + width_) && !holds_list_of_objects(written)) {
            return true;
        }
        out_.resize(start);
        return false;
    }

    void write(const value& written, std::size_t depth) {
        if (const std::string spelt = spaces_.spelling_of(written); !spelt.empty()) {
            for (const char letter : spelt) {
                if (letter == '\n') {
                    new_line(depth);
                } else {
                    out_ += letter;
                }
            }
        } else if (!is_filled_container(written)) {
            append_compact(out_, written);
        } else if (try_on_this_line(written)) {
            return;
        } else if (written.is_array()) {
            write_items(written, depth);
        } else if (is_table(written)) {
            write_members(written, depth);
        } else {
            write_flowing(written, depth);
        }
    }

    /// Numbers and points fill their lines; all else has a line to itself.
    void write_items(const value& list, std::size_t depth) {
        const bool fills = is_list_of(list, kind::number) || is_list_of(list, kind::array);
        out_ += '[';
        for (const value& item : list.items()) {
            if (&item != &list.items().front()) {
                out_ += ", ";
                if (fills && try_on_this_line(item)) {
                    continue;
                }
                out_.pop_back();
            }
            new_line(depth + 1);
            write(item, depth + 1);
        }
        new_line(depth);
        out_ += ']';
    }

    void write_members(const value& record, std::size_t depth) {
        std::string_view separator = "{";
        for (const member& each : record.members()) {
            out_ += std::exchange(separator, ",");
            new_line(depth + 1);
            write_key(each);
            if (depth == 0 &&
                (is_list_of(each.value, kind::string) || is_list_of(each.value, kind::object))) {
                write_items(each.value, 1);
            } else {
                write(each.value, depth + 1);
            }
        }
        new_line(depth);
        out_ += '}';
    }

    /// Appends `lead` and the member if they fit on a line.
    bool try_member(std::string_view lead, const member& named) {
        const std::size_t start = out_.size();
        const std::size_t line = line_start_;
        line_start_ = lead.starts_with('\n') ? start + 1 : line;
        out_ += lead;
        write_key(named);
        if (try_on_this_line(named.value)) {
            return true;
        }
        out_.resize(start);
        line_start_ = line;
        return false;
    }

    /// Fields fill their lines. One that is too long for any hangs below, which keeps a deep tree narrow.
    void write_flowing(const value& record, std::size_t depth) {
        const bool opens_line = out_.size() == line_start_ + depth * 2;
        const std::string next_line = '\n' + std::string(depth * 2 + (opens_line ? 1 : 2), ' ');
        const std::size_t first_line = line_start_;
        bool has_hung = false;
        out_ += '{';
        for (const member& each : record.members()) {
            const bool is_first = &each == &record.members().front();
            out_ += is_first ? "" : ",";
            const bool goes_on = !std::exchange(has_hung, false);
            if ((goes_on && try_member(is_first ? "" : " ", each)) ||
                (!is_first && try_member(next_line, each))) {
                continue;
            }
            const bool has_room = out_.size() + each.key.size() + 6 <= line_start_ + width_;
            if (!is_first && goes_on && has_room && is_filled_container(each.value)) {
                out_ += ' ';
            } else if (!is_first) {
                line_start_ = out_.size() + 1;
                out_ += next_line;
            }
            write_key(each);
            std::size_t inner = depth + (opens_line || line_start_ == first_line ? 0 : 1);
            if (each.value.is_object() && !is_table(each.value)) {
                out_.pop_back();
                new_line(++inner);
            }
            write(each.value, inner);
            has_hung = true;
        }
        out_ += '}';
    }

    spacing spaces_;
    std::size_t width_ = tidy_width;
    std::string out_;
    std::size_t line_start_ = 0;
};

} // namespace

void append_compact(std::string& out, const value& written) {
    append_line(out, written, {",", ":"}, std::string::npos);
}

std::string to_compact(const value& written) {
    std::string out;
    append_compact(out, written);
    return out;
}

std::string to_tidy(const value& written, const tidy_options& options) {
    tidy_writer writer(options);
    return options.place ? writer.write_part(written, *options.place) : writer.write_file(written);
}

} // namespace vigil::json
