#include "viewer/ui/look_tab.h"

#include "core/text.h"
#include "document/look_file.h"
#include "viewer/file_open.h"

namespace celview {
namespace {

/// Top-level keys that have a dedicated section. All other settings are in `kOtherSettingsSection`.
const StringList kDedicatedSections{"edge", "light", "snow", "fog"};
constexpr const char* kMaterialsSection = "materials";
/// The id of the Image section, as stored in viewer.json.
constexpr const char* kOtherSettingsSection = "picture";

std::string getSectionName(const KeyPath& key) {
    return std::ranges::count(kDedicatedSections, key[0]) > 0 || key[0] == kMaterialsSection ? key[0]
                                                                                             : kOtherSettingsSection;
}

std::string makeLabel(const KeyPath& key) {
    std::string label = fmt::format("{}", fmt::join(key, " "));
    std::ranges::replace(label, '_', ' ');
    label[0] = static_cast<char>(label[0] - 'a' + 'A');
    return label;
}

template <class Owner>
bool isApplicable(const ParamTable<Owner>& table, const ParamInfo& param, const Owner& owner) {
    const std::string_view condition = param.rules.condition;
    if (condition.empty()) return true;
    const KeyPath key = parseKeyPath(condition.substr(0, condition.find_first_of("!=")));
    const Json value = std::ranges::find(table, key, &ParamInfo::key)->writeValue(owner);
    const std::string_view expectedValue = condition.substr(condition.find('=') + 1);
    return (value == (value.is_string() ? Json(expectedValue) : Json::parse(expectedValue))) !=
           (condition.find('!') != std::string_view::npos);
}

/// Matches `searchText` against the label, key, help text and synonyms of `param`. Accepts "colour" for "color".
bool matchesSearch(const ParamInfo& param, std::string searchText) {
    if (const size_t offset = toLowercase(searchText).find("colou"); offset != std::string::npos)
        searchText.erase(offset + 4, 1);
    const char* synonyms = param.key[0] == "edge" || param.key[0] == "hull" ? "outline ink" : "";
    return containsIgnoringCase(
        fmt::format("{} {} {} {}", makeLabel(param.key), formatKeyPath(param.key), param.help, synonyms), searchText);
}

void drawParameterRow(ViewerState& state, const ParamInfo& param, const std::string& label, const Json& value,
                      bool isMaterialParam) {
    EditSession& session = state.session();
    const KeyPath key =
        isMaterialParam
            ? KeyPath{kMaterialsSection, state.document->selection.getMaterialName(session.scene())} + param.key
            : param.key;
    const Setter setValue = [&state, &param, isMaterialParam,
                             selection = state.document->selection](const Json& newValue) {
        state.enqueueAction([=, &state, &param] {
            isMaterialParam ? selection.editMaterial(state.session(), param.key, newValue)
                            : state.session().applyEdit(param.key, newValue);
        });
    };
    if (state.document->revealedKey == (isMaterialParam ? KeyPath{kMaterialsSection} + param.key : param.key)) {
        state.document->highlightedParam = &param;
        ImGui::SetScrollHereY(0.3F);
    }

    const vec2 origin = fromImGui(ImGui::GetCursorScreenPos());
    const Json baseValue = getValueOrNull(session.document().basePatch(), key);
    const bool isUnsaved = session.isUnsaved(key);
    const bool differsFromBase = getValueOrNull(session.effectiveJson(), key) != baseValue;
    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    if (isUnsaved || differsFromBase)
        drawList.AddCircleFilled(toImGui(origin + vec2(-em(0.35F), ImGui::GetFrameHeight() / 2)), em(0.18F),
                                 isUnsaved ? kHighlightColor : kAccentColor);

    ImGui::PushID(&param);
    ImGui::BeginGroup();
    drawRowLabel(label);
    drawTooltip(fmt::format("{}\n\n{}   {} {}{}", param.help, formatKeyPath(key), param.formatRange(), param.rules.unit,
                            differsFromBase
                                ? fmt::format("\nRight-click to reset to {}.",
                                              formatExcerpt(baseValue.is_null() ? Json("the default") : baseValue))
                                : ""));
    ImGui::BeginGroup();
    drawParameterControl(state, param, value, setValue);
    ImGui::EndGroup();
    ImGui::EndGroup();
    const ImVec2 rowMax(ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), ImGui::GetItemRectMax().y);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(toImGui(origin), rowMax) &&
        ImGui::IsMouseClicked(ImGuiMouseButton_Right))
        setValue(baseValue);
    if (state.document->highlightedParam == &param)
        drawList.AddRect(toImGui(origin - 2.0F), toImGui(fromImGui(ImGui::GetItemRectMax()) + vec2(0, 2)),
                         kHighlightColor, 4);
    if (ImGui::IsItemActive() && state.document->highlightedParam != &param) state.document->highlightedParam = nullptr;
    ImGui::PopID();
}

}  // namespace

