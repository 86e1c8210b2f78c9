#pragma once

#include <vigil/ai/load.hpp>

#include <map>

namespace vigil::ai::detail {

/// Finds and reads the files that `subtree` nodes name, and knows which are being compiled.
class subtree_files {
public:
    subtree_files(const basic_catalogue& known, json::file_source& files, const json::reader& root);

    /// The document that a node's `file` names, which stays open until `close`. Reports why there is none.
    std::optional<json::reader> open(const json::reader& named);
    void close();
    std::size_t depth() const { return open_.size(); }

    const std::vector<tree_source>& sources() const { return sources_; }
    /// The first document, with all those that it has named inside it.
    const json::value& whole() const { return open_.front().whole; }

private:
    struct open_file {
        std::filesystem::path path;
        json::reader document;
        /// What the file that opened it calls it.
        std::string written;
        json::value whole;
    };

    void report_missing(const json::reader& named, const std::filesystem::path& beside) const;

    const basic_catalogue& known_;
    json::file_source& files_;
    std::map<std::filesystem::path, std::optional<json::document>> documents_;
    /// By the naming file and the name, as one subtree may be used thousands of times.
    std::map<std::pair<std::string, std::string>, std::optional<std::filesystem::path>> found_;
    std::vector<open_file> open_;
    std::vector<tree_source> sources_;
};

} // namespace vigil::ai::detail
