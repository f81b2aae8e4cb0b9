// The table of the settings that differ between shots A and B.

/** A slash, or a dot that is not a decimal point. */
const KEY_SEPARATOR = /(\/|\.(?!\d))/;

function formatSetting(settings, key) {
  if (!Object.hasOwn(settings, key)) return "unset";
  return JSON.stringify(settings[key]).replaceAll('"', "").replaceAll(",", ", ");
}

function roundNumbers(text) {
  return text.replace(/\d+\.\d{6,}(e-?\d+)?/g, (number) => Number(Number(number).toPrecision(4)));
}

/** Inserts a swatch before each hexadecimal color in `text`. */
function createValueCell(text) {
  const parts = text.split(/(\[?#[\da-f]{6}(?:[\da-f]{2})?\b[\],]*)/).flatMap((part, index) => {
    if (index % 2 === 0) return insertBreakOpportunities(part, KEY_SEPARATOR);
    const [bracket, digitsAndPunctuation] = part.split("#");
    const swatch = createElement("span", { className: "swatch" });
    swatch.style.background = `#${digitsAndPunctuation.replace(/\W/g, "")}`;
    return createElement("span", { className: "color" }, bracket, swatch, `#${digitsAndPunctuation}`);
  });
  return createElement("td", {}, ...parts);
}

/** `key` has a separate row, so that no column is narrower than a word. */
function createSettingRows(key, values) {
  const roundedValues = values.map(roundNumbers);
  const heading = createElement("th", { colSpan: 2, scope: "rowgroup" }, ...insertBreakOpportunities(key, KEY_SEPARATOR));
  const cells = (roundedValues[0] === roundedValues[1] ? values : roundedValues).map(createValueCell);
  return createElement("tbody", {}, createElement("tr", {}, heading), createElement("tr", {}, ...cells));
}

function createTableContent(shotA, shotB) {
  if (!shotA.settings || !shotB.settings) {
    return [createElement("caption", {}, `${(shotA.settings ? shotB : shotA).name} has no celview settings.`)];
  }
  const useBaseNames = shotA.omits_directories !== shotB.omits_directories;
  const [settingsA, settingsB] = [shotA, shotB].map((shot) => (useBaseNames ? shot.base_name_settings : shot.settings));
  // The camera of the shot itself is under "shot", so the named cameras are sorted last.
  const keys = Object.keys({ ...settingsA, ...settingsB })
    .filter((key) => formatSetting(settingsA, key) !== formatSetting(settingsB, key))
    .sort((a, b) => a.startsWith("cameras.") - b.startsWith("cameras.") || compareStrings(a, b));
  if (keys.length === 0) return [createElement("caption", {}, "No setting differs.")];
  const header = createElement("tr", {}, ...["A", "B"].map((side) => createElement("th", { scope: "col" }, side)));
  return [
    createElement("thead", {}, header),
    ...keys.map((key) => createSettingRows(key, [formatSetting(settingsA, key), formatSetting(settingsB, key)])),
  ];
}

/** `shotB` is null when nothing is compared. */
function renderSettingsTable(shotA, shotB) {
  getElement("differences").hidden = !shotB;
  getElement("settings").replaceChildren(...(shotB ? createTableContent(shotA, shotB) : []));
}
