#include "tests/fuzz/mutator.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::tests::fuzz {
namespace {

template <class List>
auto any_of(List& list, std::mt19937& random) {
    return list.begin() + static_cast<std::ptrdiff_t>(random() % list.size());
}

std::optional<json::value> parsed(std::string_view text) {
    json::diagnostics problems;
    const auto document = json::parse(text, "", problems);
    return document ? std::optional(document->root) : std::nullopt;
}

std::string_view line_around(std::string_view text, std::size_t place) {
    const std::size_t first = text.substr(0, place).rfind('\n') + 1;
    return text.substr(first, text.find('\n', first) - first);
}

const json::array& awkward_numbers() {
    static const json::array numbers{0,   -1,   1,    2,     0.5,   1e-9,       1e-300,
                                     64,  65,   255,  256,   2048,  65536,      1e6,
                                     1e9, 1e19, 1e38, 1e308, -1e19, 2147483647, 4294967296};
    return numbers;
}

const json::array& awkward_values() {
    static const json::array values{{},        true,           false,           "",
                                    "0/0",     "1/0",          "-1/0",          "{}%s%n",
                                    "é中😀\n", "player",       json::array{},   json::object{},
                                    vec2{},    vec2{-9, 1e9F}, vec2{1.5F, 1.5F}};
    return values;
}

} // namespace

mutator::mutator(const std::vector<std::string>& samples) {
    for (const std::string& sample : samples) {
        collect(parsed(sample).value_or(json::value()));
        for (std::size_t end = sample.find('\n'); end != std::string::npos;
             end = sample.find('\n', end + 1)) {
            collect(parsed(line_around(sample, end)).value_or(json::value()));
        }
    }
    spare_parts_.push_back({"note", ""});
}

void mutator::collect(const json::value& from) {
    for (const json::member& each : from.members()) {
        spare_parts_.push_back(each);
        collect(each.value);
    }
    for (const json::value& each : from.items()) {
        collect(each);
    }
}

std::optional<std::string> mutator::change(std::string_view text, std::mt19937& random) const {
    const auto part = parsed(text) ? text : line_around(text, random() % (text.size() + 1));
    auto document = parsed(part);
    if (!document) {
        return std::nullopt;
    }
    change(*document, random);
    return std::string(text).replace(static_cast<std::size_t>(part.data() - text.data()), part.size(),
                                     json::to_compact(*document));
}

void mutator::change(json::value& changed, std::mt19937& random) const {
    const auto roll = random() % 16;
    if (!changed.members().empty() && roll > 0) {
        auto& members = changed.edit_members();
        const auto chosen = any_of(members, random);
        if (roll == 1) {
            members.erase(chosen);
        } else if (roll == 2) {
            const auto added = any_of(spare_parts_, random);
            changed.set(added->key, added->value);
        } else if (roll < 6) {
            // What another sample has under the same name is likely to be accepted here too.
            const auto twin = std::find_if(any_of(spare_parts_, random), spare_parts_.end(),
                                           [&](const json::member& each) { return each.key == chosen->key; });
            chosen->value = twin == spare_parts_.end() ? chosen->value : twin->value;
        } else {
            change(chosen->value, random);
        }
    } else if (!changed.items().empty() && roll > 0) {
        auto& items = changed.edit_items();
        const auto chosen = any_of(items, random);
        if (roll == 1) {
            items.erase(chosen);
        } else if (roll < 4) {
            items.insert(chosen, json::value(*any_of(items, random)));
        } else {
            change(*chosen, random);
        }
    } else if (!changed.string().empty() && roll > 7) {
        std::string text = changed.string();
        *any_of(text, random) = static_cast<char>(' ' + random() % 95);
        changed = text;
    } else {
        changed = *any_of(changed.is_number() && roll > 2 ? awkward_numbers() : awkward_values(), random);
    }
}

} // namespace vigil::tests::fuzz
