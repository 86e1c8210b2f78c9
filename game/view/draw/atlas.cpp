#include "game/view/draw/atlas.hpp"
#include "game/platform/desktop/sfml.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace vigil::view {
namespace {

constexpr int atlas_side = 1024;

/// A square picture whose coverage depends on the distance from its centre.
template <class Falloff>
std::vector<std::uint8_t> round_picture(int side, Falloff falloff) {
    std::vector<std::uint8_t> coverage;
    const float middle = static_cast<float>(side - 1) / 2;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float away = distance({static_cast<float>(x), static_cast<float>(y)}, {middle, middle});
            coverage.push_back(static_cast<std::uint8_t>(255 * std::clamp(falloff(away), 0.F, 1.F)));
        }
    }
    return coverage;
}

} // namespace

class atlas::typefaces {
public:
    typefaces() {
        FT_Library library = nullptr;
        FT_Init_FreeType(&library);
        library_.reset(library);
        for (const auto weight : {font_weight::regular, font_weight::bold}) {
            const font_file file = interface_font(weight);
            faces_.push_back(open(file));
            if (faces_.back() == nullptr) {
                throw std::runtime_error("cannot read the font " + file.path.string());
            }
        }
    }

    /// Null when the character cannot be drawn at all.
    FT_GlyphSlot render(char32_t character, int size, font_weight weight) {
        FT_Face face = face_with(character, faces_[static_cast<std::size_t>(weight)]);
        const bool drawn =
            FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(size)) == 0 &&
            FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) == 0;
        return drawn ? face->glyph : nullptr;
    }

private:
    FT_Face open(const font_file& file) {
        FT_Face face = nullptr;
        return FT_New_Face(library_.get(), file.path.string().c_str(), file.face, &face) == 0 ? face
                                                                                              : nullptr;
    }

    FT_Face face_with(char32_t character, FT_Face preferred) {
        const auto has_it = [=](FT_Face face) { return FT_Get_Char_Index(face, character) != 0; };
        if (has_it(preferred)) {
            return preferred;
        }
        if (const auto known = std::find_if(faces_.begin(), faces_.end(), has_it); known != faces_.end()) {
            return *known;
        }
        const auto file = installed_font_with(character);
        FT_Face found = file ? open(*file) : nullptr;
        return found != nullptr ? faces_.emplace_back(found) : preferred;
    }

    /// Closes the faces too.
    std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
    std::vector<FT_Face> faces_;
};

atlas::atlas() : typefaces_(std::make_unique<typefaces>()) {
    if (!platform::resize(texture_, {atlas_side, atlas_side})) {
        throw std::runtime_error("cannot make a texture");
    }
    texture_.setSmooth(true);
    add_shapes();
}

atlas::~atlas() = default;

void atlas::add_shapes() {
    texture_.update(std::vector<std::uint8_t>(std::size_t{atlas_side} * atlas_side * 4).data());
    for (int radius = 1; radius <= largest_disc; ++radius) {
        const int side = 2 * (radius + static_cast<int>(disc_margin));
        discs_[static_cast<std::size_t>(radius - 1)] =
            add(side, side,
                round_picture(side, [=](float away) { return static_cast<float>(radius) + 0.5F - away; }));
    }
    constexpr int blur_side = 96;
    blur_ = add(blur_side, blur_side, round_picture(blur_side, [](float away) {
                    const float share = std::min(1.F, away / (blur_side / 2.F - 1));
                    return (1 - share * share) * (1 - share * share) * (1 - share * share);
                }));
}

box atlas::add(int width, int height, std::span<const std::uint8_t> coverage) {
    if (next_x_ + width > atlas_side) {
        next_x_ = 0;
        shelf_top_ = shelf_bottom_;
    }
    if (width > atlas_side || shelf_top_ + height > atlas_side) {
        full_ = true;
        return {};
    }
    // Premultiplied white.
    std::vector<std::uint8_t> pixels;
    for (const std::uint8_t value : coverage) {
        pixels.insert(pixels.end(), 4, value);
    }
    platform::update(texture_, pixels.data(), sf::Vector2u(sf::Vector2i(width, height)),
                     sf::Vector2u(sf::Vector2i(next_x_, shelf_top_)));
    const box place = box::at({static_cast<float>(next_x_), static_cast<float>(shelf_top_)},
                              {static_cast<float>(width), static_cast<float>(height)});
    next_x_ += width + 1;
    shelf_bottom_ = std::max(shelf_bottom_, shelf_top_ + height + 1);
    return place;
}

const box& atlas::disc(float radius) const {
    return discs_[static_cast<std::size_t>(std::clamp(radius, 1.F, float{largest_disc})) - 1];
}

const glyph& atlas::glyph_for(char32_t character, int size, font_weight weight) {
    const std::uint64_t key = std::uint64_t{character} << 32U | static_cast<std::uint64_t>(size) << 1U |
                              static_cast<std::uint64_t>(weight);
    const auto [entry, is_new] = glyphs_.try_emplace(key);
    glyph& made = entry->second;
    if (const auto* slot = is_new ? typefaces_->render(character, size, weight) : nullptr) {
        const FT_Bitmap& bitmap = slot->bitmap;
        // A clear column on each side lets the glyph sit between pixels.
        const unsigned width = bitmap.width + 2;
        std::vector<std::uint8_t> coverage(std::size_t{width} * bitmap.rows);
        for (unsigned row = 0; row < bitmap.rows; ++row) {
            std::copy_n(bitmap.buffer + static_cast<std::ptrdiff_t>(row) * bitmap.pitch, bitmap.width,
                        coverage.begin() + row * width + 1);
        }
        if (!coverage.empty()) {
            made.source = add(static_cast<int>(width), static_cast<int>(bitmap.rows), coverage);
        }
        made.offset = {static_cast<float>(slot->bitmap_left - 1), static_cast<float>(-slot->bitmap_top)};
        made.advance = static_cast<float>(slot->linearHoriAdvance) / 65536;
    }
    return made;
}

void atlas::make_room() {
    if (full_) {
        full_ = false;
        glyphs_.clear();
        next_x_ = shelf_top_ = shelf_bottom_ = 0;
        add_shapes();
    }
}

} // namespace vigil::view
