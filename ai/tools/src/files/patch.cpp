#include "files/source_map.hpp"

#include <vigil/json/rewrite.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <map>
#include <unordered_map>

namespace vigil::json {
namespace {

/// Past this many pairs of changed items, they are paired in order and not by likeness.
constexpr std::size_t most_pairs_compared = 10'000;

bool holds(std::string_view text, char letter) {
    return text.find(letter) != std::string_view::npos;
}

/// The last line of a text, or all of it.
std::string_view last_line(std::string_view text) {
    return text.substr(text.rfind('\n') + 1);
}

std::string_view indent_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t"));
}

/// With `to` in place of `from` at the start of each line but the first.
std::string reindented(std::string_view text, std::string_view from, std::string_view to,
                       std::string_view line_end) {
    std::string moved;
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        moved.append(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end)).append(line_end);
        text.remove_prefix(end + 1);
        if (!text.starts_with('\n') && !text.starts_with('\r')) {
            moved += to;
            text.remove_prefix(text.starts_with(from) ? from.size() : indent_of(text).size());
        }
    }
    return moved.append(text);
}

const value& item_of(const value& container, std::size_t index) {
    return container.is_object() ? container.members()[index].value : container.items()[index];
}

std::size_t size_of(const value& container) {
    return container.items().size() + container.members().size();
}

/// How many fields two objects share, with the same values.
std::size_t likeness(const value& a, const value& b) {
    const object& fields = a.members();
    return static_cast<std::size_t>(std::count_if(
        fields.begin(), fields.end(), [&](const member& each) { return b[each.key] == each.value; }));
}

class patcher {
public:
    patcher(std::string_view text, const value& root)
        : text_(text), whole_(map_source(text, root)),
          line_end_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {
        index(whole_);
    }

    std::string write(const value& edited) {
        out_ = whole_.lead;
        patch(whole_, edited);
        return std::move(out_.append(whole_.trail));
    }

private:
    using origins = std::vector<const source_map*>;

    std::size_t hash_of(const value& held) {
        if (size_of(held) == 0) {
            return std::hash<std::string>()(to_compact(held));
        }
        const auto [kept, is_new] = hashes_.try_emplace(&held, held.members().size());
        std::size_t& hash = kept->second;
        for (std::size_t at = 0; is_new && at < size_of(held); ++at) {
            hash = hash * 1'000'003 + hash_of(item_of(held, at));
        }
        return hash;
    }

    void index(const source_map& from) {
        if (!from.parsed->members().empty()) {
            objects_.try_emplace(hash_of(*from.parsed), &from);
        }
        for (const source_map& part : from.parts) {
            index(part);
        }
    }

    /// An object that was written somewhere in the file.
    const source_map* find_moved(const value& wanted) {
        const auto found = wanted.is_object() ? objects_.find(hash_of(wanted)) : objects_.end();
        return found != objects_.end() && *found->second->parsed == wanted ? found->second : nullptr;
    }

