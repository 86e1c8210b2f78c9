#include "tests/support/scratch_folder.hpp"

#include <vigil/json/editable.hpp>

#include <doctest/doctest.h>
#include <sys/resource.h>

#include <csignal>

using namespace vigil;
using json::save_result;
using tests::read_text;
namespace fs = std::filesystem;

namespace {

json::editable_document opened(const fs::path& file) {
    json::diagnostics problems;
    return json::editable_document::open(file, problems).value();
}

void set_number(json::editable_document& document, int number, std::string_view gesture = {}) {
    json::value changed = document.root();
    changed.set("n", number);
    document.commit(changed, gesture);
}

} // namespace

TEST_CASE("a gesture is one step of undo, and a new edit ends redo") {
    json::editable_document document("a.json", json::object{{"n", 0}});
    set_number(document, 1, "drag");
    set_number(document, 2, "drag");
    document.end_gesture();
    set_number(document, 3, "drag");
    document.undo();
    CHECK(document.root()["n"] == 2);
    document.undo();
    CHECK(document.root()["n"] == 0);
    CHECK_FALSE(document.can_undo());
    document.redo();
    set_number(document, 4);
    CHECK_FALSE(document.can_redo());
}

TEST_CASE("comments are kept while nothing differs, and dropped only with consent") {
    const tests::scratch_folder folder;
    const std::string text = "\xEF\xBB\xBF{ \"n\":1.0 } // why\r\n";
    const fs::path file = folder.write("a.json", text);
    auto document = opened(file);
    set_number(document, 2);
    CHECK(document.save() == save_result::would_drop_comments);
    document.undo();
    CHECK(document.save() == save_result::saved);
    CHECK(read_text(file) == text);
    document.redo();
    CHECK(document.save({.drop_comments = true}) == save_result::saved);
    CHECK(read_text(file) == "{\n  \"n\": 2\n}\n");
    CHECK_FALSE(document.modified());
}

TEST_CASE("a newer file, or another one in the way, is overwritten only with consent") {
    const tests::scratch_folder folder;
    const fs::path file = folder.write("a.json", R"({"n": 1})");
    auto document = opened(file);
    set_number(document, 2);
    folder.write("a.json", R"({"n": 9})");
    CHECK(document.save() == save_result::changed_on_disk);
    CHECK(document.save_as(folder.write("b.json", "mine")) == save_result::changed_on_disk);
    CHECK(read_text(file) == R"({"n": 9})");
    CHECK(document.save({.overwrite = true}) == save_result::saved);
    CHECK(opened(file).root()["n"] == 2);
}

TEST_CASE("saving goes through a link, keeps permissions and makes folders") {
    const tests::scratch_folder folder;
    const fs::path file = folder.write("a.json", "old");
    const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, private_file);
    fs::create_symlink(file, folder.path() / "link.json");
    json::write_atomically(folder.path() / "link.json", "new");
    CHECK(read_text(file) == "new");
    CHECK(fs::status(file).permissions() == private_file);
    json::write_atomically(folder.path() / "x/y é/b.json", "deep");
    CHECK(read_text(folder.path() / "x/y é/b.json") == "deep");
}

TEST_CASE("a write that runs out of room leaves the old file and no litter") {
    const tests::scratch_folder folder;
    const fs::path file = folder.write("a.json", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    CHECK_THROWS_AS(json::write_atomically(file, std::string(1000, 'x')), json::file_error);
    setrlimit(RLIMIT_FSIZE, &usual);
    CHECK(read_text(file) == "old");
    CHECK(json::disk().list(folder.path()).size() == 1);
}

TEST_CASE("files in memory keep what was fetched, and note what was missing") {
    const tests::scratch_folder folder;
    const fs::path file = folder.write("a.json", "1");
    json::memory_files fetched(json::disk());
    CHECK(fetched.exists(file));
    CHECK_FALSE(fetched.exists(folder.path() / "b.json"));
    CHECK(fetched.missing().back() == folder.path() / "b.json");
    fs::remove(file);
    CHECK(json::memory_files(fetched.texts()).read(file) == "1");
}
