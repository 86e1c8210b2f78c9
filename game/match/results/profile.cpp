#include "game/match/results/profile.hpp"

#include "game/level/paths.hpp"
#include "game/level/shipped.hpp"

#include <vigil/json/reader.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

namespace vigil::match {
namespace {

namespace shapes = json::shapes;

json::field difficulty_field() {
    return {"difficulty", shapes::choice(difficulty_names, "difficulty"),
            "Normal is a level as it is written.", "normal"};
}

difficulty difficulty_in(const json::reader& record) {
    return static_cast<difficulty>(record["difficulty"].choice(difficulty_names, "difficulty").value_or(1));
}

template <class Read>
void read_own_file(const std::filesystem::path& file, json::file_source& files, const json::shape& shape,
                   Read read) {
    json::diagnostics problems;
    if (const auto parsed = files.exists(file) ? json::load(file, files, problems) : std::nullopt) {
        const json::reader written(*parsed, problems);
        if (written.check(shape)) {
            read(written);
        }
    }
    problems.throw_if_errors();
}

} // namespace

std::filesystem::path settings_file() {
    return level::user_folder("settings.json");
}

settings load_settings(const std::filesystem::path& file, json::file_source& files) {
    static const json::shape shape =
        shapes::file({{"volume", shapes::integer({0, 100}), "Per cent."}, difficulty_field()});
    settings found;
    read_own_file(file, files, shape, [&](const json::reader& written) {
        found.volume = static_cast<int>(written["volume"].integer().value_or(found.volume));
        found.plays_on = difficulty_in(written);
    });
    return found;
}

void save_settings(const std::filesystem::path& file, const settings& chosen) {
    if (load_settings(file) != chosen) {
        json::write_atomically(
            file, json::to_tidy(json::object{
                      {"format", 1},
                      {"volume", chosen.volume},
                      {"difficulty", difficulty_names[static_cast<std::size_t>(chosen.plays_on)]}}));
    }
}

std::string result_key(const std::filesystem::path& level) {
    const std::filesystem::path real = std::filesystem::weakly_canonical(level);
    return level::path_within(level::shipped_folder("levels"), real).value_or(real).generic_string();
}

std::filesystem::path results_file() {
    return level::user_folder("results.json");
}

best_results load_results(const std::filesystem::path& file, json::file_source& files) {
    static const json::shape shape =
        shapes::file({{"best",
                       shapes::list(shapes::record({
                           {"level", shapes::string(), "Its file.", {}, true},
                           difficulty_field(),
                           {"seconds", shapes::number({0, 1e9}), "Game time.", {}, true},
                           {"spotted", shapes::integer({0, 1e6}), "Times spotted."},
                           {"alarms", shapes::integer({0, 1e6}), "Alarms raised."},
                           {"felled", shapes::integer({0, 1e6}), "NPCs felled."},
                       })),
                       "One for each level and difficulty."}});
    best_results found;
    read_own_file(file, files, shape, [&](const json::reader& written) {
        for (const json::reader& each : written["best"].items()) {
            const auto count = [&](std::string_view name) {
                return static_cast<int>(each[name].integer().value_or(0));
            };
            const score won{each["seconds"].number().value_or(0), count("spotted"), count("alarms"),
                            count("felled"), difficulty_in(each)};
            score& best =
                found.try_emplace({each["level"].string().value_or(""), won.played_on}, won).first->second;
            best = is_better(won, best) ? won : best;
        }
    });
    return found;
}

std::optional<score> add_result(const std::filesystem::path& file, const std::filesystem::path& level,
                                const score& won) {
    best_results all = load_results(file);
    const auto [entry, is_first] = all.try_emplace({result_key(level), won.played_on}, won);
    const std::optional<score> before = is_first ? std::nullopt : std::optional(entry->second);
    if (!before || is_better(won, *before)) {
        entry->second = won;
        json::array rows;
        for (const auto& [key, best] : all) {
            rows.emplace_back(
                json::object{{"level", key.first},
                             {"difficulty", difficulty_names[static_cast<std::size_t>(key.second)]},
                             {"seconds", best.seconds},
                             {"spotted", best.spotted},
                             {"alarms", best.alarms},
                             {"felled", best.felled}});
        }
        json::write_atomically(file, json::to_tidy(json::object{{"format", 1}, {"best", std::move(rows)}}));
    }
    return before;
}

} // namespace vigil::match