    /// What is before a value on its line.
    std::string_view line_before(const source_map& part) const {
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): two ends.
        return last_line({text_.data(), part.text.data()});
    }

    void write_afresh(const value& written) {
        const std::string indent(indent_of(last_line(out_)));
        const auto spelling = [&](const value& part) {
            const source_map* const moved = find_moved(part);
            return moved != nullptr ? reindented(moved->text, indent_of(line_before(*moved)), "", "\n") : "";
        };
        const tidy_place place{indent.size(), last_line(out_).size() - indent.size()};
        out_ += reindented(to_tidy(written, {place, spelling}), "", indent, line_end_);
    }

    void patch(const source_map& old, const value& edited) {
        if (*old.parsed == edited) {
            out_ += old.text;
            return;
        }
        const bool has_comments = count_comments(old.text) > 0;
        if (old.parsed->kind() != edited.kind() || (!edited.is_array() && !edited.is_object()) ||
            ((old.parts.empty() || size_of(edited) == 0) && !has_comments)) {
            write_afresh(edited);
            return;
        }
        const std::size_t start = out_.size();
        patch_items(old, edited);
        // A short list that has outgrown its line is laid out again.
        const bool was_short = !holds(old.text, '\n') && old.text.size() <= tidy_width &&
                               line_before(old).size() + old.text.size() <= tidy_width;
        if (was_short && !has_comments && size_of(edited) > old.parts.size() && edited.is_array() &&
            (last_line(out_).size() > tidy_width || edited.items().front().is_object())) {
            out_.resize(start);
            write_afresh(edited);
        }
    }

    /// For each item of `edited`, the old item that it is or was made from, or null.
    origins pair_up(const source_map& old, const value& edited) {
        origins found(size_of(edited));
        std::vector<bool> taken(old.parts.size());
        const auto pair = [&](std::size_t item, std::size_t part) {
            found[item] = &old.parts[part];
            taken[part] = true;
        };
        const auto pair_by = [&](const auto& mark) {
            std::multimap<decltype(mark(edited, 0)), std::size_t> free;
            for (std::size_t part = 0; part < taken.size(); ++part) {
                if (!taken[part]) {
                    free.emplace(mark(*old.parsed, part), part);
                }
            }
            for (std::size_t item = 0; item < found.size(); ++item) {
                const auto alike = free.lower_bound(mark(edited, item));
                if (found[item] == nullptr && alike != free.end() && alike->first == mark(edited, item)) {
                    pair(item, alike->second);
                    free.erase(alike);
                }
            }
        };
        const auto content = [&](const value& from, std::size_t at) { return hash_of(item_of(from, at)); };
        if (edited.is_object()) {
            pair_by(
                [](const value& from, std::size_t at) { return std::string_view(from.members()[at].key); });
            // A field that was renamed.
            pair_by(content);
            return found;
        }
        // The rows of a map and the numbers of a point are known by their places.
        const bool in_place =
            found.size() == taken.size() && !found.empty() && !edited.items().front().is_object();
        const std::size_t common = std::min(found.size(), taken.size());
        std::size_t front = 0;
        for (; front < common && (in_place || edited.items()[front] == *old.parts[front].parsed); ++front) {
            pair(front, front);
        }
        for (std::size_t back = 1; front + back <= common && edited.items()[found.size() - back] ==
                                                                 *old.parts[taken.size() - back].parsed;
             ++back) {
            pair(found.size() - back, taken.size() - back);
        }
        pair_by(content);
        pair_changed(old, edited, found, taken);
        return found;
    }

    /// Pairs the items that are left, the most alike first.
    void pair_changed(const source_map& old, const value& edited, origins& found, std::vector<bool>& taken) {
        std::vector<std::size_t> items;
        std::vector<std::size_t> parts;
        for (std::size_t item = 0; item < found.size(); ++item) {
            if (found[item] == nullptr && find_moved(edited.items()[item]) == nullptr) {
                items.push_back(item);
            }
        }
        for (std::size_t part = 0; part < taken.size(); ++part) {
            if (!taken[part]) {
                parts.push_back(part);
            }
        }
        std::multimap<std::size_t, std::pair<std::size_t, std::size_t>, std::greater<>> offers;
        for (std::size_t at = 0; at < std::min(items.size(), parts.size()) && items.size() == parts.size();
             ++at) {
            offers.insert({0, {items[at], parts[at]}});
        }
        for (std::size_t at = 0; items.size() * parts.size() <= most_pairs_compared && at < items.size();
             ++at) {
            for (const std::size_t part : parts) {
                if (const std::size_t shared = likeness(edited.items()[items[at]], *old.parts[part].parsed)) {
                    offers.insert({shared, {items[at], part}});
                }
            }
        }
        for (const auto& [shared, offer] : offers) {
            if (found[offer.first] == nullptr && !taken[offer.second]) {
                found[offer.first] = &old.parts[offer.second];
                taken[offer.second] = true;
            }
        }
    }

    /// The space that goes before an item like this one, with no comments and no blank lines.
    std::string spacing_like(const source_map& part) const {
        return holds(part.lead, '\n') ? std::string(line_end_).append(indent_of(last_line(part.lead)))
                                      : std::string(indent_of(part.lead));
    }

    /// Nothing can follow a `//` comment on its line.
    void append_gap(std::string_view gap, std::string_view after) {
        if (after.find("//") != std::string_view::npos && !gap.starts_with('\n') && !gap.starts_with('\r')) {
            out_ += std::string(line_end_).append(indent_of(last_line(out_)));
        }
        out_ += gap;
    }

    void patch_items(const source_map& old, const value& edited) {
        const origins from = pair_up(old, edited);
        const source_map none{.lead = "", .colon = ": "};
        const source_map& first = old.parts.empty() ? none : old.parts.front();
        const source_map* neighbour = old.parts.size() > 1 ? &old.parts[1] : &first;
        out_.append(1, old.text.front()).append(old.head);
        std::string_view last_gap = old.head;
        for (std::size_t at = 0; at < from.size(); ++at) {
            const source_map* const part = from[at];
            const value& item = item_of(edited, at);
            std::string lead = spacing_like(at == 0 ? first : *neighbour);
            lead = lead.empty() && at > 0 && neighbour == &first ? " " : lead;
            const source_map* const moved = part == nullptr && edited.is_array() ? find_moved(item) : nullptr;
            if (part != nullptr && (holds(part->lead, '/') || (at == 0) == (part == &first))) {
                lead = part->lead;
            } else if (moved != nullptr && moved != &whole_ && holds(moved->lead, '/')) {
                lead = reindented(moved->lead, indent_of(last_line(moved->lead)),
                                  indent_of(last_line(holds(lead, '\n') ? lead : out_)), line_end_);
            }
            append_gap(lead, last_gap);
            if (edited.is_object()) {
                const std::string& key = edited.members()[at].key;
                const bool is_renamed =
                    part == nullptr ||
                    old.parsed->members()[static_cast<std::size_t>(part - &first)].key != key;
                out_.append(is_renamed ? to_compact(key) : std::string(part->key))
                    .append(part != nullptr ? part->colon : none.colon);
            }
            if (part != nullptr) {
                patch(*part, item);
                out_ += part->before_comma;
                neighbour = part == &first ? neighbour : part;
            } else {
                write_afresh(item);
            }
            last_gap = part != nullptr                        ? part->trail
                       : moved != nullptr && moved != &whole_ ? moved->trail
                                                              : "";
            out_.append(at + 1 < from.size() ? "," : "").append(last_gap);
        }
        append_gap(old.tail, last_gap);
        out_ += old.text.back();
    }

    std::string_view text_;
    source_map whole_;
    std::string_view line_end_;
    std::unordered_map<const value*, std::size_t> hashes_;
    std::unordered_map<std::size_t, const source_map*> objects_;
    std::string out_;
};

} // namespace

std::string patched(std::string_view text, const value& root, const value& edited) {
    // An empty file has no layout to keep.
    return size_of(root) == 0 && count_comments(text) == 0 ? to_tidy(edited)
                                                           : patcher(text, root).write(edited);
}

} // namespace vigil::json
