#pragma once

#include <vigil/json/value.hpp>

#include <optional>
#include <random>

namespace vigil::tests::fuzz {

/// Changes JSON and leaves it well formed, which gets past the parser far more often than changing bytes.
class mutator {
public:
    /// The samples' fields and values are what it splices in.
    explicit mutator(const std::vector<std::string>& samples);

    /// Nothing unless the text is JSON, or the line of it that is picked is.
    std::optional<std::string> change(std::string_view text, std::mt19937& random) const;

private:
    void collect(const json::value& from);
    void change(json::value& changed, std::mt19937& random) const;

    std::vector<json::member> spare_parts_;
};

} // namespace vigil::tests::fuzz
