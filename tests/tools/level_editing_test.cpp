#include "game/level/catalogue.hpp"
#include "game/level/load.hpp"
#include "game/level/paths.hpp"
#include "game/npc/director/director.hpp"
#include "game/tools/level_editor/workbench.hpp"
#include "tests/support/data_folder.hpp"
#include "tests/support/random_map.hpp"

#include <vigil/json/write.hpp>

#include <doctest/doctest.h>

using namespace vigil;
using tools::editor_tool;
using tools::level_part;

namespace {

struct edited_yard {
    tests::data_folder folder;
    std::filesystem::path file = folder.write("yard.json", R"({
        "NPCs": [{"note": "keep", "at": "A", "name": "north", "patrol": ["B", {"at": [5, 3], "pause": 2}]}],
        "map": ["########", "#A...B.#", "#,,%...#", "#......#", "########"],
        "player": {"at": [1, 3], "script": [{"walk": "B"}, {"run": [2, 3]}]}})");
    tools::level_workbench bench{file};

    void stroke(std::initializer_list<vec2> points, bool shift = false) {
        bench.press(*points.begin(), shift);
        for (const vec2 point : points) {
            bench.drag(point);
        }
        bench.release();
    }
    const json::value& root() const { return bench.draft().root(); }
    std::string row(std::size_t y) const { return root()["map"].items().at(y).string(); }
    std::string npc(std::size_t index) const { return json::to_compact(root()["npcs"].items().at(index)); }
    std::string problems() const { return bench.draft().problems().text(); }
};

} // namespace

TEST_CASE_FIXTURE(edited_yard,
                  "a placed guard gets a name, a facing and a route that starts where he stands") {
    bench.use_npc_type("guard");
    stroke({{3.2F, 2.9F}, {3, 1}});
    bench.use_tool(editor_tool::route);
    stroke({{6, 3}});
    stroke({{5, 1}, {7, 1}});
    CHECK(
        npc(1) ==
        R"({"name":"guard1","type":"guard","at":[3,3],"facing":270,"patrol":[[3,3],[6,3],{"at":"B","look":0}]})");
    CHECK(problems().empty());
}

TEST_CASE_FIXTURE(edited_yard,
                  "a stroke has no gaps, a rectangle leaves no trail, and each is one step of undo") {
    const json::value before = root();
    bench.use_brush(level::tile::shadow);
    stroke({{2, 3}, {5, 3}, {40, 3}});
    CHECK(row(3) == "#.,,,,,,");
    bench.undo();
    CHECK(root() == before);
    bench.use_brush(level::tile::low_cover);
    stroke({{2, 1}, {6, 3}, {3, 1}}, true);
    CHECK(row(1) + row(3) == "#A==.B.##......#");
    bench.undo();
    CHECK_FALSE(bench.draft().modified());
    bench.redo();
    CHECK(row(1) == "#A==.B.#");
}

TEST_CASE_FIXTURE(edited_yard,
                  "painting over a letter gives its users the position, and the problem shows at once") {
    bench.use_brush(level::tile::floor);
    stroke({{5, 1}});
    CHECK(row(1) == "#A...B.#");
    bench.use_brush(level::tile::wall);
    stroke({{5, 1}});
    CHECK(npc(0).find(R"("patrol":[[5,1],)") != std::string::npos);
    CHECK(tools::part_named_by(bench.draft().problems().all().back()) == level_part::of_waypoint(0, 0));
    CHECK(problems().find("player.script[0]: this step's goal at [5, 1] is inside a wall") !=
          std::string::npos);
}

