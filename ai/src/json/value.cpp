#include <vigil/json/value.hpp>

#include <vigil/json/names.hpp>
#include <vigil/json/parse.hpp>

#include <array>
#include <charconv>
#include <memory>

namespace vigil::json {
namespace {

// An empty string or container is a null pointer, so that a file full of them takes no more memory than
// one full of numbers.
template <class Contents>
std::shared_ptr<Contents> share(Contents contents) {
    return contents.empty() ? nullptr : std::make_shared<Contents>(std::move(contents));
}

std::size_t index_of(const object& members, std::string_view key) {
    std::size_t found = members.size();
    for (std::size_t index = 0; index < members.size(); ++index) {
        if (members[index].key == key) {
            return index;
        }
        if (found == members.size() && same_name(members[index].key, key)) {
            found = index;
        }
    }
    return found;
}

} // namespace

template <class Contents>
const Contents& value::contents(json::kind wanted) const {
    static const Contents nothing;
    return kind_ == wanted && contents_ ? *static_cast<const Contents*>(contents_.get()) : nothing;
}

template <class Contents>
Contents& value::unshared(json::kind wanted) {
    if (kind_ != wanted || contents_.use_count() != 1) {
        contents_ = std::make_shared<Contents>(contents<Contents>(wanted));
        kind_ = wanted;
        number_ = 0;
    }
    return *static_cast<Contents*>(contents_.get());
}

value::value(float number) : kind_(json::kind::number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    number_ = parse_number({digits.data(), end}).value_or(number);
}

value::value(std::string text) : kind_(json::kind::string), contents_(share(std::move(text))) {}

value::value(vec2 point) : value(array{point.x, point.y}) {}

value::value(array items) : kind_(json::kind::array), contents_(share(std::move(items))) {}

value::value(object members) : kind_(json::kind::object), contents_(share(std::move(members))) {}

const std::string& value::string() const {
    return contents<std::string>(json::kind::string);
}

const array& value::items() const {
    return contents<array>(json::kind::array);
}

const object& value::members() const {
    return contents<object>(json::kind::object);
}

const member* value::find_member(std::string_view key) const {
    const object& all = members();
    const std::size_t index = index_of(all, key);
    return index < all.size() ? &all[index] : nullptr;
}

const value* value::find(std::string_view key) const {
    const member* found = find_member(key);
    return found != nullptr ? &found->value : nullptr;
}

const value& value::operator[](std::string_view key) const {
    static const value missing;
    const value* found = find(key);
    return found != nullptr ? *found : missing;
}

array& value::edit_items() {
    return unshared<array>(json::kind::array);
}

object& value::edit_members() {
    return unshared<object>(json::kind::object);
}

value& value::edit(std::string_view key) {
    object& all = edit_members();
    const std::size_t index = index_of(all, key);
    if (index == all.size()) {
        all.push_back({std::string(key), {}});
    }
    return all[index].value;
}

void value::set(std::string_view key, value replacement) {
    edit(key) = std::move(replacement);
}

void value::erase(std::string_view key) {
    const std::size_t index = index_of(members(), key);
    if (index < members().size()) {
        object& all = edit_members();
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

bool operator==(const value& a, const value& b) {
    if (a.kind_ != b.kind_ || a.kind_ < kind::string) {
        return a.kind_ == b.kind_ && a.number_ == b.number_;
    }
    return a.contents_ == b.contents_ ||
           (a.string() == b.string() && a.items() == b.items() && a.members() == b.members());
}

} // namespace vigil::json
