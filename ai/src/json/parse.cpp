#include <vigil/json/parse.hpp>

#include "json/syntax.hpp"

#include <vigil/json/names.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <unordered_set>

namespace vigil::json {
namespace {

/// Builds a value from nlohmann's SAX events, whose names these methods have.
class builder {
public:
    builder(std::string_view text, std::string file, diagnostics& problems)
        : text_(text), file_(std::move(file)), problems_(problems) {}

    value take_root() { return std::move(root_); }

    bool null() { return add({}); }
    bool boolean(bool truth) { return add(truth); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) { return add(number); }
    bool number_float(double number, const std::string&) { return add(number); }
    bool string(const std::string& text) { return add(text); }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    bool start_array(std::size_t) { return open(); }
    bool start_object(std::size_t) { return open(); }

    bool key(const std::string& name) {
        open_.back().members.push_back({name, {}});
        return true;
    }

    bool end_array() {
        value finished(std::move(open_.back().items));
        open_.pop_back();
        return add(std::move(finished));
    }

    bool end_object() {
        object members = std::move(open_.back().members);
        open_.pop_back();
        return add(without_repeats(std::move(members)));
    }

    bool parse_error(std::size_t consumed, const std::string&, const std::exception& error) {
        // The message goes on to quote the user's text, which must not be taken for the parser's words.
        std::string message = error.what();
        message.resize(std::min(message.size(), message.find("; last read")));
        problems_.add(explain_syntax_error(text_, consumed, message, file_));
        return false;
    }

private:
    /// An object has a member by the time that it gets a value, so one with none is an array.
    struct container {
        array items;
        object members;
    };

    bool open() {
        if (open_.size() == max_depth) {
            problems_.error({file_, ""}, "the JSON is nested deeper than the limit of 256 levels");
            return false;
        }
        open_.emplace_back();
        return true;
    }

    bool add(value added) {
        if (open_.empty()) {
            root_ = std::move(added);
        } else if (open_.back().members.empty()) {
            open_.back().items.push_back(std::move(added));
        } else {
            open_.back().members.back().value = std::move(added);
        }
        return true;
    }

    location here() const {
        location where{file_, ""};
        for (const container& each : open_) {
            where =
                each.members.empty() ? where.item(each.items.size()) : where.field(each.members.back().key);
        }
        return where;
    }

    static bool may_repeat(const object& members) {
        constexpr std::size_t few = 16;
        for (auto each = members.begin(); members.size() <= few && each != members.end(); ++each) {
            if (std::any_of(members.begin(), each,
                            [&](const member& other) { return other.key == each->key; })) {
                return true;
            }
        }
        return members.size() > few;
    }

    object without_repeats(object members) {
        if (!may_repeat(members)) {
            return members;
        }
        std::unordered_set<std::string_view> seen;
        object kept;
        for (const member& each : members) {
            if (seen.insert(each.key).second) {
                kept.push_back(each);
            } else if (!problems_.is_full()) {
                problems_.error(here().field(each.key), quote(each.key) + " is given twice", "keep one");
            }
        }
        return kept;
    }

    std::string_view text_;
    std::string file_;
    diagnostics& problems_;
    std::vector<container> open_;
    value root_;
};

} // namespace

std::string escaped(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<document> parse(std::string_view text, const std::filesystem::path& file,
                              diagnostics& problems) {
    builder built(text, file.string(), problems);
    constexpr bool to_the_end = true;
    constexpr bool allow_comments = true;
    if (!nlohmann::json::sax_parse(text, &built, nlohmann::json::input_format_t::json, to_the_end,
                                   allow_comments)) {
        return std::nullopt;
    }
    // The parser takes a zero byte for the end, and would ignore what follows it.
    if (const std::size_t zero = text.find('\0'); zero != text.npos) {
        problems.add(explain_syntax_error(text, zero + 1, "", file.string()));
        return std::nullopt;
    }
    return document{file, built.take_root(), has_comments(text)};
}

std::optional<document> load(const std::filesystem::path& file, file_source& files, diagnostics& problems,
                             const location& named_at) {
    std::string cause;
    if (const std::optional<std::string> text = files.try_read(file, cause)) {
        return parse(*text, file, problems);
    }
    std::vector<std::string> neighbours;
    for (const auto& each : files.list(file.parent_path())) {
        if (each.filename() != file.filename()) {
            neighbours.push_back(each.filename().string());
        }
    }
    const std::string name = file.filename().string();
    const bool misspelt = !files.exists(file) && nearest_name(name, neighbours);
    const std::string fix = misspelt ? suggest(name, neighbours) : "";
    if (named_at == location{}) {
        problems.error({file.string(), ""}, cause, fix);
    } else {
        problems.error(named_at, file.string() + " " + cause, fix);
    }
    return std::nullopt;
}

std::optional<double> parse_number(std::string_view text) {
#ifdef __cpp_lib_to_chars
    double number = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
    return read.ec == std::errc{} && read.ptr == text.data() + text.size() ? std::optional(number)
                                                                           : std::nullopt;
#else
    // libc++ has no `from_chars` for doubles, and `strtod` follows the locale.
    diagnostics ignored;
    builder built(text, {}, ignored);
    const value read =
        nlohmann::json::sax_parse(text, &built, nlohmann::json::input_format_t::json, true, true)
            ? built.take_root()
            : value();
    return read.is_number() ? std::optional(read.number()) : std::nullopt;
#endif
}

value parse_or_throw(std::string_view text) {
    diagnostics problems;
    const auto parsed = parse(text, {}, problems);
    problems.throw_if_errors();
    return parsed->root;
}

} // namespace vigil::json