TEST_CASE_FIXTURE(edited_yard, "actors, waypoints and things are dragged, turned and deleted") {
    stroke({{3, 2}, {4, 2}, {4, 0}, {6, 2}});
    CHECK(row(0) + row(2) == "#########,,...%#");
    stroke({{1, 3}, {2.3F, 2.1F}}, true);
    CHECK(bench.draft().level().player.at == vec2{2.25F, 2});
    stroke({{5, 3}, {4, 3}});
    bench.turn_selected(-45);
    stroke({{1, 1}});
    stroke({*tools::turn_handle(bench.draft().level(), bench.selected()), {1, 3}});
    bench.press_to_erase({5, 1});
    CHECK(
        npc(0) ==
        R"({"note":"keep","at":"A","name":"north","patrol":[{"at":[4,3],"pause":2,"look":315}],"facing":90})");
    bench.copy_selected();
    CHECK(bench.draft().level().npcs.at(1).at == vec2{2, 1});
    bench.select(level_part::of_npc(0));
    bench.remove_selected();
    CHECK(bench.draft().level().npcs.at(0).name == "guard1");
}

TEST_CASE_FIXTURE(edited_yard, "a click changes nothing") {
    for (const vec2 point : {vec2{1.1F, 1}, {5, 1}, {3, 2}, {1, 3}, {-9, -9}}) {
        stroke({point, point + vec2{0.1F, 0}});
    }
    CHECK_FALSE(bench.draft().document().can_undo());
}

TEST_CASE_FIXTURE(edited_yard, "resizing keeps everything on its tile") {
    auto change = bench.draft().edit();
    CHECK_FALSE(change.resize({.right = 2041}));
    CHECK(change.resize({.left = 2, .top = -1}));
    bench.draft().commit(change);
    CHECK(row(0) == "###A...B.#");
    CHECK(bench.draft().level().player.script.at(1).at == vec2{4, 2});
    CHECK(bench.draft().level().npcs[0].patrol[1].at == vec2{7, 2});
    CHECK(problems().empty());
}

