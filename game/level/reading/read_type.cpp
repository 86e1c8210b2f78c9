#include "game/level/reading/assets.hpp"
#include "game/level/reading/parts.hpp"
#include "game/level/reading/shapes.hpp"

#include <algorithm>

namespace vigil::level {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> find_type(std::string_view name, const json::reader& written, const sources& from) {
    return find_asset(name, written, from.assets / "npcs", "NPC type", from.files);
}

/// `lineage` holds the files that extend this one. A type with errors is given as far as it could be read.
std::optional<npc_type> read_type(const fs::path& file, const sources& from, json::diagnostics& problems,
                                  std::vector<fs::path> lineage) {
    const auto parsed = json::load(file, from.files, problems);
    if (!parsed) {
        return std::nullopt;
    }
    const json::reader written(*parsed, problems);
    written.check(npc_type_shape());
    lineage.push_back(json::normal_path(file));
    const auto parent =
        find_parent(written["extends"], from.assets / "npcs", "NPC type", from.files, lineage);
    npc_type type =
        (parent ? read_type(*parent, from, problems, std::move(lineage)) : std::nullopt).value_or(npc_type{});
    type.name = file.stem().string();
    type.file = file;
    if (written["tree"]) {
        type.tree = find_tree(written["tree"], from).value_or("");
    } else if (!written["extends"] && parsed->root.is_object()) {
        written.error("this type has no tree", R"(add "tree", or "extends": "guard")");
    }
    type.faction = written["faction"].string().value_or(type.faction);
    apply_character(written, type.character);
    apply_stats(written["stats"], type.stats);
    apply_blackboard(written["blackboard"], type.blackboard);
    return type;
}

} // namespace

void apply_stats(const json::reader& changes, stats& changed) {
    for (const json::reader& change : changes.members()) {
        for (const stat_declaration& stat : stat_declarations) {
            if (json::same_name(stat.name, change.key())) {
                changed.*stat.member =
                    static_cast<float>(change.number({stat.least, stat.most}).value_or(changed.*stat.member));
            }
        }
    }
}

void apply_blackboard(const json::reader& changes, std::vector<blackboard_entry>& entries) {
    std::erase_if(entries, [&](const blackboard_entry& inherited) {
        const json::member* change = changes.raw().find_member(inherited.key);
        return change != nullptr && change->key == inherited.key;
    });
    for (const json::reader& change : changes.members()) {
        entries.push_back({std::string(change.key()), change.raw(), change.where()});
    }
}

std::optional<fs::path> find_tree(const json::reader& written, const sources& from) {
    const auto name = written.string();
    return name ? find_asset(*name, written, from.assets / "trees", "tree", from.files) : std::nullopt;
}

std::optional<npc_type> read_named_type(std::string_view name, const json::reader& written,
                                        const sources& from) {
    const auto file = find_type(name, written, from);
    return file ? read_type(*file, from, written.problems(), {}) : std::nullopt;
}

std::optional<npc_type> load_npc_type_leniently(const fs::path& file, const sources& from,
                                                json::diagnostics& problems) {
    return read_type(file, from, problems, {});
}

std::optional<npc_type> load_npc_type(const fs::path& file, const sources& from,
                                      json::diagnostics& problems) {
    const std::size_t errors_before = problems.error_count();
    auto type = read_type(file, from, problems, {});
    return problems.error_count() == errors_before ? type : std::nullopt;
}

std::optional<npc_type> load_named_npc_type(std::string_view name, const sources& from,
                                            json::diagnostics& problems) {
    const json::value unwritten;
    const auto file = find_type(name, json::reader(unwritten, {}, problems), from);
    return file ? load_npc_type(*file, from, problems) : std::nullopt;
}

std::vector<std::string> npc_type_names(const sources& from) {
    return names_in(from.assets / "npcs", from.files);
}

} // namespace vigil::level
