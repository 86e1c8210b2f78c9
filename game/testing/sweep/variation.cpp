#include "game/testing/sweep/variation.hpp"

#include "game/match/bot/bot.hpp"
#include "game/npc/tree_set.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <utility>

namespace vigil::testing {
namespace {

namespace fs = std::filesystem;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// Commas inside brackets and quotes divide nothing.
std::vector<std::string_view> split_values(std::string_view text) {
    std::vector<std::string_view> items;
    std::size_t start = 0;
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        is_quoted = is_quoted != (text[at] == '"');
        depth += is_quoted ? 0 : text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
        if (text[at] == ',' && depth == 0 && !is_quoted) {
            items.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    items.push_back(trimmed(text.substr(start)));
    return items;
}

json::value value_from(std::string_view item) {
    json::diagnostics ignored;
    const auto parsed =
        json::parse(item.starts_with('.') ? "0" + std::string(item) : std::string(item), "", ignored);
    return parsed && !parsed->has_comments ? parsed->root : json::value(item);
}

/// Returns false if the item is no range.
bool add_range(std::string_view item, std::vector<json::value>& values) {
    std::vector<double> numbers;
    for (std::string_view rest = item; numbers.size() < 3;) {
        const std::size_t end = std::min(rest.find(".."), rest.find(':'));
        const json::value number = value_from(rest.substr(0, end));
        if (!number.is_number() || (numbers.size() == 2 && end != rest.npos)) {
            return false;
        }
        numbers.push_back(number.number());
        if (end == rest.npos) {
            break;
        }
        rest.remove_prefix(end + (rest[end] == ':' ? 1 : 2));
    }
    if (numbers.size() < 2) {
        return false;
    }
    const double step = std::copysign(numbers.size() == 3 ? numbers[2] : 1, numbers[1] - numbers[0]);
    const double steps = (numbers[1] - numbers[0]) / step + 1e-9;
    if (!(steps < most_settings) || (steps < 1 && numbers[0] != numbers[1])) {
        throw std::invalid_argument(
            fmt::format("the range {} should have from 2 to {} values; write it as FIRST..LAST:STEP",
                        json::quote(item), most_settings));
    }
    for (int index = 0; index <= steps; ++index) {
        // Twelve digits leave out the dust of adding up tenths.
        values.push_back(value_from(fmt::format("{:.12g}", numbers[0] + index * step)));
    }
    return true;
}

/// Changes a copy of a level, one value at a time.
class setting_maker {
public:
    setting_maker(const match::content& loaded, bool has_bot) : changed_(loaded), has_bot_(has_bot) {}

    void apply(const std::string& label, const json::value& value) {
        const json::reader written(value, {"--vary " + label}, problems_);
        made_.values.push_back({label, value});
        // A name may have dots in it, and so may a key.
        for (std::size_t dot = label.rfind('.'); dot != label.npos && dot > 0;
             dot = label.rfind('.', dot - 1)) {
            const std::string who = label.substr(0, dot);
            const std::string field =
                label.substr(label.substr(dot).starts_with(".stats.") ? dot + 7 : dot + 1);
            if (who == "player") {
                return apply_to_player(field, written);
            }
            if (const auto chosen = npcs_called(who); !chosen.empty()) {
                return apply_to_npcs(chosen, field, written);
            }
        }
        std::set<std::string> known{"player"};
        for (const level::npc_placement* each : all_npcs()) {
            known.insert({each->name, changed_.level.types[each->type].name});
        }
        known.erase("");
        written.unknown("NPC or type", label.substr(0, label.find('.')), known);
    }

    setting finish() && {
        problems_.throw_if_errors();
        if (has_new_trees_) {
            drop_unused_trees();
            changed_.trees = npc::tree_set::load(changed_.level, json::disk(), problems_);
        }
        if (has_bot_) {
            made_.bot = ai::load_tree(bot_file_, match::bot_catalogue(), json::disk(), problems_);
        }
        problems_.throw_if_errors();
        for (const auto& [npc, entry] : keys_) {
            set_key(npc, entry);
        }
        problems_.throw_if_errors();
        made_.content = std::make_shared<const match::content>(std::move(changed_));
        return std::move(made_);
    }

private:
    using npc_list = std::vector<level::npc_placement*>;

    npc_list all_npcs() {
        npc_list all;
        for (auto* list : {&changed_.level.npcs, &changed_.level.reserves}) {
            for (level::npc_placement& each : *list) {
                all.push_back(&each);
            }
        }
        return all;
    }

    /// A name wins over a type.
    npc_list npcs_called(const std::string& who) {
        npc_list named;
        npc_list typed;
        for (level::npc_placement* each : all_npcs()) {
            if (each->name == who) {
                named.push_back(each);
            } else if (json::same_name(changed_.level.types[each->type].name, who)) {
                typed.push_back(each);
            }
        }
        return named.empty() ? typed : named;
    }

    /// Returns false if the field is no stat.
    static bool set_stat(level::stats& stats, const std::string& field, const json::reader& written) {
        for (const level::stat_declaration& each : level::stat_declarations) {
            if (json::same_name(each.name, field)) {
                stats.*each.member = static_cast<float>(written.number({each.least, each.most}).value_or(0));
                return true;
            }
        }
        return false;
    }

    /// From the working directory, or else as the level would name it.
    fs::path tree_file(const json::reader& written) {
        const std::string name = written.string().value_or("");
        const fs::path file = name.ends_with(".json") ? name : name + ".json";
        for (const fs::path& each : {fs::path(name), file, changed_.source.file.parent_path() / file,
                                     changed_.source.assets / "trees" / file}) {
            if (fs::is_regular_file(each)) {
                return json::normal_path(each);
            }
        }
        written.error("there is no tree " + json::quote(name),
                      "give a file's path, or a shipped tree's name");
        return {};
    }

    void apply_to_player(const std::string& field, const json::reader& written) {
        if (set_stat(changed_.level.player.stats, field, written)) {
            return;
        }
        if (!has_bot_) {
            written.error(json::quote(field) + " is no stat, and without --bot the player has no tree",
                          json::suggest(field, field_names(nullptr)));
        } else if (json::same_name(field, "tree")) {
            bot_file_ = tree_file(written);
        } else {
            keys_.push_back({nullptr, {field, written.raw(), written.where()}});
        }
    }

    void apply_to_npcs(const npc_list& chosen, const std::string& field, const json::reader& written) {
        const bool is_tree = json::same_name(field, "tree");
        if (is_tree) {
            changed_.level.trees.push_back(tree_file(written));
            has_new_trees_ = true;
        }
        for (level::npc_placement* each : chosen) {
            if (is_tree) {
                each->tree = static_cast<std::uint32_t>(changed_.level.trees.size() - 1);
            } else if (!set_stat(each->stats, field, written)) {
                keys_.push_back({each, {field, written.raw(), written.where()}});
            }
        }
    }

    /// A file that is named twice is one tree, so that its NPCs are one population as in a level file.
    void drop_unused_trees() {
        const std::vector<fs::path> before = std::exchange(changed_.level.trees, {});
        auto& trees = changed_.level.trees;
        for (level::npc_placement* each : all_npcs()) {
            auto found = std::ranges::find_if(
                trees, [&](const fs::path& file) { return fs::equivalent(file, before[each->tree]); });
            found = found == trees.end() ? trees.insert(found, before[each->tree]) : found;
            each->tree = static_cast<std::uint32_t>(found - trees.begin());
        }
    }

    static json::name_list field_names(const ai::tree* behaviour) {
        json::name_list names{"tree"};
        for (const level::stat_declaration& each : level::stat_declarations) {
            names.push_back(each.name);
        }
        for (const ai::key_info& each :
             behaviour != nullptr ? std::span(behaviour->keys()) : std::span<const ai::key_info>()) {
            names.push_back(each.name);
        }
        return names;
    }

    /// The bot's, with no NPC.
    void set_key(level::npc_placement* npc, const level::blackboard_entry& entry) {
        const ai::tree& behaviour =
            npc != nullptr ? changed_.trees->by_file().at(changed_.level.trees[npc->tree]) : *made_.bot;
        if (!behaviour.find_key(entry.key)) {
            problems_.error(entry.written_at, json::quote(entry.key) + " is no stat, and no key of the tree",
                            json::suggest(entry.key, field_names(&behaviour)));
        } else if (const auto read = npc::read_setting(entry, behaviour, changed_.level, actors_, problems_);
                   read && npc == nullptr) {
            made_.bot_keys.emplace_back(read->key, read->value);
        } else if (read) {
            npc->blackboard.push_back(entry);
        }
    }

    match::content changed_;
    bool has_bot_;
    bool has_new_trees_ = false;
    fs::path bot_file_ = match::bot_tree_file();
    /// These wait until the trees are known.
    std::vector<std::pair<level::npc_placement*, level::blackboard_entry>> keys_;
    npc::actor_index actors_;
    json::diagnostics problems_;
    setting made_;
};

} // namespace

variation read_variation(std::string_view written) {
    const std::size_t equals = written.find('=');
    variation read{std::string(trimmed(written.substr(0, equals)))};
    const auto items = split_values(written.substr(equals == written.npos ? written.size() : equals + 1));
    if (read.label.find('.') == std::string::npos ||
        std::ranges::any_of(items, [](std::string_view item) { return item.empty(); })) {
        throw std::invalid_argument("--vary takes WHO.FIELD=VALUES, such as guard.sight_range=6,8,10 or "
                                    "player.health=50..150:25, not " +
                                    json::quote(written));
    }
    for (const std::string_view item : items) {
        if (!add_range(item, read.values)) {
            read.values.push_back(value_from(item));
        }
    }
    return read;
}

std::vector<setting> make_settings(const match::shared_content& loaded, std::span<const variation> varied,
                                   bool has_bot) {
    std::size_t count = 1;
    std::set<std::string> labels;
    for (const variation& each : varied) {
        count *= each.values.size();
        if (count > most_settings) {
            throw std::invalid_argument(
                fmt::format("a sweep can have up to {} settings; give --vary fewer values", most_settings));
        }
        if (!labels.insert(each.label).second) {
            throw std::invalid_argument(json::quote(each.label) +
                                        " is varied twice; give all its values in one --vary");
        }
    }
    std::vector<setting> settings;
    for (std::size_t number = 0; number < count; ++number) {
        setting_maker maker(*loaded, has_bot);
        std::size_t stride = count;
        for (const variation& each : varied) {
            stride /= each.values.size();
            maker.apply(each.label, each.values[number / stride % each.values.size()]);
        }
        settings.push_back(std::move(maker).finish());
    }
    return settings;
}

std::string value_text(const json::value& given) {
    return given.is_string() ? given.string() : json::to_compact(given);
}

} // namespace vigil::testing
