#include <vigil/json/value.hpp>

#include <vigil/json/names.hpp>

#include <array>
#include <charconv>

namespace vigil::json {
namespace {

// An empty string or container is a null pointer, so that a file full of them takes no more memory than
// one full of numbers.
template <class Contents>
std::shared_ptr<Contents> share(Contents contents) {
    return contents.empty() ? nullptr : std::make_shared<Contents>(std::move(contents));
}

template <class Contents, class Data>
const Contents& contents_of(const Data& data) {
    static const Contents nothing;
    const auto* held = std::get_if<std::shared_ptr<Contents>>(&data);
    return held != nullptr && *held ? **held : nothing;
}

template <class Contents, class Data>
Contents& unshared(Data& data) {
    const auto* held = std::get_if<std::shared_ptr<Contents>>(&data);
    if (held == nullptr || held->use_count() != 1) {
        data = std::make_shared<Contents>(contents_of<Contents>(data));
    }
    return *std::get<std::shared_ptr<Contents>>(data);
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

value::value(float number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    std::from_chars(digits.data(), end, data_.emplace<double>());
}

value::value(std::string text) : data_(std::shared_ptr<const std::string>(share(std::move(text)))) {}

value::value(vec2 point) : value(array{point.x, point.y}) {}

value::value(array items) : data_(share(std::move(items))) {}

value::value(object members) : data_(share(std::move(members))) {}

const std::string& value::string() const {
    return contents_of<const std::string>(data_);
}

const array& value::items() const {
    return contents_of<array>(data_);
}

const object& value::members() const {
    return contents_of<object>(data_);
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
    return unshared<array>(data_);
}

object& value::edit_members() {
    return unshared<object>(data_);
}

value& value::edit(std::string_view key) {
    object& all = edit_members();
    const std::size_t index = index_of(all, key);
    if (index == all.size()) {
        all.push_back({std::string(key), {}});
    }
    return all[index].value;
}

void value::erase(std::string_view key) {
    const std::size_t index = index_of(members(), key);
    if (index < members().size()) {
        object& all = edit_members();
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

bool operator==(const value& a, const value& b) {
    if (a.data_ == b.data_) {
        return true;
    }
    return a.kind() == b.kind() && a.kind() >= kind::string && a.string() == b.string() &&
           a.items() == b.items() && a.members() == b.members();
}

} // namespace vigil::json
