#include "files/source_map.hpp"

#include <vigil/json/rewrite.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <unordered_map>

namespace vigil::json {
namespace {

/// The length of the string, the comment or else the single byte that the text starts with.
std::size_t piece_length(std::string_view text) {
    if (text.starts_with("//")) {
        return std::min(text.find_first_of("\r\n"), text.size());
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size() - 2) + 2;
    }
    std::size_t end = 1;
    while (text[0] == '"' && end < text.size() && text[end] != '"') {
        end += text[end] == '\\' ? 2U : 1U;
    }
    return std::min(end + (text[0] == '"' ? 1 : 0), text.size());
}

class source_scanner {
public:
    explicit source_scanner(std::string_view text) : rest_(text) {}

    source_map scan_file(const value& root) {
        const char* const start = rest_.data();
        take(rest_.starts_with("\xef\xbb\xbf") ? 3 : 0);
        take_gap();
        source_map whole{.lead = since(start)};
        scan(root, whole);
        whole.trail = rest_;
        return whole;
    }

private:
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): two ends.
    std::string_view since(const char* start) const { return {start, rest_.data()}; }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_gap(std::string_view letters = " \t\r\n/") {
        const char* const start = rest_.data();
        while (!rest_.empty() && letters.find(rest_[0]) != std::string_view::npos) {
            take(piece_length(rest_));
        }
        return since(start);
    }

    std::string_view take_rest_of_line() {
        const std::string_view before = rest_;
        const std::string_view taken = take_gap(" \t/");
        if (rest_.starts_with('\n') || rest_.starts_with('\r')) {
            return taken;
        }
        rest_ = before;
        return {};
    }

    void scan(const value& parsed, source_map& found) {
        const char* const start = rest_.data();
        found.parsed = &parsed;
        if (parsed.is_array() || parsed.is_object()) {
            scan_items(parsed, found);
        } else {
            take(parsed.is_string() ? piece_length(rest_) : rest_.find_first_of(" \t\r\n/,]}"));
        }
        found.text = since(start);
    }

    void scan_items(const value& parsed, source_map& found) {
        take(1);
        found.head = take_rest_of_line();
        found.parts.resize(parsed.items().size() + parsed.members().size());
        for (std::size_t index = 0; index < found.parts.size(); ++index) {
            source_map& part = found.parts[index];
            part.lead = take_gap();
            if (parsed.is_object()) {
                part.key = take(piece_length(rest_));
                part.colon = take_gap(" \t\r\n/:");
            }
            scan(parsed.is_object() ? parsed.members()[index].value : parsed.items()[index], part);
            if (index + 1 < found.parts.size()) {
                part.before_comma = take_gap();
                take(1);
            }
            part.trail = take_rest_of_line();
        }
        found.tail = take_gap();
        take(1);
    }

    std::string_view rest_;
};

void gather_spellings(const source_map& from, std::unordered_map<const value*, std::string_view>& found) {
    if (from.parsed->is_number() || from.parsed->is_string()) {
        found.emplace(from.parsed, from.text);
    }
    for (const source_map& part : from.parts) {
        gather_spellings(part, found);
    }
}

} // namespace

source_map map_source(std::string_view text, const value& root) {
    return source_scanner(text).scan_file(root);
}

std::string tidied(std::string_view text, const value& root) {
    std::unordered_map<const value*, std::string_view> spellings;
    gather_spellings(map_source(text, root), spellings);
    return to_tidy(root, {.spelling = [&](const value& part) {
                       const auto found = spellings.find(&part);
                       return std::string(found == spellings.end() ? "" : found->second);
                   }});
}

std::size_t count_comments(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); text.remove_prefix(piece_length(text))) {
        count += text[0] == '/' ? 1U : 0U;
    }
    return count;
}

} // namespace vigil::json
