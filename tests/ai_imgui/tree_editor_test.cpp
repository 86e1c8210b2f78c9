#include "tests/ai_imgui/panel_rig.hpp"

#include <random>

using namespace vigil;
using tests::panel_rig;
using ui::hotkey;

namespace {

constexpr std::string_view blank_file = R"({"root": {"type": "idle"}})";

constexpr std::string_view chores = R"({
  // Kept as written.
  "blackboard": {"laps": 0},
  "root": {"type": "selector", "children": [
    {"type": "sequence", "name": "Work", "children": [
      {"type": "wait", "name": "Think", "seconds": "laps + 100"},
      {"type": "dig"}]},
    {"type": "idle",    "name": "Rest"}]}
}
)";

/// The labels of the file's nodes, with brackets round children.
std::string outline_of(const json::value& node) {
    std::string below;
    for (const json::value& child : ai::children_of(node)) {
        below += (below.empty() ? "(" : " ") + outline_of(child);
    }
    return node[node.find("name") != nullptr ? "name" : "type"].string() + below + (below.empty() ? "" : ")");
}

struct open_editor : panel_rig {
    explicit open_editor(std::string_view text = chores) : panel_rig(text) { click("Edit"); }
    std::string outline() { return outline_of(editor.documents().root(editor.file())["root"]); }
};

} // namespace

TEST_CASE("a tree is built with the keyboard, shows while it is incomplete, and runs once it loads") {
    open_editor rig(blank_file);
    rig.add("conditional");
    CHECK(rig.find("node conditional"));
    CHECK(rig.editor.documents().problems(rig.file).has_errors());
    CHECK(rig.crew.tree()[0].label() == "idle");

    // The field that it lacks has the keyboard.
    rig.type("hun");
    CHECK(rig.find("completion hunger"));
    rig.press(hotkey::tab);
    CHECK(rig.find("now: 3"));
    rig.enter(" > 2");
    rig.add("hole ground");
    CHECK(rig.edited() == R"({"type":"conditional","when":"hunger > 2","child":{"type":"dig"}})");
    CHECK(rig.world.holes > 0);
    CHECK(tests::read_text(rig.file) == blank_file);
    rig.press(hotkey::s, true);
    CHECK(ai::load_tree(rig.file, tests::farm_nodes()).fingerprint() == rig.crew.tree().fingerprint());
}

TEST_CASE("a tree that does not load is saved only if the user insists") {
    open_editor rig;
    rig.click("parallel");
    rig.press(hotkey::s, true);
    rig.click("Cancel");
    CHECK(tests::read_text(rig.file) == chores);
    rig.click("Save");
    rig.click("Save with errors");
    CHECK(tests::read_text(rig.file).find("parallel") != std::string::npos);
    CHECK(rig.find("status Saved, with errors"));
}

TEST_CASE("a click takes a completion") {
    open_editor rig;
    rig.click("node Think");
    rig.click("field seconds");
    rig.type("2 * hu");
    rig.click("completion hunger");
    CHECK(rig.crew.tree()[2].summary == "seconds 2 * hunger");
}

TEST_CASE("dragging reorders, reparents, adds and wraps") {
    open_editor rig;
    rig.drag("node Rest", "node Work", 0.1F);
    CHECK(rig.outline() == "selector(Rest Work(Think dig))");
    rig.drag("node Rest", "node Think", 0.9F);
    CHECK(rig.outline() == "selector(Work(Think Rest dig))");
    rig.drag("node Work", "node dig", 0.9F);
    CHECK(rig.outline() == "selector(Work(Think Rest dig))");
    rig.drag("node dig", "node selector", 0.5F);
    CHECK(rig.outline() == "selector(Work(Think Rest) dig)");
    rig.drag("inverter", "node dig", 0.5F);
    CHECK(rig.outline() == "selector(Work(Think Rest) inverter(dig))");
    rig.drag("parallel", "node Work", 0.5F);
    CHECK(rig.outline() == "selector(Work(Think Rest parallel) inverter(dig))");
    for (int step = 0; step < 5; ++step) {
        rig.press(hotkey::z, true);
    }
    CHECK_FALSE(rig.editor.has_unsaved());
}

TEST_CASE("branches are copied, pasted, cut and deleted, with keys and from the menu") {
    open_editor rig;
    rig.click("node Work");
    rig.press(hotkey::c, true);
    rig.click("node Rest");
    rig.press(hotkey::v, true);
    CHECK(rig.outline() == "selector(Work(Think dig) Rest Work(Think dig))");
    rig.press(hotkey::down);
    rig.press(hotkey::erase);
    rig.click("node Rest", ImGuiMouseButton_Right);
    rig.click("Cut");
    CHECK(rig.outline() == "selector(Work(Think dig) Work(dig))");
    rig.click("node dig", ImGuiMouseButton_Right);
    rig.click("Wrap in");
    rig.enter("repeat");
    CHECK(rig.outline() == "selector(Work(Think dig) Work(repeat(dig)))");
}

