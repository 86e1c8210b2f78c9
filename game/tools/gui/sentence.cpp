#include "game/tools/gui/sentence.hpp"

#include <algorithm>

namespace vigil::tools {
namespace {

/// Sets words one after another from the cursor, and starts a new line where the next would not fit.
class word_setter {
public:
    explicit word_setter(face typeface) : typeface_(typeface) {}

    void add(std::string_view words, colour ink) {
        while (!words.empty()) {
            const std::string_view word = words.substr(0, std::min(words.find(' '), words.size() - 1) + 1);
            words.remove_prefix(word.size());
            if (pen_.x > 0 && pen_.x + measure(word.substr(0, word.find(' ')), typeface_).x > width_) {
                pen_ = {0, pen_.y + measure({}, typeface_).y};
            }
            draw_text(*ImGui::GetWindowDrawList(), corner_ + pen_, fit_text(word, width_, typeface_), ink,
                      typeface_);
            pen_.x += measure(word, typeface_).x;
        }
    }

    vec2 size() const { return {width_, pen_.y + measure({}, typeface_).y}; }

private:
    face typeface_;
    vec2 corner_ = from_imgui(ImGui::GetCursorScreenPos());
    float width_ = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    vec2 pen_;
};

/// Cuts off and returns all up to `length`.
std::string_view take_front(std::string_view& words, std::size_t length) {
    const std::string_view front = words.substr(0, length);
    words.remove_prefix(front.size());
    return front;
}

} // namespace

void sentence_text(std::string_view sentence, colour ink, face typeface) {
    word_setter setter(typeface);
    while (!sentence.empty()) {
        setter.add(take_front(sentence, sentence.find('`')), ink);
        take_front(sentence, 1);
        setter.add(take_front(sentence, sentence.find('`')), mix(palette::running, theme::text, 0.4F));
        take_front(sentence, 1);
        if (sentence.starts_with(" (")) {
            setter.add(take_front(sentence, sentence.find(')') + 1), palette::lamplight);
        }
    }
    ImGui::Dummy(to_imgui(setter.size()));
}

std::string plain_sentence(std::string sentence) {
    std::erase(sentence, '`');
    return sentence;
}

} // namespace vigil::tools