TEST_CASE_FIXTURE(edited_yard, "saving keeps key order, spelling, notes and layout") {
    auto change = bench.draft().edit();
    change.set(level_part::of_npc(0), "squad", "守衛");
    change.set_entry(level_part::of_npc(0), "stats", "fov", 60);
    bench.draft().commit(change);
    REQUIRE(bench.draft().document().save() == json::save_result::saved);
    const std::string saved = tests::read_text(file);
    CHECK(saved.starts_with("{\n        \"NPCs\": ["));
    CHECK(saved.find("\"note\": \"keep\"") < saved.find("\"squad\": \"守衛\""));
    CHECK(saved.find(R"(["########", "#A...B.#", )") != saved.npos);
    CHECK(tools::level_draft(file).level() == bench.draft().level());
    CHECK(bench.draft().level().npcs[0].stats.fov == 60);
}

TEST_CASE_FIXTURE(edited_yard, "a level that moves to another folder still finds its own types") {
    folder.write("boss.json", R"({"extends": "guard"})");
    auto change = bench.draft().edit();
    change.set(level_part::of_npc(0), "type", "boss");
    bench.draft().commit(change);
    const auto copy = bench.draft().rescue();
    CHECK(copy == level::user_folder("levels") / "yard-unsaved.json");
    const tools::level_draft reopened(copy);
    CHECK(reopened.problems().empty());
    CHECK(reopened.level().types.at(0).name == "boss");
}

TEST_CASE_FIXTURE(edited_yard, "another program's change is taken up only when there is nothing to lose") {
    folder.write("yard.json", R"({"map": ["..."], "player": {"at": [0, 0]}})");
    bench.draft().refresh();
    CHECK(row(0) == "...");
    bench.use_brush(level::tile::exit);
    stroke({{2, 0}});
    folder.write("yard.json", R"({"map": ["....."], "player": {"at": [0, 0]}})");
    bench.draft().refresh();
    CHECK(row(0) == "..>");
    bench.draft().discard();
    CHECK(row(0) == ".....");
}

TEST_CASE_FIXTURE(edited_yard, "a new level can be played as it is, and has nothing to lose yet") {
    const tools::level_draft fresh({});
    CHECK(fresh.problems().empty());
    CHECK_FALSE(fresh.modified());
    CHECK(fresh.file().parent_path() == level::user_folder("levels"));
}

TEST_CASE_FIXTURE(edited_yard,
                  "after any edits, what is saved loads the same, and undo leads back to the start") {
    const json::value start = root();
    tests::dice dice(7);
    const auto anywhere = [&] { return vec2{dice.between(-1, 9), dice.between(-1, 6)}; };
    for (int round = 0; round < 300; ++round) {
        bench.use_brush(static_cast<level::tile>(dice.roll(0, 10)));
        bench.use_tool(static_cast<editor_tool>(dice.roll(0, 5)));
        stroke({anywhere(), anywhere()}, dice.chance(0.3F));
        if (dice.chance(0.4F)) {
            bench.press_to_erase(anywhere());
            bench.release();
        }
    }
    REQUIRE(bench.draft().document().save() == json::save_result::saved);
    CHECK(tools::level_draft(file).level() == bench.draft().level());
    while (bench.draft().document().can_undo()) {
        bench.draft().document().undo();
    }
    CHECK(root() == start);
}

TEST_CASE_FIXTURE(edited_yard, "a problem leads to its part, a thing in the map too") {
    bench.use_brush(level::tile::wall);
    stroke({{5, 1}, {5, 3}});
    bench.use_brush(level::tile::objective);
    stroke({{6, 2}});
    std::vector<level_part> parts;
    for (const json::diagnostic& each : bench.draft().problems().all()) {
        parts.push_back(tools::part_named_by(each));
    }
    CHECK(parts == std::vector{level_part::the_player(), level_part::of_tile({6, 2}),
                               level_part::of_waypoint(0, 0), level_part::of_waypoint(0, 1)});
}

TEST_CASE("a copy of a shipped level names shipped trees and types, so that the game can be moved") {
    const tests::data_folder folder;
    const auto tree = level::shipped_folder("assets") / "trees/hound.json";
    const json::value npc = json::object{{"at", vec2{1, 0}}, {"tree", tree.string()}};
    tools::level_draft draft(folder.write(
        "a.json", json::to_tidy(json::object{{"map", json::array{".."}}, {"npcs", json::array{npc}}})));
    draft.relocate(folder.path() / "deeper/b.json");
    CHECK(draft.root()["npcs"].items().at(0)["tree"] == "hound");
}

TEST_CASE("saving a shipped level that is unchanged, or changed back, changes no byte") {
    const tests::data_folder folder;
    for (const auto& shipped : level::menu_levels()) {
        CAPTURE(shipped);
        tools::level_draft draft(shipped);
        auto change = draft.edit();
        change.set({}, "note", "changed");
        draft.commit(change);
        json::diagnostics problems;
        const json::value tidy = json::parse_or_throw(draft.document().text());
        auto read = level::read_level(json::reader(tidy, {shipped.string(), ""}, problems), {json::disk()});
        REQUIRE(read);
        npc::add_reserves(*read, {json::disk()}, problems);
        CHECK(read == draft.level());
        draft.undo();
        const auto copy = folder.path() / shipped.filename();
        REQUIRE(draft.document().save_as(copy) == json::save_result::saved);
        CHECK(tests::read_text(copy) == tests::read_text(shipped));
    }
}

TEST_CASE("an error goes when the missing tree is made, and undo after Save As keeps the way to it") {
    const tests::scratch_folder folder;
    tools::level_draft draft(folder.write(
        "yard.json",
        R"({"map": ["...."], "player": {"at": [0, 0]}, "npcs": [{"at": [3, 0], "tree": "mine.json"}]})"));
    REQUIRE(draft.problems().has_errors());
    folder.write("mine.json", R"({"root": {"type": "idle"}})");
    draft.poll();
    draft.poll();
    CHECK_FALSE(draft.problems().has_errors());

    tools::level_edit change = draft.edit();
    change.set({}, "name", "Mine");
    draft.commit(change);
    draft.relocate(folder.path() / "deep/yard.json");
    while (draft.document().can_undo()) {
        draft.undo();
    }
    CHECK(draft.root()["npcs"].items()[0]["tree"].string() == "../mine.json");
    CHECK(draft.root()["name"].is_null());
    CHECK_FALSE(draft.problems().has_errors());
}

TEST_CASE_FIXTURE(edited_yard,
                  "a switch is linked to a lamp and a crate of the map, and follows their fates") {
    const auto things = [&] { return json::to_compact(root()["things"]); };
    bench.use_thing_type("switch");
    stroke({{6, 2}});
    bench.use_thing_type("lamp");
    stroke({{2, 2}});
    bench.use_tool(editor_tool::link);
    for (const vec2 point : {vec2{4, 3}, {6, 2}, {2, 2}, {3, 2}}) {
        stroke({point});
    }
    CHECK(things() ==
          R"([{"name":"switch1","type":"switch","at":[6,2],"works":["lamp1","crate1"]},)"
          R"({"name":"lamp1","type":"lamp","at":[2,2]},{"name":"crate1","type":"crate","at":[3,2]}])");
    CHECK(row(2) == "#,,....#");

    tools::level_edit renaming = bench.draft().edit();
    renaming.rename(level_part::of_thing(1), "porch");
    bench.draft().commit(renaming);
    bench.press_to_erase({3, 2});
    CHECK(things() == R"([{"name":"switch1","type":"switch","at":[6,2],"works":["porch"]},)"
                      R"({"name":"porch","type":"lamp","at":[2,2]}])");
    CHECK(problems().empty());
}

TEST_CASE_FIXTURE(edited_yard,
                  "a listed door and an area keep their tiles when the map grows, and can be dragged") {
    bench.use_thing_type("door");
    stroke({{4, 2}});
    bench.use_tool(editor_tool::area);
    stroke({{6, 2}, {4, 1}, {5, 1}});
    tools::level_edit wider = bench.draft().edit();
    wider.resize({.left = 1});
    bench.draft().commit(wider);
    CHECK(row(2) == "##,,%...#");
    CHECK(json::to_compact(root()["areas"]) == R"({"area1":[[6,1],[7,2]]})");
    bench.use_tool(editor_tool::select);
    stroke({{7, 2}, {7, 3}});
    stroke({{5, 2}, {5, 3}});
    CHECK(json::to_compact(root()["areas"]) == R"({"area1":[[6,2],[7,3]]})");
    CHECK(json::to_compact(root()["things"]) == R"([{"name":"door1","type":"door","at":[5,3]}])");
}

TEST_CASE_FIXTURE(edited_yard, "the level's own types are on offer, and what is placed is named after them") {
    folder.write("cast/cook.json", R"({"extends": "guard"})");
    folder.write("stove.json", R"({"look": "forge"})");
    const std::size_t shipped = bench.draft().thing_types().size();
    bench.use_npc_type("cast/cook.json");
    stroke({{3, 3}});
    for (const char* type : {"stove", "Bed"}) {
        bench.use_thing_type(type);
        stroke({{type[0] == 's' ? 5.0F : 6.0F, 2}});
    }
    CHECK(problems().empty());
    CHECK(root()["npcs"].items().back()["name"] == "cook1");
    CHECK(bench.draft().npc_types().front() == "cast/cook.json");
    CHECK(bench.draft().thing_types().front() == "stove");
    CHECK(bench.draft().thing_types().size() == shipped + 1);
}

TEST_CASE_FIXTURE(edited_yard, "a faction is added, set against others and deleted without a trace") {
    const json::value before = root();
    const auto change = [&](const auto& make) {
        tools::level_edit edit = bench.draft().edit();
        make(edit);
        bench.draft().commit(edit);
        CHECK(problems().empty());
    };
    change([](auto& edit) { edit.add_faction("wolves"); });
    change([](auto& edit) { edit.set_enemies("guards", "wolves", true); });
    change([](auto& edit) { edit.set(level_part::of_npc(0), "faction", "wolves"); });
    CHECK(json::to_compact(root()["factions"]) == R"({"wolves":{"enemies":["guards"]}})");
    change([](auto& edit) { edit.remove_faction("wolves"); });
    CHECK(root() == before);
}

namespace {

/// A level whose blackboards name its parts, beside values that only look as if they did.
struct edited_vault {
    template <class Change>
    void change(const Change& make) {
        tools::level_edit edit = draft.edit();
        make(edit);
        draft.commit(edit);
        CHECK_MESSAGE(!draft.problems().has_errors(), draft.problems().text());
    }
    void rename(const level_part& part, const std::string& name) {
        change([&](tools::level_edit& edit) { edit.rename(part, name); });
    }
    std::string setting(const level_part& part, std::string_view key) const {
        return json::to_compact(tools::json_of(draft.root(), part)["blackboard"][key]);
    }

    static constexpr std::string_view tree = R"({"root": {"type": "idle"}, "blackboard": {
        "who": {"type": "entity"}, "word": "", "post": {"type": "point"},
        "stops": {"type": "list", "of": "point"}, "odds": {"type": "list", "of": "number"}}})";

    tests::data_folder folder;
    std::filesystem::path npc_tree = folder.write("keeper.json", tree);
    std::filesystem::path director_tree = folder.write("plot.json", tree);
    level_part ann = level_part::of_npc(0);
    level_part bo = level_part::of_npc(1);
    tools::level_draft draft{folder.write("vault.json", R"({
        "map": ["########", "#......A", "########"], "player": {"at": [1, 1]},
        "things": [{"name": "vault", "type": "key", "at": [2, 1]}, {"type": "door", "key": "vault", "at": [3, 1]},
                   {"name": "spare", "type": "key", "at": [4, 1]}],
        "director": {"tree": "plot.json", "blackboard": {"who": "bo"}},
        "npcs": [{"name": "ann", "at": [5, 1], "tree": "keeper.json", "blackboard":
                      {"who": "bo", "word": "bo", "post": "A", "stops": [[4, 1], [5, 1]], "odds": [3, 1]}},
                 {"name": "bo", "at": [6, 1], "tree": "keeper.json", "blackboard": {"who": "vault"}}]})")};
};

} // namespace