TEST_CASE("a key is added and renamed in the table, and saving changes only those lines") {
    open_editor rig;
    rig.click("Keys");
    rig.fill("key laps", "hunger");
    CHECK(rig.find("status hunger is a fact"));
    rig.fill("key laps", "rounds");
    rig.fill("new key", "jobs");
    rig.click("field type of jobs");
    rig.click("list of number");
    rig.fill("value of jobs", "3, 1");
    rig.click("Save");
    std::string expected(chores);
    expected.replace(expected.find(R"("laps": 0)"), 9,
                     R"("rounds": 0, "jobs": {"type": "list", "of": "number", "value": [3, 1]})");
    expected.replace(expected.find("laps"), 4, "rounds");
    CHECK(tests::read_text(rig.file) == expected);
    CHECK(rig.crew.tree().find_key("jobs"));
}

TEST_CASE("a subtree is extracted, opened, and picked from the list for another use") {
    open_editor rig;
    rig.click("node Work", ImGuiMouseButton_Right);
    rig.click("Extract a subtree");
    rig.click("Extract");
    CHECK(rig.outline() == "selector(subtree Rest)");
    CHECK(rig.crew.tree().sources().size() == 2);
    rig.click("Open the subtree");
    CHECK(rig.outline() == "Work(Think dig)");
    rig.click("node Think");
    CHECK(rig.find("now: 100"));
    rig.click("Back to the tree");

    rig.add("subtree");
    rig.click("Choose from a list");
    rig.click("work.json");
    rig.fill("laps", "hunger");
    rig.click("Save");
    CHECK(ai::load_tree(rig.file, tests::farm_nodes()).nodes().size() == 10);
}

TEST_CASE("a state machine gets its transitions from the form") {
    open_editor rig(
        R"({"root": {"type": "state_machine", "children": [{"type": "idle", "name": "Wait"}, {"type": "dig", "name": "Dig"}]}})");
    rig.click("node Wait");
    rig.click("Add a transition");
    rig.fill("when", "hunger > 1");
    CHECK(rig.world.holes > 0);
    rig.click("node Dig");
    rig.click("Add a transition");
    rig.click("field trigger");
    rig.click("on");
    rig.fill("name", "Toil");
    CHECK(rig.edited() ==
          R"({"type":"state_machine","children":[)"
          R"({"type":"idle","name":"Wait","transitions":[{"to":"Toil","when":"hunger > 1"}]},)"
          R"({"type":"dig","name":"Toil","transitions":[{"to":"Wait","on":"success"}]}]})");
}

TEST_CASE("renaming a state never takes another state's transitions") {
    open_editor rig(R"({"root": {"type": "state_machine", "children": [
        {"type": "idle", "name": "A", "transitions": [{"to": "B", "on": "success"}, {"to": "C", "on": "failure"}]},
        {"type": "idle", "name": "B"}, {"type": "idle", "name": "C"}]}})");
    const auto targets = [&] {
        const json::array& ways =
            (*ai::node_at(rig.editor.documents().root(rig.file), {0}))["transitions"].items();
        return ways[0]["to"].string() + ways[1]["to"].string();
    };
    SUBCASE("when it is a duplicate") {
        rig.click("node B", ImGuiMouseButton_Right);
        rig.click("Duplicate");
        rig.fill("name", "D");
        CHECK(rig.outline() == "state_machine(A B D C)");
        CHECK(targets() == "BC");
    }
    SUBCASE("when it is first given a name that is taken") {
        rig.click("node B");
        rig.fill("name", "C");
        CHECK(rig.find("status Another state is named C"));
        rig.fill("name", "D");
        CHECK(rig.outline() == "state_machine(A D C)");
        CHECK(targets() == "DC");
    }
}

TEST_CASE("typing replaces the suggested name each time that a file is asked for") {
    open_editor rig;
    for (const std::string name : {"Think", "Rest"}) {
        rig.click("node " + name, ImGuiMouseButton_Right);
        rig.click("Extract a subtree");
        rig.press(hotkey::escape);
        rig.click("node " + name, ImGuiMouseButton_Right);
        rig.click("Extract a subtree");
        rig.enter("my" + name);
        CHECK(rig.editor.documents().is_open(rig.folder.path() / ("my" + name + ".json")));
    }
}

