#pragma once

#include <vigil/ai/detail/cells.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace vigil::ai::detail {

/// The contents of strings, lists and records, by their cells, which are their hashes. So equal values have
/// equal cells everywhere, and agents' state stays plain bytes. Contents never move until `collect`.
class value_store {
public:
    /// A text's bytes, or else the cells of a list or a record.
    cell keep(bool is_text, std::string_view bytes);
    cell keep_text(std::string_view text) { return keep(true, text); }
    cell keep_items(std::span<const cell> items);
    cell keep(const value& held);
    /// Takes over a value, with all that is inside it. A cell that `from` lacks is passed over.
    void copy(const value_store& from, cell boxed);
    void copy_all(const value_store& from);

    /// True too for the cells that need no contents: empty and unset.
    bool holds(cell boxed) const { return boxed == 0 || boxed == unset_cell || find(boxed) != nullptr; }
    std::string_view text_of(cell boxed) const;
    cell_range items_of(cell boxed) const;
    value value_of(cell held, const data_type& type) const;

    /// Calls `visit(cell, is_text, bytes)` in the order of the cells.
    template <class Visit>
    void for_each(Visit visit) const {
        std::vector<entry> sorted = table_;
        std::erase_if(sorted, [](const entry& each) { return each.key == 0; });
        std::sort(sorted.begin(), sorted.end(), [](const entry& a, const entry& b) { return a.key < b.key; });
        for (const entry& each : sorted) {
            visit(each.key, each.is_text, bytes_of(each));
        }
    }
    template <class Keep>
    void list_cells(Keep keep) const {
        for (const entry& each : table_) {
            keep(each.key);
        }
    }
    std::size_t size() const { return count_; }
    std::size_t bytes() const;

    /// Whether it has grown enough since the last `collect` for another to pay.
    bool is_crowded() const { return words_ > crowded_at_; }
    /// Drops all but the cells that `list_roots(keep)` passes to `keep`. They go by way of `spare`, and both
    /// stores keep their room, so that in time neither allocates.
    template <class ListRoots>
    void collect(value_store& spare, ListRoots list_roots) {
        std::size_t roots = 0;
        spare.clear(0);
        list_roots([&](cell root) {
            spare.copy(*this, root);
            ++roots;
        });
        take_back(spare, roots);
    }

private:
    struct entry {
        cell key = 0;
        std::uint32_t chunk = 0;
        std::uint32_t start = 0;
        std::uint32_t bytes = 0;
        bool is_text = false;
    };
    static constexpr std::size_t least_room = 32;

    /// Leaves room for at least that many words.
    void clear(std::size_t words);
    void take_back(value_store& kept, std::size_t roots);
    std::size_t slot_of(cell key) const;
    const entry* find(cell key) const;
    void insert(cell key, bool is_text, std::string_view bytes);
    const cell* words_of(const entry& kept) const { return chunks_[kept.chunk].data() + kept.start; }
    std::string_view bytes_of(const entry& kept) const {
        return {reinterpret_cast<const char*>(words_of(kept)), kept.bytes};
    }

    /// Open addressing, at most half full.
    std::vector<entry> table_;
    std::size_t count_ = 0;
    /// None grows past its capacity.
    std::vector<std::vector<cell>> chunks_;
    std::size_t words_ = 0;
    std::size_t crowded_at_ = least_room;
};

/// The cell of `blank()`.
cell blank_cell(const data_type& type);
/// The number that the host's own field would give back.
double rounded(double number, precision kept);
/// A value of that type, with its records' numbers rounded so.
value fitted(value held, const data_type& type);

/// What an expression's result becomes in a key: a number is made finite.
inline cell storable(cell held, value_type type) {
    return type == value_type::number ? number_cell(finite(number_in(held))) : held;
}

} // namespace vigil::ai::detail
