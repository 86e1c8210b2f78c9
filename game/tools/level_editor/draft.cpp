#include "game/tools/level_editor/draft.hpp"

#include "game/level/paths.hpp"
#include "game/level/writing.hpp"
#include "game/match/checks/check.hpp"
#include "game/npc/director/director.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <set>

namespace vigil::tools {
namespace {

namespace fs = std::filesystem;

json::editable_document new_document(const fs::path& file) {
    constexpr int width = 24;
    constexpr int height = 16;
    level::tile_map room(width, height, level::tile::wall);
    for (int y = 1; y < height - 1; ++y) {
        for (int x = 1; x < width - 1; ++x) {
            room.set({x, y}, level::tile::floor);
        }
    }
    return {file, level::level_json(file, room, {2, height - 3})};
}

std::optional<json::editable_document> open_level(const fs::path& file, json::diagnostics& problems) {
    auto opened = json::editable_document::open(file, problems);
    if (opened && !opened->root()["map"].is_array()) {
        problems.error({file.string(), ""}, R"(this is not a level: it has no "map" list)");
        opened.reset();
    }
    return opened;
}

json::editable_document open_document(const fs::path& file) {
    if (file.empty() || !json::disk().exists(file)) {
        return new_document(
            file.empty() ? json::unused_path(level::user_folder("levels"), "untitled", ".json") : file);
    }
    json::diagnostics problems;
    auto opened = open_level(file, problems);
    problems.throw_if_errors();
    return std::move(*opened);
}

std::vector<std::string> types_on_offer(const json::value& placed, std::vector<std::string> shipped) {
    std::set<std::string> own;
    for (const json::value& each : placed.items()) {
        own.insert(each["type"].string());
    }
    std::erase_if(own, [&](const std::string& type) {
        return type.empty() || std::ranges::count(shipped, json::lower_case(type)) > 0;
    });
    shipped.insert(shipped.begin(), own.begin(), own.end());
    return shipped;
}

} // namespace

level_draft::level_draft(const fs::path& file) : document_(open_document(file)), file_(document_.file()) {
    read();
    check();
}

const ai::tree* level_draft::tree_at(const fs::path& file) const {
    return trees_ && trees_->by_file().contains(file) ? &trees_->by_file().at(file) : nullptr;
}

bool level_draft::modified() const {
    return document_.modified() && (document_.can_undo() || json::disk().exists(document_.file()));
}

void level_draft::commit(const level_edit& change, std::string_view gesture) {
    if (change.root() != root()) {
        document_.commit(change.root(), gesture);
        read();
    }
    if (gesture.empty()) {
        check();
    }
}

void level_draft::end_gesture() {
    document_.end_gesture();
    check();
}

void level_draft::undo() {
    document_.undo();
    read();
    check();
}

void level_draft::redo() {
    document_.redo();
    read();
    check();
}

void level_draft::relocate(const fs::path& file) {
    if (file.parent_path() != file_.parent_path()) {
        document_.rewrite_history([&](const json::value& version) {
            json::diagnostics ignored;
            const level::definition then = level::read_level_leniently(
                json::reader(version, {file_.string(), ""}, ignored), {named_files_});
            level_edit moved(version, then);
            moved.relocate(file);
            return moved.root();
        });
    }
    file_ = file;
    read();
    check();
}

void level_draft::take_over_from(ai::tree_documents& trees) {
    if (const auto theirs = trees.release(json::normal_path(file_))) {
        document_.continue_from(*theirs);
    }
    named_files_ = json::live_files();
    for (const fs::path& file : trees.host().running_trees()) {
        if (trees.is_unsaved(file)) {
            named_files_.edit(file, json::to_tidy(trees.host().running_root(file)));
        }
    }
    read();
    check();
}

void level_draft::refresh() {
    if (!modified() && document_.changed_on_disk()) {
        json::diagnostics half_written;
        document_ = open_level(document_.file(), half_written).value_or(document_);
    }
    named_files_.refresh();
    read();
    check();
}

void level_draft::poll() {
    if (is_checked_ && named_files_.poll()) {
        read();
        check();
    }
}

void level_draft::discard() {
    json::diagnostics unreadable;
    auto stored = open_level(document_.file(), unreadable);
    document_ = stored ? std::move(*stored) : open_document({});
    file_ = document_.file();
    refresh();
}

fs::path level_draft::rescue() {
    relocate(json::unused_path(level::user_folder("levels"), file_.stem().string() + "-unsaved", ".json"));
    json::write_atomically(file_, document_.text());
    return file_;
}

void level_draft::read() {
    reading_problems_ = {};
    level_ = level::read_level_leniently(json::reader(root(), {file_.string(), ""}, reading_problems_),
                                         {named_files_});
    is_checked_ = false;
}

void level_draft::check() {
    if (is_checked_) {
        return;
    }
    problems_ = reading_problems_;
    npc::add_reserves(level_, {named_files_}, problems_);
    grid_.emplace(nav::terrain(level_.map));
    match::check_geometry(level_, *grid_, problems_);
    if (auto loaded = npc::tree_set::load(level_, named_files_, problems_)) {
        trees_ = std::move(loaded);
    }
    npc_types_ = types_on_offer(root()["npcs"], level::npc_type_names({json::disk()}));
    thing_types_ = types_on_offer(root()["things"], level::thing_type_names({json::disk()}));
    is_checked_ = true;
    ++checks_made_;
}

} // namespace vigil::tools
