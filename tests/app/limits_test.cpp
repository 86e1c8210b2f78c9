#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

#include <doctest/doctest.h>

using namespace vigil;

namespace {

// The cap on seconds only ends a runaway: it is far above what a slow, busy machine needs.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
// A sanitizer reserves terabytes of addresses.
const std::string caps = "ulimit -t 30";
#else
const std::string caps = "ulimit -t 30 -v 600000";
#endif

std::string repeated(const std::string& piece, std::size_t count) {
    std::string text;
    text.reserve(piece.size() * count);
    while (count-- > 0) {
        text += piece;
    }
    return text;
}

struct capped_runs {
    tests::scratch_folder folder;

    tests::program_result run(const std::vector<std::string>& arguments) const {
        std::vector<std::string> command{"bash", "-c", caps + R"( && exec "$0" "$@")",
                                         tests::vigil_program()};
        command.insert(command.end(), arguments.begin(), arguments.end());
        return tests::run_program(command);
    }

    static void expect_refusal(const tests::program_result& result, const std::string& words) {
        CHECK_MESSAGE(result.status == 2, words);
        CHECK_MESSAGE(result.err.find(words) != std::string::npos, words,
                      " is not in: ", result.err.substr(0, 400));
    }

    void check_refuses(const std::string& text, const std::string& words) const {
        expect_refusal(run({"check", folder.write("a.json", text)}), words);
    }

    void import_refuses(const std::string& text, const std::string& words) const {
        expect_refusal(run({"import", folder.write("map", text), "-o", folder.path() / "out.json"}), words);
        CHECK_FALSE(std::filesystem::exists(folder.path() / "out.json"));
    }
};

std::string tiled_map(const std::string& size, const std::string& body) {
    return "<map tilewidth='1' tileheight='1' " + size + ">" + body + "</map>";
}

std::string level_of(const std::string& rows, const std::string& npcs = "") {
    return R"({"player": {"at": [0, 0]}, "map": [)" + rows + R"(], "npcs": [)" + npcs + "]}";
}

} // namespace

TEST_CASE_FIXTURE(capped_runs,
                  "a file past a limit is refused by the limit's name, under caps on time and memory") {
    const auto huge = folder.write("huge.json", "{}");
    std::filesystem::resize_file(huge, (std::uintmax_t{64} << 20) + 1);
    expect_refusal(run({"check", huge}), "64 MiB");
    check_refuses(repeated("[", 5'000'000), "256 levels");
    check_refuses(level_of('"' + repeated(".", 2049) + '"'), "2048 × 2048");
    check_refuses(level_of(repeated(R"(".",)", 2048) + '"' + repeated(".", 1'000'000) + '"'), "2048 × 2048");
    check_refuses(level_of(R"(".")", repeated(R"({"at": [0, 0]},)", 100'000) + "{}"), "100,000 NPCs");
}

TEST_CASE_FIXTURE(capped_runs, "a tree past a limit is refused in the same way") {
    check_refuses("{\"root\": " + repeated(R"({"type": "inverter", "child": )", 64) + R"({"type": "idle"})" +
                      repeated("}", 65),
                  "64 levels");
    check_refuses(R"({"root": {"type": "condition", "when": ")" + repeated("(", 100'000) + "true" +
                      repeated(")", 100'000) + "\"}}",
                  "64");
    check_refuses(R"({"root": {"type": "subtree", "file": "a.json"}})", "a.json -> ");
    // Nine small files that expand to a thousand million nodes.
    folder.write("9.json", R"({"root": {"type": "idle"}})");
    for (int level = 0; level < 9; ++level) {
        const std::string use = R"({"type": "subtree", "file": ")" + std::to_string(level + 1) + ".json\"}";
        folder.write(std::to_string(level) + ".json", R"({"root": {"type": "parallel", "children": [)" +
                                                          repeated(use + ",", 9).append(use) + "]}}");
    }
    expect_refusal(run({"check", folder.path() / "0.json"}), "50000 nodes");
}

TEST_CASE_FIXTURE(capped_runs, "a director's tree past a limit is not blamed for its own nodes") {
    const auto file =
        folder.write("a.json", R"({"root": {"type": "sequence", "children": [{"type": "checkpoint"}, )" +
                                   repeated(R"({"type": "inverter", "child": )", 64) + R"({"type": "idle"})" +
                                   repeated("}", 64) + "]}}");
    const auto result = run({"check", file});
    expect_refusal(result, "64 levels");
    CHECK(tests::has(result.out, "1 error ("));
}

TEST_CASE_FIXTURE(capped_runs, "a level at the limits is accepted") {
    const std::string row = '"' + repeated(".", 2048) + '"';
    std::string npcs = R"({"at": [1, 0]})";
    for (int index = 1; index < 100'000; ++index) {
        npcs += ",{\"at\": [" + std::to_string(index % 2000) + ", " + std::to_string(1 + index / 2000) +
                "], \"patrol\": [[9, 9]]}";
    }
    const auto result =
        run({"check", folder.write("a.json", level_of(repeated(row + ",", 2047) + row, npcs))});
    CHECK_MESSAGE(result.status == 0, result.err.substr(0, 400));
}

TEST_CASE_FIXTURE(capped_runs, "a map past a limit is not imported") {
    import_refuses("type octile\nheight 2000000000\nwidth 2000000000\nmap\n", "2048 × 2048");
    import_refuses(tiled_map("width='100000' height='100000'", ""), "2048 × 2048");
    import_refuses(
        tiled_map("width='1' height='1' infinite='1'", R"(<layer name='collision'><data encoding='csv'>
        <chunk x='-9000000' y='0' width='1' height='1'>1</chunk><chunk x='0' y='9000000' width='1' height='1'>1</chunk></data></layer>)"),
        "2048 × 2048");
    import_refuses(
        tiled_map("width='1' height='1'", repeated("<group>", 200'000) + repeated("</group>", 200'000)),
        "256 levels");
    import_refuses(tiled_map("width='2048' height='2048'", repeated("<layer><data/></layer>", 65)),
                   "64 layers");
    import_refuses(tiled_map("width='2048' height='2048'",
                             "<objectgroup name='collision'>" +
                                 repeated("<object width='2048' height='2048'/>", 5000) + "</objectgroup>"),
                   "200 million");
}

TEST_CASE_FIXTURE(capped_runs, "a layer that inflates past its declared size is refused") {
    // A zstd frame of blocks that each repeat a zero 131,072 times: 12 GiB in all.
    const std::string bomb = "KLUv/QBYAgAQAAIAEAACABAA" + repeated("AgAQAAIAEAACABAA", 32'768) + "AwAQAA==";
    import_refuses(tiled_map("width='100' height='100'",
                             "<layer name='collision'><data encoding='base64' compression='zstd'>" + bomb +
                                 "</data></layer>"),
                   "inflates past its declared size");
}
