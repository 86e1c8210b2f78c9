#pragma once

#include "expressions/parser.hpp"

#include <span>

namespace vigil::ai::detail {

/// Makes the typed parts of one expression for the parser. After the first error it makes harmless ones.
/// A `text` is the part of `source` that the result stands for.
class expression_typer {
public:
    expression_typer(std::string_view text, const expression_site& site)
        : source(std::make_shared<const std::string>(text)), site_(site) {}

    const expression& fail(std::string cause, std::string fix = {});
    void require(const expression& given, const data_type& wanted);

    const expression& constant(std::string_view text, const data_type& type, cell held);
    const expression& self(std::string_view text);
    const expression& prefix(std::string_view text, operation op, const expression& operand);
    const expression& join(std::string_view text, operation op, const expression& left,
                           const expression& right);
    /// `[a, b, ...]`: a list or a record where one is expected, or else a point if it has two numbers.
    const expression& brackets(std::string_view text, std::span<const expression* const> items,
                               const std::optional<data_type>& expected);
    const expression& call(std::string_view text, std::string_view name,
                           std::span<const expression* const> arguments);
    /// What a function's next argument is likely to be, so that brackets there are read as that.
    std::optional<data_type> expected_argument(std::string_view name,
                                               std::span<const expression* const> before) const;
    const expression& item(std::string_view text, const expression& all, const expression& index);
    /// What may follow it after a dot.
    json::name_list members_of(const expression& owner) const;
    const expression& member(std::string_view text, const expression& owner, std::string_view name);

    const std::shared_ptr<const std::string> source;
    std::optional<expression_problem> error;
    std::vector<expression_problem> warnings;

private:
    using operand_list = std::array<const expression*, 3>;

    expression& make(std::string_view text, operation op, const data_type& type,
                     const operand_list& operands = {}, std::span<const expression* const> parts = {});
    const expression& compare(std::string_view text, operation op, const expression& left,
                              const expression& right);
    const expression& make_record(std::string_view text, const data_type& type,
                                  std::span<const expression* const> fields);
    bool has_arguments(std::string_view name, std::size_t given, std::size_t wanted);
    bool is_list(const expression& given);
    void check_word(const expression& holder, const expression& word);
    void check_range(std::string_view text, operation op, const expression& left, const expression& right);

    const expression_site& site_;
};

} // namespace vigil::ai::detail
