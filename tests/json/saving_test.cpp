#include "tests/support/scratch_folder.hpp"

#include <vigil/json/editable.hpp>
#include <vigil/json/save.hpp>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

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

TEST_CASE("comments are kept, and go with a deleted field only with consent") {
    const tests::scratch_folder folder;
    const std::string text = "\xEF\xBB\xBF{ \"n\":1.0, \"m\": /* so */ 1.0 } // why\r\n";
    const fs::path file = folder.write("a.json", text);
    auto document = opened(file);
    set_number(document, 2);
    CHECK(document.save() == save_result::saved);
    CHECK(read_text(file) == "\xEF\xBB\xBF{ \"n\":2, \"m\": /* so */ 1.0 } // why\r\n");
    document.commit(json::object{{"n", 2}});
    CHECK(document.save() == save_result::would_drop_comments);
    CHECK(document.save({.drop_comments = true}) == save_result::saved);
    CHECK(read_text(file) == "\xEF\xBB\xBF{ \"n\":2 } // why\r\n");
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

TEST_CASE("a save that is killed at any moment leaves all of the old file or all of the new") {
    const tests::scratch_folder folder;
    const std::string versions[] = {std::string(300'000, 'a'), std::string(200'000, 'b')};
    const fs::path file = folder.write("a.json", versions[0]);
    for (useconds_t delay = 0; delay < 6000; delay += 200) {
        const pid_t saver = fork();
        REQUIRE(saver >= 0);
        if (saver == 0) {
            for (std::size_t turn = 1;; ++turn) {
                json::write_atomically(file, versions[turn % 2]);
            }
        }
        usleep(delay);
        kill(saver, SIGKILL);
        waitpid(saver, nullptr, 0);
        const std::string left = read_text(file);
        CHECK((left == versions[0] || left == versions[1]));
    }
}

TEST_CASE("a save in a read-only folder names the cause, and the edits can be saved elsewhere") {
    const tests::scratch_folder folder;
    const fs::path file = folder.write("locked/a.json", R"({"n": 1})");
    fs::permissions(folder.path(), fs::perms::all);
    fs::permissions(file, fs::perms::all);
    const auto writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    fs::permissions(file.parent_path(), writing, fs::perm_options::remove);
    auto document = opened(file);
    set_number(document, 2);
    // Permissions do not bind root.
    constexpr uid_t nobody = 65534;
    const uid_t user = geteuid();
    REQUIRE(seteuid(user == 0 ? nobody : user) == 0);
    CHECK_THROWS_WITH(document.save(), doctest::Contains("cannot be written (Permission denied)"));
    REQUIRE(seteuid(user) == 0);
    CHECK(read_text(file) == R"({"n": 1})");
    CHECK(document.save_as(folder.path() / "b.json") == save_result::saved);
    CHECK(opened(folder.path() / "b.json").root()["n"] == 2);
    fs::permissions(file.parent_path(), fs::perms::owner_all);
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

TEST_CASE("an output replaces only an empty file or one of its own kind, and adds to a stream") {
    const tests::scratch_folder folder;
    constexpr json::output_kind report{"a report", "<", "<report"};
    const fs::path file = folder.path() / "out";
    for (const char* other : {"{\"map\": []}", "<map/>", "// <report>"}) {
        json::write_atomically(file, other);
        CHECK_THROWS_AS(json::write_output(file, report, "<report/>"), json::file_error);
        CHECK_THROWS_AS(json::open_output(file, report), json::file_error);
        CHECK(read_text(file) == other);
    }
    for (const char* own : {"", "<?xml?><report>old</report>"}) {
        json::write_atomically(file, own);
        json::write_output(file, report, "<report/>");
        CHECK(read_text(file) == "<report/>");
    }
    json::write_atomically(file, "earlier ");
    const int descriptor = open(file.c_str(), O_WRONLY | O_APPEND);
    json::write_output("/dev/fd/" + std::to_string(descriptor), report, "<report/>");
    close(descriptor);
    CHECK(read_text(file) == "earlier <report/>");
}

TEST_CASE("a save keeps the file's owner" * doctest::skip(geteuid() != 0)) {
    const tests::scratch_folder folder;
    const fs::path file = folder.path() / "theirs.json";
    json::write_atomically(file, "old");
    REQUIRE(chown(file.c_str(), 1234, 5678) == 0);
    json::write_atomically(file, "new");
    struct stat status{};
    REQUIRE(stat(file.c_str(), &status) == 0);
    CHECK(status.st_uid == 1234);
    CHECK(status.st_gid == 5678);
}

TEST_CASE("`..` leaves the folder that a link leads to") {
    const tests::scratch_folder folder;
    json::write_atomically(folder.path() / "real/trees/a.json", "right");
    json::write_atomically(folder.path() / "trees/a.json", "wrong");
    fs::create_directories(folder.path() / "real/levels");
    fs::create_directory_symlink(folder.path() / "real/levels", folder.path() / "link");
    json::memory_files files(json::disk());
    CHECK(files.read(json::beside(folder.path() / "link/yard.json", "../trees/a.json")) == "right");
    CHECK(files.read(json::beside(folder.path() / "link/yard.json", "./x/../../trees/../trees/a.json")) ==
          "right");
    CHECK(files.texts().size() == 1);
    CHECK(json::beside("a/b/yard.json", "../c.json") == "a/c.json");
}
