#include <vigil/json/save.hpp>

#include "files/replace.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <random>

namespace vigil::json {
namespace {

file_error not_written(const std::filesystem::path& file,
                       std::error_code cause = {errno, std::generic_category()}) {
    return {file, "cannot be written (" + cause.message() + ")"};
}

/// From before a program can have put a filter for text in its place.
std::streambuf* const raw_standard_output = std::cout.rdbuf();

/// Where the shell has sent it to a file, a standard stream is that file.
std::streambuf* standard_stream(const std::filesystem::path& file) {
    std::error_code missing;
    const std::filesystem::path real = std::filesystem::canonical(file, missing);
    const auto leads_there = [&](const char* name) {
        return file == name || (!real.empty() && real == std::filesystem::canonical(name, missing));
    };
    return leads_there("/dev/stdout")   ? raw_standard_output
           : leads_there("/dev/stderr") ? std::cerr.rdbuf()
                                        : nullptr;
}

bool is_stream(const std::filesystem::path& file) {
    std::error_code missing;
    const bool names_a_descriptor = std::filesystem::equivalent(file.parent_path(), "/dev/fd", missing);
    return names_a_descriptor || std::filesystem::is_other(file, missing) || standard_stream(file) != nullptr;
}

std::unique_ptr<std::ostream> open_stream(const std::filesystem::path& file) {
    if (std::streambuf* standard = standard_stream(file)) {
        return std::make_unique<std::ostream>(standard);
    }
    auto out = std::make_unique<std::ofstream>(file, std::ios::binary |
                                                         (is_stream(file) ? std::ios::app : std::ios::trunc));
    if (!*out) {
        throw not_written(file);
    }
    return out;
}

bool is_of_kind(const std::filesystem::path& file, const output_kind& kind) {
    std::string start(1024, '\0');
    std::ifstream in(file, std::ios::binary);
    in.read(start.data(), std::ssize(start));
    start.resize(static_cast<std::size_t>(in.gcount()));
    return in.is_open() && (start.empty() ||
                            (start.starts_with(kind.starts_with) && start.find(kind.contains) != start.npos));
}

void make_folder_for(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::create_directories(std::filesystem::absolute(file).parent_path(), error); error) {
        throw not_written(file, error);
    }
}

} // namespace

bool can_write(const std::filesystem::path& file) {
    std::error_code missing;
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file), missing);
    // A save puts a new file in the folder, which would get round a read-only file's protection.
    std::filesystem::path folder = real.parent_path();
    while (folder.has_relative_path() && !std::filesystem::exists(folder, missing)) {
        folder = folder.parent_path();
    }
    return detail::is_writable(folder) &&
           (!std::filesystem::exists(real, missing) || detail::is_writable(real));
}

void write_atomically(const std::filesystem::path& file, std::string_view bytes) {
    if (is_stream(file)) {
        if (!(*open_stream(file) << bytes << std::flush)) {
            throw not_written(file);
        }
        return;
    }
    make_folder_for(file);
    if (!can_write(file)) {
        throw not_written(file, std::make_error_code(std::errc::permission_denied));
    }
    const std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
    const std::filesystem::path draft =
        target.parent_path() / (".vigil-" + std::to_string(std::random_device{}()) + ".tmp");
    if (const std::error_code cause = detail::replace_file(target, draft, bytes)) {
        std::error_code missing;
        std::filesystem::remove(draft, missing);
        throw not_written(file, cause);
    }
}

void check_output(const std::filesystem::path& file, const output_kind& kind) {
    if (is_stream(file)) {
        return;
    }
    std::error_code missing;
    if (std::filesystem::is_directory(file, missing)) {
        throw not_written(file, std::make_error_code(std::errc::is_a_directory));
    }
    if (std::filesystem::exists(file, missing) && !is_of_kind(file, kind)) {
        throw file_error(file,
                         "is not " + std::string(kind.noun) + ", so it is left as it is; give another name");
    }
    if (!can_write(file)) {
        throw not_written(file, std::make_error_code(std::errc::permission_denied));
    }
}

void write_output(const std::filesystem::path& file, const output_kind& kind, std::string_view bytes) {
    check_output(file, kind);
    write_atomically(file, bytes);
}

std::unique_ptr<std::ostream> open_output(const std::filesystem::path& file, const output_kind& kind) {
    check_output(file, kind);
    make_folder_for(file);
    return open_stream(file);
}

std::filesystem::path unused_path(const std::filesystem::path& folder, std::string_view stem,
                                  std::string_view extension,
                                  const std::function<bool(const std::filesystem::path&)>& is_reserved) {
    for (int number = 1;; ++number) {
        const std::string mark = number == 1 ? "" : '-' + std::to_string(number);
        std::filesystem::path file = folder / std::string(stem).append(mark).append(extension);
        std::error_code unreadable;
        if (!std::filesystem::exists(file, unreadable) && !(is_reserved && is_reserved(file))) {
            return file;
        }
    }
}

} // namespace vigil::json
