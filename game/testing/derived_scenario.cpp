#include "game/testing/derived_scenario.hpp"

#include "game/level/paths.hpp"
#include "game/testing/scenario/shapes.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/parse.hpp>

#include <algorithm>
#include <array>

namespace vigil::testing {
namespace {

namespace fs = std::filesystem;

bool is_on_disk_as(const fs::path& file, const json::value& wanted) {
    json::diagnostics ignored;
    const auto parsed = json::load(file, json::disk(), ignored);
    return parsed && parsed->root == wanted;
}

/// Whether it is the shipped level of its name, which a scenario can ask for on any machine.
bool is_shipped_level(const fs::path& file, const json::value& written, const match::level_source& source,
                      bool is_recorded) {
    const auto ours = match::shipped_level(file.stem(), {json::disk()});
    std::error_code ignored;
    return ours && is_on_disk_as(*ours, written) &&
           (is_recorded ? level::path_within(json::normal_path(source.assets).parent_path() / "levels", file)
                              .has_value()
                        : fs::equivalent(*ours, file, ignored));
}

std::string written_path(const fs::path& path, const derivation& how) {
    const fs::path whole = fs::absolute(path);
    return json::normal_path(how.folder ? fs::proximate(whole.parent_path(), *how.folder) / whole.filename()
                                        : whole)
        .generic_string();
}

} // namespace

json::value scenario_playing(const match::content& loaded, std::uint64_t seed, const derivation& how) {
    const match::level_source& source = loaded.source;
    json::value made = json::object{{"format", 1}, {"note", ""}};
    json::object differing;
    bool has_own_files = false;
    std::optional<fs::path> shipped;
    for (const auto& [file, text] : loaded.files) {
        const json::value written = json::parse_or_throw(text);
        if (source.is_scenario && file == json::normal_path(source.file)) {
            for (const auto& [key, member] : written.members()) {
                constexpr std::array dropped{"$schema", "note", "seeds", "bot", "expect", "folder", "files"};
                if (std::ranges::none_of(
                        dropped, [&name = key](const char* each) { return json::same_name(each, name); })) {
                    made.set(key, member);
                }
            }
        } else if (const auto way = level::path_within(json::normal_path(source.assets), file)) {
            if (!is_on_disk_as(level::shipped_folder("assets") / *way, written)) {
                differing.push_back({std::string(shipped_prefix) + way->generic_string(), written});
            }
        } else {
            const bool is_shipped = is_shipped_level(file, written, source, how.is_recorded);
            shipped = is_shipped ? file : shipped;
            has_own_files = has_own_files || !is_shipped;
            if (how.is_recorded || !is_on_disk_as(file, written)) {
                differing.push_back({written_path(file, {}), written});
            }
        }
    }
    if (shipped && !has_own_files) {
        made.set("level", shipped->stem().string());
        std::erase_if(differing,
                      [](const json::member& each) { return !each.key.starts_with(shipped_prefix); });
    } else if (!source.is_scenario) {
        made.set("level", written_path(source.file, how));
    } else if (has_own_files) {
        made.set("folder", written_path(fs::absolute(source.file).parent_path(), how));
    }
    made.set("seed", static_cast<double>(seed) < largest_plain_seed ? json::value(seed)
                                                                    : json::value(std::to_string(seed)));
    if (!differing.empty()) {
        made.set("files", std::move(differing));
    }
    return made;
}

} // namespace vigil::testing