TEST_CASE_FIXTURE(edited_vault,
                  "a renamed key still opens its door, and one that opened nothing takes its new name") {
    rename(level_part::of_thing(0), "gold");
    rename(level_part::of_thing(2), "cellar");
    const auto key_of = [&](std::size_t item) {
        return draft.level().things.spec_of(tools::listed_thing(draft.level(), item)).key_name;
    };
    CHECK(key_of(0) == key_of(1));
    CHECK(key_of(2) == "cellar");
    CHECK(setting(bo, "who") == R"("gold")");
}

TEST_CASE_FIXTURE(edited_vault, "blackboards follow a renamed NPC, which cannot take another's name") {
    rename(bo, "vault");
    rename(bo, "cy");
    CHECK(draft.level().npcs[1].name == "cy");
    CHECK(setting(ann, "who") == R"("cy")");
    CHECK(setting(level_part::the_director(), "who") == R"("cy")");
    CHECK(setting(ann, "word") == R"("bo")");
    CHECK(setting(bo, "who") == R"("vault")");
}

TEST_CASE_FIXTURE(edited_vault,
                  "resizing keeps a blackboard's points on their tiles, and leaves its numbers") {
    change([](tools::level_edit& edit) { edit.resize({.left = 2, .right = -1}); });
    CHECK(setting(ann, "stops") == "[[6,1],[7,1]]");
    CHECK(setting(ann, "post") == "[9,1]");
    CHECK(setting(ann, "odds") == "[3,1]");
}
