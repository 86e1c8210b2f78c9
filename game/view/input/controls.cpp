#include "game/view/input/controls.hpp"

#include <vigil/json/reader.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::view {
namespace {

device device_of(key position) {
    return platform::is_on_pad(position) ? device::gamepad : device::keyboard;
}

/// Keeps the rest at the front.
template <class Unwanted>
void drop_keys(bound_keys& keys, Unwanted unwanted) {
    std::fill(std::remove_if(keys.begin(), keys.end(), unwanted), keys.end(), key::none);
}

void put_first(bound_keys& keys, key added) {
    std::shift_right(keys.begin(), keys.end(), 1);
    keys.front() = added;
}

bound_keys read_keys(const json::reader& listed) {
    bound_keys keys{};
    const std::vector<json::reader> items = listed.items();
    if (items.size() > keys.size()) {
        listed.error("has more than " + std::to_string(keys.size()) + " keys");
    }
    for (std::size_t index = 0; index < std::min(items.size(), keys.size()); ++index) {
        const auto named = items[index].choice(platform::key_names, "key");
        keys[index] = static_cast<key>(named.value_or(0));
        if (named && !controls::can_bind(keys[index])) {
            items[index].error("that key is kept for the menus and tools");
        }
    }
    return keys;
}

} // namespace

controls::controls() {
    use_defaults();
    std::ranges::copy(platform::key_names, labels.begin());
}

void controls::use_defaults() {
    std::ranges::transform(action_declarations, bound_.begin(), &action_declaration::defaults);
}

void controls::load(const std::filesystem::path& file) {
    if (!json::disk().exists(file)) {
        return;
    }
    json::diagnostics problems;
    const auto parsed = json::load(file, json::disk(), problems);
    problems.throw_if_errors();
    const json::reader written(*parsed, problems);
    json::name_list names;
    std::ranges::transform(action_declarations, std::back_inserter(names), &action_declaration::name);
    written.check_fields(names, "action");
    auto bound = bound_;
    for (std::size_t index = 0; index < bound.size(); ++index) {
        if (const json::reader listed = written[names[index]]) {
            const bound_keys keys = read_keys(listed);
            for (bound_keys& others : bound) {
                drop_keys(others, [&](key each) { return std::ranges::count(keys, each) > 0; });
            }
            bound[index] = keys;
        }
    }
    problems.throw_if_errors();
    bound_ = bound;
}

void controls::save(const std::filesystem::path& file) const {
    json::object changed;
    for (std::size_t index = 0; index < bound_.size(); ++index) {
        if (bound_[index] != action_declarations[index].defaults) {
            json::array names;
            for (const key each : bound_[index]) {
                if (each != key::none) {
                    names.emplace_back(platform::key_names[platform::index_of(each)]);
                }
            }
            changed.push_back({std::string(action_declarations[index].name), std::move(names)});
        }
    }
    json::write_atomically(file, json::to_tidy(changed));
}

bool controls::can_bind(key position) {
    return position != key::none && position != key::escape && position != key::enter &&
           (position < key::f1 || position > key::f12);
}

key controls::first_key(action which, device on) const {
    const bound_keys& keys = keys_of(which);
    const auto* found = std::ranges::find(keys, on, device_of);
    return found == keys.end() ? key::none : *found;
}

void controls::bind(action which, key position) {
    const device on = device_of(position);
    const key replaced = first_key(which, on);
    const std::optional<action> robbed = action_of(position);
    bound_keys& own = bound_[static_cast<std::size_t>(which)];
    drop_keys(own, [&](key each) { return device_of(each) == on; });
    if (robbed && robbed != which) {
        bound_keys& theirs = bound_[static_cast<std::size_t>(*robbed)];
        drop_keys(theirs, [&](key each) { return each == position; });
        if (first_key(*robbed, on) == key::none && replaced != key::none) {
            put_first(theirs, replaced);
        }
    }
    put_first(own, position);
}

std::optional<action> controls::action_of(key position) const {
    const auto* found = std::ranges::find_if(
        bound_, [&](const bound_keys& keys) { return std::ranges::count(keys, position) > 0; });
    return position == key::none || found == bound_.end()
               ? std::nullopt
               : std::optional(static_cast<action>(found - bound_.begin()));
}

std::string_view controls::label(action which, device on) const {
    return label(first_key(which, on));
}

std::string_view controls::label(action which) const {
    const std::string_view own = label(which, in_use);
    return own.empty() ? label(which, device::keyboard) : own;
}

hint controls::move_hint() const {
    if (in_use == device::gamepad) {
        return {"L stick", "Move"};
    }
    const std::array ways{action::up, action::left, action::down, action::right};
    // A letter takes at most two bytes.
    const bool letters = std::ranges::all_of(ways, [&](action way) { return label(way).size() <= 2; });
    std::string keys;
    for (const action way : ways) {
        keys.append(letters || keys.empty() ? "" : " ").append(label(way));
    }
    return {keys == "Up Left Down Right" ? "Arrows" : keys, "Move"};
}

hint controls::menu_hint() const {
    return in_use == device::gamepad ? hint_for(action::pause) : hint{"Esc", "Menu"};
}

std::vector<hint> controls::essential_hints() const {
    using enum action;
    return {move_hint(),          hint_for(run),    hint_for(sneak), hint_for(attack),
            hint_for(shoot),      hint_for(stone),  hint_for(use),   hint_for(map),
            {"F1", "AI overlay"}, {"F2", "Editor"}, menu_hint()};
}

std::vector<hint> controls::all_hints() const {
    std::vector<hint> hints{move_hint(), {in_use == device::gamepad ? "R stick" : "Mouse", "Aim"}};
    for (int index = static_cast<int>(action::run); index < static_cast<int>(action::buy_1); ++index) {
        hints.push_back(hint_for(static_cast<action>(index)));
    }
    hints.insert(hints.end(), {menu_hint(),
                               hint_for(action::restart),
                               {"F1", "AI overlay"},
                               {"F2", "Editor"},
                               {"F9", "Save as a test"},
                               {"F11", "Full screen"},
                               {"F12", "Screenshot"},
                               hint_for(action::mute)});
    return hints;
}

} // namespace vigil::view
