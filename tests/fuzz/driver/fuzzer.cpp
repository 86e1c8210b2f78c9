// The hooks of libFuzzer. docs/development.md shows how to run it.
#include "ai/src/core/hash.hpp"
#include "tests/fuzz/mutator.hpp"
#include "tests/fuzz/readers.hpp"

#include <vigil/json/save.hpp>

#include <algorithm>
#include <iostream>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace vigil::tests::fuzz;

const reader* chosen = nullptr;

/// A saved population ends in a checksum, which would turn away every change before it was read.
void seal(char* bytes, std::size_t size) {
    if (size > sizeof(std::uint64_t)) {
        const std::string_view body(bytes, size - sizeof(std::uint64_t));
        const std::uint64_t checksum = vigil::ai::detail::combine(0, body);
        std::memcpy(bytes + body.size(), &checksum, sizeof checksum);
    }
}

} // namespace

/// The last argument is a folder named after a reader, to hold the corpus, or a file in such a folder.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::filesystem::path given = (*arguments)[*count - 1];
    const auto corpus = is_regular_file(given) ? given.parent_path() : given;
    const auto found = std::find_if(readers().begin(), readers().end(),
                                    [&](const reader& each) { return each.name == corpus.filename(); });
    if (found == readers().end()) {
        std::cerr << "End the command with a folder that is named after a reader, such as corpus/level\n";
        std::exit(2);
    }
    chosen = &*found;
    int number = 0;
    for (const auto& sample : chosen->samples()) {
        vigil::json::write_atomically(corpus / ("sample-" + std::to_string(++number)), sample);
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    static const mutator changes(chosen->samples());
    char* const bytes = reinterpret_cast<char*>(data);
    std::mt19937 random(seed);
    if (const auto changed = random() % 4 == 0 ? std::nullopt : changes.change({bytes, size}, random)) {
        return changed->copy(bytes, most);
    }
    size = LLVMFuzzerMutate(data, size, most);
    if (chosen->name == "population") {
        seal(bytes, size);
    }
    return size;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
