#include <vigil/ui/widgets.hpp>

#include <algorithm>

namespace vigil::ui {
namespace {

constexpr std::size_t most_completions = 7;

/// The name that ends at the caret, and what could take its place.
struct word_offer {
    int start = 0;
    std::vector<completion> choices;
};

word_offer offer_for(const context::typing& typing, const completer& complete) {
    const std::string_view before =
        std::string_view(typing.text).substr(0, static_cast<std::size_t>(typing.caret));
    const std::size_t start =
        before.find_last_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.") + 1;
    const bool is_quoted = std::count(before.begin(), before.end(), '\'') % 2 == 1;
    if (!complete || is_quoted || (start == before.size() && !typing.text.empty())) {
        return {};
    }
    word_offer offer{static_cast<int>(start), complete(before.substr(start))};
    offer.choices.resize(std::min(offer.choices.size(), most_completions));
    return offer;
}

const completion& lit_choice(const word_offer& offer, const context::typing& typing) {
    return offer.choices[static_cast<std::size_t>(typing.completion) % offer.choices.size()];
}

struct field_call {
    std::string& text;
    context::typing* typing = nullptr;
    const word_offer* offer = nullptr;
};

int answer_field(ImGuiInputTextCallbackData* data) {
    const field_call& call = *static_cast<field_call*>(data->UserData);
    if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
        call.text.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = call.text.data();
        return 0;
    }
    const int offered = static_cast<int>(call.offer->choices.size());
    if (data->EventFlag == ImGuiInputTextFlags_CallbackHistory && offered > 0) {
        call.typing->completion += data->EventKey == ImGuiKey_UpArrow ? offered - 1 : 1;
    } else if (data->EventFlag == ImGuiInputTextFlags_CallbackCompletion && offered > 0 &&
               call.offer->start <= data->CursorPos) {
        data->DeleteChars(call.offer->start, data->CursorPos - call.offer->start);
        data->InsertChars(data->CursorPos, lit_choice(*call.offer, *call.typing).word.c_str());
    }
    call.typing->caret = data->CursorPos;
    return 0;
}

bool edit_text(const char* id, field_call call, std::string_view hint, ImGuiInputTextFlags flags) {
    ImGui::PushID(id);
    const bool entered = ImGui::InputTextWithHint(
        "##", present_fonts().as_drawn(hint).c_str(), call.text.data(), call.text.capacity() + 1,
        flags | ImGuiInputTextFlags_CallbackResize, answer_field, &call);
    ImGui::PopID();
    present_fonts().font_for(face::body, call.text);
    name_widget(std::string("field ") + id, last_widget());
    return entered;
}

ImGuiID id_of_field(const char* id) {
    ImGui::PushID(id);
    const ImGuiID field = ImGui::GetID("##");
    ImGui::PopID();
    return field;
}

/// Under the field, in room of its own, so that a click on it lands on nothing else. Gives the one clicked.
const completion* draw_offer(const word_offer& offer, const context::typing& typing) {
    if (offer.choices.empty()) {
        return nullptr;
    }
    const float height = measure({}).y + px(4);
    const box list =
        box::at(from_imgui(ImGui::GetCursorScreenPos()),
                {ImGui::GetContentRegionAvail().x, height * static_cast<float>(offer.choices.size())});
    ImGui::Dummy(to_imgui(list.size()));
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    fill_box(canvas, list, theme::sunken, px(4));
    const completion* clicked = nullptr;
    box row = box::at(list.low, {list.size().x, height});
    for (const completion& choice : offer.choices) {
        if (const bool lit = &choice == &lit_choice(offer, typing); lit || row.contains(pointer())) {
            fill_box(canvas, row, lit ? mix(theme::raised, theme::accent, 0.22F) : theme::raised, px(4));
        }
        const std::string word = fit_text(choice.word, row.size().x - px(16));
        const std::string detail =
            fit_text(choice.detail, row.size().x - measure(word).x - px(28), face::caption);
        const vec2 detail_size = measure(detail, face::caption);
        draw_text(canvas, row.low + vec2{px(8), px(2)}, word);
        draw_text(canvas, {row.high.x - px(8) - detail_size.x, row.centre().y - detail_size.y / 2}, detail,
                  theme::muted, face::caption);
        name_widget("completion " + choice.word, row);
        clicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left) && row.contains(pointer()) ? &choice : clicked;
        row = row.moved({0, height});
    }
    return clicked;
}

/// ImGui would cut a long text mid-letter, and set Arabic backwards.
void draw_resting_text(std::string_view value, std::string_view hint) {
    const vec2 padding = from_imgui(ImGui::GetStyle().FramePadding);
    const std::string_view whole = value.empty() ? hint : value;
    const std::string fitted = fit_text(whole, last_widget().size().x - 2 * padding.x);
    draw_text(*ImGui::GetWindowDrawList(), last_widget().low + padding, fitted,
              value.empty() ? theme::faint : theme::text);
    tooltip(fitted == whole ? "" : whole);
}

} // namespace

const std::string* typed_so_far(const char* id) {
    const auto found = context::current().being_typed.find(id_of_field(id));
    return found == context::current().being_typed.end() ? nullptr : &found->second.text;
}

bool text_field(const char* id, std::string& value, std::string_view hint, const completer& complete) {
    const ImGuiID field = id_of_field(id);
    // ImGui writes to the copy only while the field is active, so the last text is kept for the frame after.
    const auto kept = context::current().being_typed.extract(field);
    const bool was_typing = !kept.empty() && kept.mapped().frame + 1 == ImGui::GetFrameCount();
    context::typing typing = was_typing ? kept.mapped() : context::typing{value, value};
    const word_offer offer = was_typing ? offer_for(typing, complete) : word_offer{};

    std::string edited = value;
    const bool at_rest = active_widget() != field;
    ImGui::PushStyleColor(ImGuiCol_Text, at_rest ? IM_COL32_BLACK_TRANS : to_imgui(theme::text));
    edit_text(
        id, {edited, &typing, &offer}, at_rest ? "" : hint,
        ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackAlways |
            (complete ? ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory : 0));
    ImGui::PopStyleColor();
    const bool is_active = ImGui::IsItemActive();
    if (at_rest && ImGui::IsItemVisible()) {
        draw_resting_text(value, hint);
    }
    if (!is_active && !at_rest && edited != value && key_pressed(hotkey::enter)) {
        typing.text = edited;
    }
    if (const completion* clicked = draw_offer(offer, typing); clicked != nullptr && !is_active) {
        typing.text.replace(static_cast<std::size_t>(offer.start),
                            static_cast<std::size_t>(typing.caret - offer.start), clicked->word);
    }

    if (is_active) {
        typing.completion = edited == typing.text ? typing.completion : 0;
        typing.text = edited;
        typing.caret = std::min(typing.caret, static_cast<int>(edited.size()));
        typing.frame = ImGui::GetFrameCount();
        context::current().being_typed[field] = typing;
        return false;
    }
    if (!was_typing || key_pressed(hotkey::escape) || typing.text == typing.at_first) {
        return false;
    }
    value = typing.text;
    return true;
}

bool search_field(const char* id, std::string& value, std::string_view hint) {
    // With EnterReturnsTrue, some versions would keep the text to themselves until then.
    edit_text(id, {value}, hint, ImGuiInputTextFlags_AutoSelectAll);
    return ImGui::IsItemDeactivated() && key_pressed(hotkey::enter);
}

} // namespace vigil::ui
