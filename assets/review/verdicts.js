// Shows verdicts: as badges in the gallery, as a list for the active shot, and as a progress count.

/** Returns the common verdict of `records`, "disputed" if the verdicts differ, or null if `records` is empty. */
function summarizeVerdicts(records) {
  const verdicts = new Set(records.map((record) => record.verdict));
  return verdicts.size > 1 ? "disputed" : [...verdicts][0] ?? null;
}

function createVerdictBadge(verdict, isEarlier) {
  const label = VERDICT_LABELS.get(verdict) ?? "Disputed";
  const className = `badge ${verdict}${isEarlier ? " earlier" : ""}`;
  return createElement("span", { className }, isEarlier ? `Earlier: ${label.toLowerCase()}` : label);
}

function createGalleryItem(shot, onclick) {
  const thumbnail = createElement("img", { src: `data:image/png;base64,${shot.thumbnail}`, alt: "" });
  const name = createElement("span", { className: "shot-name" }, ...formatShotName(shot));
  return createElement("button", { onclick, title: shot.name }, thumbnail, name, createElement("span", { className: "badges" }));
}

function renderGallery(feedback, shots, selectedShot) {
  const summaries = shots.map((shot) => {
    const { current, earlier } = feedback.getVerdicts(shot);
    const verdict = summarizeVerdicts(current);
    const earlierVerdict = summarizeVerdicts(earlier);
    const noteCount = feedback.getNotes(shot).filter((note) => !feedback.isResolved(note)).length;
    const item = getElement("gallery").children[shot.index];
    item.setAttribute("aria-current", shot === selectedShot);
    item.lastChild.replaceChildren(
      (verdict || earlierVerdict) ? createVerdictBadge(verdict ?? earlierVerdict, !verdict) : "",
      noteCount > 0 ? createElement("span", { className: "badge" }, formatCount(noteCount, "note")) : "");
    return verdict;
  });
  const disputedCount = summaries.filter((verdict) => verdict === "disputed").length;
  const progress = `${summaries.filter(Boolean).length} of ${shots.length} judged`;
  getElement("progress").textContent = disputedCount > 0 ? `${progress}, ${disputedCount} disputed` : progress;
}

function renderVerdicts(feedback, shot, ownId) {
  const labels = feedback.getAuthorLabels(ownId);
  const createRows = (records, isEarlier) => records
    .sort((a, b) => labels.get(a.author).localeCompare(labels.get(b.author)))
    .map(({ author, verdict }) =>
      createElement("li", {}, createElement("span", { className: "author" }, labels.get(author)), createVerdictBadge(verdict, isEarlier)));
  const { current, earlier } = feedback.getVerdicts(shot);
  getElement("verdicts").replaceChildren(...createRows(current, false), ...createRows(earlier, true));
  getElement("disagreement").hidden = summarizeVerdicts(current) !== "disputed";
  for (const verdict of VERDICT_LABELS.keys()) {
    getElement(verdict).setAttribute("aria-pressed", feedback.getVerdict(shot, ownId) === verdict);
  }
}