template <class Owner>
void LookTab::drawRows(ViewerState& state, const ParamTable<Owner>& table, const Owner& owner,
                       const std::string& sectionName) {
    const bool isMaterialParam = sectionName == kMaterialsSection;
    for (const Param<Owner>& param : table) {
        const std::string fullLabel = param.key == KeyPath{"color"} ? "Color (a tint)" : makeLabel(param.key);
        if (!isMaterialParam && getSectionName(param.key) != sectionName) continue;
        if (searchText_.empty() ? !isApplicable(table, param, owner) : !matchesSearch(param, searchText_)) continue;
        ImGui::BeginDisabled(!isApplicable(table, param, owner));
        drawParameterRow(state, param,
                         param.key[0] == sectionName ? makeLabel({param.key.begin() + 1, param.key.end()}) : fullLabel,
                         param.writeValue(owner), isMaterialParam);
        ImGui::EndDisabled();
    }
}

bool LookTab::drawSectionHeader(ViewerState& state, const std::string& title, const std::string& sectionName,
                                bool openByDefault) const {
    const auto isSearchResult = [&](const ParamInfo& param) {
        return (sectionName == kMaterialsSection || getSectionName(param.key) == sectionName) &&
               matchesSearch(param, searchText_);
    };
    if (sectionName == kMaterialsSection ? std::ranges::none_of(getMaterialTable(), isSearchResult)
                                         : std::ranges::none_of(getSettingsTable(), isSearchResult))
        return false;
    StringList& toggledSections = state.preferences.toggledSections;
    const bool wasOpen = openByDefault != (std::ranges::count(toggledSections, sectionName) > 0);
    const bool containsRevealedKey =
        !state.document->revealedKey.empty() && getSectionName(state.document->revealedKey) == sectionName;
    ImGui::Spacing();
    ImGui::SetNextItemOpen(wasOpen || containsRevealedKey || !searchText_.empty());
    const bool isOpen = ImGui::CollapsingHeader(title.c_str());
    if (containsRevealedKey && state.document->revealedKey == KeyPath{kMaterialsSection}) ImGui::SetScrollHereY(0);
    if (isOpen != wasOpen && searchText_.empty() && std::erase(toggledSections, sectionName) == 0)
        toggledSections.push_back(sectionName);
    return isOpen;
}

void LookTab::drawMaterial(ViewerState& state) {
    const Scene& scene = state.session().scene();
    const ScopedId id(kMaterialsSection);
    const std::string name = state.document->selection.getMaterialName(scene);
    drawRowLabel("Editing");
    if (const auto selectedName = drawComboBox(name, collectKeys(scene.materials)))
        state.enqueueAction([&state, selectedName] { state.document->selection.selectMaterial(*selectedName); });
    // Always one line, so that the rows below do not shift when the selection changes.
    std::string description = name == kDefaultMaterial
                                  ? "The base of all materials. Click a surface to edit its material."
                                  : "Overrides default.";
    if (const std::optional<OutlinerItem> item = state.document->selection.findItem(scene)) {
        description = fmt::format(
            "{} {}{}{}", item->kind == OutlinerItem::Kind::Tile ? "Tile" : "Object", item->name,
            state.document->selection.partName().empty() ? "" : ", part " + state.document->selection.partName(),
            scene.materials.contains(name) ? "" : " (new material)");
    }
    if (state.document->selection.canMakeMaterialUnique(scene)) {
        if (ImGui::SmallButton("This one only"))
            state.enqueueAction([&state] { state.document->selection.makeMaterialUnique(state.session()); });
        drawTooltip("Edits apply to every piece with this material or part name. Assign a new material to this one.");
        ImGui::SameLine();
    }
    drawText(description, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    drawRows(state, getMaterialTable(), state.document->selection.getEffectiveMaterial(scene), kMaterialsSection);
}

void LookTab::draw(ViewerState& state) {
    if (!state.document->revealedKey.empty()) searchText_.clear();
    if (std::exchange(state.searchFocusRequested, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.55F);
    drawTextField(searchText_, "Search (Ctrl+F)");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto selectedName = drawComboBox(
            state.document->appliedLookChanges.empty() ? "Start from a look" : state.document->appliedLookName,
            listBuiltinLookNames())) {
        state.enqueueAction([&state, selectedName] { applyLook(state, *selectedName); });
    }

    ImGui::BeginChild("rows");
    ImGui::Indent(em(0.6F));
    const Settings& settings = state.session().scene().settings;
    if (drawSectionHeader(state, "Edge", "edge", true)) drawRows(state, getSettingsTable(), settings, "edge");
    if (drawSectionHeader(state, "Light", "light", true)) drawRows(state, getSettingsTable(), settings, "light");
    if (drawSectionHeader(state, "Material", kMaterialsSection, true)) drawMaterial(state);
    if (drawSectionHeader(state, "Snow", "snow", false)) drawRows(state, getSettingsTable(), settings, "snow");
    if (drawSectionHeader(state, "Fog", "fog", false)) drawRows(state, getSettingsTable(), settings, "fog");
    if (drawSectionHeader(state, "Image", kOtherSettingsSection, true))
        drawRows(state, getSettingsTable(), settings, kOtherSettingsSection);
    ImGui::EndChild();
    state.document->revealedKey.clear();
}

}  // namespace celview
