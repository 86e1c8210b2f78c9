#include <vigil/json/reader.hpp>

#include <algorithm>

namespace vigil::json {
namespace {

struct expectation {
    json::kind kind;
    std::string_view words;
};

expectation expectation_of(shape::form wanted) {
    switch (wanted) {
    case shape::form::boolean:
        return {kind::boolean, "true or false"};
    case shape::form::number:
        return {kind::number, "a number"};
    case shape::form::integer:
        return {kind::number, "a whole number"};
    case shape::form::string:
    case shape::form::choice:
        return {kind::string, "a string"};
    case shape::form::point:
        return {kind::array, "a point [x, y]"};
    case shape::form::list:
        return {kind::array, "a list"};
    default:
        return {kind::object, "an object"};
    }
}

bool takes(const shape& wanted, kind found) {
    if (wanted.is == shape::form::either) {
        return std::any_of(wanted.parts.begin(), wanted.parts.end(),
                           [&](const shape& part) { return takes(part, found); });
    }
    return wanted.is == shape::form::any || expectation_of(wanted.is).kind == found;
}

std::string words_for(const shape& wanted) {
    if (wanted.is != shape::form::either) {
        return std::string(expectation_of(wanted.is).words);
    }
    std::string words;
    for (const shape& part : wanted.parts) {
        words += (words.empty() ? "" : " or ") + words_for(part);
    }
    return words;
}

void check_either(const reader& found, const shape& wanted) {
    for (const shape& part : wanted.parts) {
        if (takes(part, found.raw().kind())) {
            found.check(part);
            return;
        }
    }
    found.expected(words_for(wanted));
}

void check_record(const reader& found, const shape& wanted) {
    name_list names;
    names.reserve(wanted.fields.size());
    for (const field& each : wanted.fields) {
        names.push_back(each.name);
    }
    if (!found.check_fields(names, wanted.noun)) {
        return;
    }
    for (const field& each : wanted.fields) {
        (each.required ? found.required(each.name) : found[each.name]).check(each.shape);
    }
}

} // namespace

bool reader::check_fields(const name_list& known, std::string_view noun) const {
    std::vector<bool> given(known.size());
    for (const reader& each : members()) {
        const auto match = std::find_if(known.begin(), known.end(),
                                        [&](std::string_view name) { return same_name(name, each.key()); });
        if (match == known.end()) {
            each.unknown(noun, each.key(), known);
        } else if (auto seen = given[static_cast<std::size_t>(match - known.begin())]; seen) {
            each.error(quote(*match) + " is given twice", "keep one");
        } else {
            seen = true;
        }
    }
    return raw().is_object();
}

bool reader::check(const shape& wanted) const {
    if (value_ == nullptr) {
        return true;
    }
    const std::size_t errors_before = problems_->error_count();
    switch (wanted.is) {
    case shape::form::any:
        break;
    case shape::form::boolean:
        boolean();
        break;
    case shape::form::number:
        number(wanted.range);
        break;
    case shape::form::integer:
        integer(wanted.range);
        break;
    case shape::form::string:
        has_kind(kind::string, "a string");
        break;
    case shape::form::choice:
        choice(wanted.choices, wanted.noun);
        break;
    case shape::form::point:
        point();
        break;
    case shape::form::list:
        has_kind(kind::array, "a list");
        for (std::size_t index = 0; index < raw().items().size(); ++index) {
            if (!item(index).check(wanted.parts.front()) && problems_->is_full()) {
                break;
            }
        }
        break;
    case shape::form::dictionary:
        for (const reader& each : members()) {
            each.check(wanted.parts.front());
        }
        break;
    case shape::form::record:
        check_record(*this, wanted);
        break;
    case shape::form::either:
        check_either(*this, wanted);
        break;
    }
    return problems_->error_count() == errors_before;
}

} // namespace vigil::json