TEST_CASE("an extracted branch takes the inline subtrees that it uses, and they still find their files") {
    open_editor rig;
    rig.folder.write("toil.json", R"({"root": {"type": "dig", "name": "Outside"}})");
    rig.folder.write("tree.json", R"({
        "subtrees": {"toil": {"root": {"type": "subtree", "name": "Inside", "file": "toil.json"}},
                     "nap.json": {"root": {"type": "idle"}}},
        "root": {"type": "sequence", "children": [
            {"type": "sequence", "name": "Work", "children": [{"type": "subtree", "file": "toil"}]},
            {"type": "subtree", "file": "nap.json"}]}})");
    rig.frames(10);
    rig.click("node Work", ImGuiMouseButton_Right);
    rig.click("Extract a subtree");
    rig.enter("nap");
    CHECK_FALSE(rig.editor.has_unsaved());
    rig.fill("file name", "parts/work");
    CHECK(rig.edited("subtrees") == R"({"nap.json":{"root":{"type":"idle"}}})");
    rig.press(hotkey::s, true);
    const ai::tree part = ai::load_tree(rig.folder.path() / "parts/work.json", tests::farm_nodes());
    CHECK(part.find_node("Inside"));
    CHECK(part.find_node("Outside"));
}

TEST_CASE("a file that another program has broken is reported until it is mended") {
    open_editor rig;
    for (const std::string_view broken : {"{ half-typed", "{}"}) {
        rig.folder.write("tree.json", broken);
        rig.frames(10);
        CHECK(rig.find("broken on disk"));
        CHECK(rig.outline() == "selector(Work(Think dig) Rest)");
        rig.folder.write("tree.json", chores);
        rig.frames(10);
        CHECK_FALSE(rig.find("broken on disk"));
    }
}

TEST_CASE("the editor shows the loader's warning, and a click goes to its node") {
    open_editor rig(
        R"({"root": {"type": "sequence", "children": [{"type": "idle"}, {"type": "wait", "seconds": 1}]}})");
    json::diagnostics problems;
    ai::load_tree(rig.file, tests::farm_nodes(), json::disk(), problems);
    REQUIRE(problems.all().size() == 1);
    rig.click(problems.all().front().cause.substr(0, problems.all().front().cause.find('`')));
    CHECK(rig.find("field seconds"));
}

TEST_CASE("a file that does not load opens, and is put right") {
    open_editor rig;
    const auto broken =
        rig.folder.write("broken.json", R"({"blackboard": {"a": null}, "semaphores": {"s": 1}, "root":
        {"type": "selectr", "children": [7, {"type": "wait", "seconds": "lapz", "child": {}}]}})");
    rig.click("field file");
    rig.click("Open…");
    rig.click("broken.json");
    REQUIRE(rig.editor.file() == broken);
    rig.click("field type");
    rig.enter("selector");
    rig.press(hotkey::down);
    rig.press(hotkey::erase);
    rig.fill("seconds", "2");
    rig.press(hotkey::down);
    rig.press(hotkey::erase);
    rig.click("Keys");
    rig.click("Remove a");
    rig.click("Remove s");
    CHECK_MESSAGE(rig.editor.documents().problems(broken).empty(),
                  rig.editor.documents().problems(broken).text());
}

TEST_CASE("whatever is clicked, dragged and typed, undo leads back to the file") {
    for (unsigned seed = 1; seed <= 2; ++seed) {
        CAPTURE(seed);
        open_editor rig;
        std::mt19937 chance(seed);
        const auto any_place = [&] {
            std::vector<ui::box> places;
            for (const ui::named_widget& each : rig.widgets.widgets) {
                if (each.name != "Done" && each.name != "Save" && each.name != "field file") {
                    places.insert(places.end(),
                                  each.name.starts_with("node ") || each.name.starts_with("field ") ? 5 : 1,
                                  each.place);
                }
            }
            return places[chance() % places.size()].centre();
        };
        for (int turn = 0; turn < 120; ++turn) {
            const int button = chance() % 6 == 0 ? ImGuiMouseButton_Right : ImGuiMouseButton_Left;
            rig.point_at(any_place());
            rig.hold(true, button);
            if (chance() % 3 == 0) {
                rig.point_at(any_place());
            }
            ui::input::set_button(button, false);
            rig.frames(2);
            if (chance() % 4 == 0) {
                rig.type(std::array{"laps", "1", "%s ##北", "[", "a.b"}[chance() % 5]);
                rig.press(
                    std::array{hotkey::enter, hotkey::erase, hotkey::tab, hotkey::v, hotkey::c}[chance() % 5],
                    chance() % 3 == 0);
            }
        }
        REQUIRE(rig.editor.documents().can_undo());
        while (rig.editor.documents().undo()) {
        }
        CHECK_FALSE(rig.editor.has_unsaved());
        CHECK(rig.crew.tree().fingerprint() == ai::load_tree(rig.file, tests::farm_nodes()).fingerprint());
    }
}
