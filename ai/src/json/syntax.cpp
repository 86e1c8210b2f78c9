#include "json/syntax.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>

namespace vigil::json {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view word_ends = " \t\r\n{}[],:\"/";

/// The text up to an error, as far as a message needs it.
struct outline {
    bool has_comments = false;
    /// Where the token that holds the error starts; the text's size if the text ended first.
    std::size_t token = nowhere;
    std::size_t token_end = nowhere;
    std::size_t previous = nowhere;
    std::size_t previous_end = nowhere;
    std::vector<std::size_t> open_brackets;
};

std::size_t end_of_token(std::string_view text, std::size_t start) {
    const std::string_view rest = text.substr(start);
    std::size_t length = 1;
    if (rest.starts_with("//")) {
        length = rest.find_first_of("\r\n");
    } else if (rest.starts_with("/*")) {
        length = std::min(rest.find("*/", 2), rest.size()) + 2;
    } else if (rest[0] == '"') {
        while (length < rest.size() && rest[length] != '"') {
            length += rest[length] == '\\' ? 2 : 1;
        }
        ++length;
    } else if (word_ends.find(rest[0]) == nowhere) {
        length = rest.find_first_of(word_ends);
    }
    return start + std::min(length, rest.size());
}

outline outline_of(std::string_view text, std::size_t stop) {
    outline seen;
    for (std::size_t at = text.find_first_not_of(" \t\r\n"); at != nowhere;) {
        const std::size_t end = end_of_token(text, at);
        const bool is_comment = text[at] == '/' && end > at + 1;
        if (end > stop) {
            seen.token = at;
            seen.token_end = end;
            return seen;
        }
        if (text[at] == '{' || text[at] == '[') {
            seen.open_brackets.push_back(at);
        } else if ((text[at] == '}' || text[at] == ']') && !seen.open_brackets.empty()) {
            seen.open_brackets.pop_back();
        }
        seen.has_comments |= is_comment;
        if (!is_comment) {
            seen.previous = at;
            seen.previous_end = end;
        }
        at = text.find_first_not_of(" \t\r\n", end);
    }
    seen.token = seen.token_end = text.size();
    return seen;
}

/// Columns count characters, not bytes.
std::string line_and_column(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto column =
        std::count_if(line.begin(), line.end(), [](unsigned char byte) { return byte >> 6U != 2; });
    return "line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) + ", column " +
           std::to_string(column + 1);
}

struct explanation {
    std::size_t offset;
    std::string cause;
    std::string fix;
};

explanation explain_string(std::string_view text, std::size_t start, std::size_t stop,
                           std::string_view message) {
    if (message.find("UTF-8") != nowhere) {
        return {stop, "the text is not UTF-8", "save the file as UTF-8"};
    }
    if (stop >= text.size() || text[stop] == '\n' || text[stop] == '\r') {
        return {start, "this string has no closing quote on its line", "add the missing \""};
    }
    if (message.find("control character") != nowhere) {
        return {stop, "a string holds a tab or another control character",
                "use spaces, or an escape such as \\t"};
    }
    return {stop, "a backslash in a string starts no valid escape",
            R"(write \\ for a backslash, or / in a path)"};
}

explanation explain_word(std::string_view word, std::size_t start, bool wants_key) {
    if (word[0] == '\'' || word.starts_with("“") || word.starts_with("”") || word.starts_with("‘")) {
        return {start, "a string is in single or curly quotes", "use straight double quotes"};
    }
    if (word[0] == '#') {
        return {start, "# starts no comment here",
                "start a comment with //, and put a map's row in double quotes"};
    }
    if (word.starts_with("\xC2\xA0")) {
        return {start, "a no-break space stands outside a string", "replace it with a plain space"};
    }
    if (word.starts_with("```")) {
        return {start, "a Markdown code fence was copied with the JSON",
                "remove the lines that start with ```"};
    }
    const bool is_number =
        word == "NaN" || word == "Infinity" || std::string_view("+-.0123456789").find(word[0]) != nowhere;
    if (!wants_key && is_number) {
        return {start, quote(word) + " is not a number that JSON can hold",
                "write numbers as in 3, -0.5 or 1e6"};
    }
    return {start, "unexpected " + quote(word),
            wants_key ? "put a field's name in double quotes"
                      : "put text in double quotes, and write true, false and null in lower case"};
}

explanation explain(std::string_view text, std::size_t stop, std::string_view message) {
    const outline seen = outline_of(text, stop);
    const std::string_view token = text.substr(seen.token, seen.token_end - seen.token);
    const char previous = seen.previous == nowhere ? ' ' : text[seen.previous];
    const char bracket = seen.open_brackets.empty() ? ' ' : text[seen.open_brackets.back()];
    const std::string closer = bracket == '{' ? "}" : "]";

    if (message.find("invalid comment; missing closing") != nowhere) {
        return {text.rfind("/*"), "this comment is never closed", "end it with */"};
    }
    if (seen.previous != nowhere && seen.open_brackets.empty() && !token.empty()) {
        return {seen.token, "there is more text after the end of the JSON",
                "look for a bracket that closes too early"};
    }
    if (message.find("invalid string") != nowhere) {
        return explain_string(text, token.empty() ? seen.previous : seen.token, stop, message);
    }
    if (token.empty() && seen.previous == nowhere) {
        return {0, "the file is empty", ""};
    }
    if (token.empty() && !seen.open_brackets.empty()) {
        return {seen.open_brackets.back(), std::string("the file ends before this ") + bracket + " is closed",
                "add the missing " + closer};
    }
    const bool closes = token == "}" || token == "]";
    if (closes && previous == ',') {
        return {seen.previous, "trailing comma", "remove it"};
    }
    if (message.find("expected ':'") != nowhere) {
        return {seen.previous_end, "a colon is missing after a field's name", "add :"};
    }
    if (closes && previous != ':' && token != closer && bracket != ' ') {
        return {seen.token,
                std::string(token) + " does not match the " + bracket + " at " +
                    line_and_column(text, seen.open_brackets.back()),
                "close that with " + closer + " first"};
    }
    if (token.empty() || closes || token == "," || token == ":") {
        return {seen.token, "a value is missing before " + (token.empty() ? "the end" : quote(token)), ""};
    }
    const bool after_value = std::string_view(" {[,:").find(previous) == nowhere;
    if (after_value && message.find("invalid") == nowhere) {
        return {seen.previous_end, "a comma is missing", "add one after this value"};
    }
    const bool wants_key = bracket == '{' && (previous == '{' || previous == ',');
    if (wants_key && (token == "{" || token == "[")) {
        return {seen.token, "a field's name is missing before " + std::string(token),
                "look for a missing } above"};
    }
    return explain_word(token, seen.token, wants_key);
}

} // namespace

bool has_comments(std::string_view text) {
    const bool might = text.find("//") != nowhere || text.find("/*") != nowhere;
    return might && outline_of(text, nowhere).has_comments;
}

diagnostic explain_syntax_error(std::string_view text, std::size_t consumed, std::string_view parser_message,
                                std::string file) {
    if (text.substr(0, 4).find('\0') != nowhere) {
        return {
            severity::error, {std::move(file), ""}, "the file is UTF-16 or is not text", "save it as UTF-8"};
    }
    if (text.starts_with(byte_order_mark)) {
        text.remove_prefix(byte_order_mark.size());
        consumed -= byte_order_mark.size();
    }
    auto [offset, cause, fix] = explain(text, std::max<std::size_t>(consumed, 1) - 1, parser_message);
    return {
        severity::error, {std::move(file), line_and_column(text, offset)}, std::move(cause), std::move(fix)};
}

} // namespace vigil::json
