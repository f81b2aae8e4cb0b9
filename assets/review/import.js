// Imports several notes files at once and reports the result.

async function readNotesFile(file, shots) {
  const text = await file.text();
  let json;
  try {
    json = JSON.parse(text);
  } catch {
    throw new Error("not a notes file (invalid JSON)");
  }
  return parseNotesFile(json, file.name, shots);
}

function takeSnapshot(feedback) {
  const records = ["note", "verdict", "resolution"].flatMap((type) => feedback.getRecords(type));
  return new Map(records.map((record) => [getRecordKey(record), record]));
}

/** Describes the visible differences between two snapshots, such as "2 new notes, 1 verdict". */
function describeChanges(before, after) {
  const counts = { "new note": 0, "updated note": 0, "deleted note": 0, "resolved note": 0, "reopened note": 0, verdict: 0 };
  for (const [key, record] of after) {
    const previous = before.get(key);
    if (record.type === "verdict") {
      if (record.verdict !== (previous?.verdict ?? null)) counts.verdict += 1;
    } else if (record.type === "resolution") {
      if (record.resolved !== (previous?.resolved ?? false)) counts[record.resolved ? "resolved note" : "reopened note"] += 1;
    } else if (record.text !== previous?.text) {
      if (record.deleted) counts["deleted note"] += 1;
      else counts[previous && !previous.deleted ? "updated note" : "new note"] += 1;
    }
  }
  const parts = Object.entries(counts).filter(([, count]) => count > 0).map(([noun, count]) => formatCount(count, noun));
  return parts.join(", ") || "nothing new";
}

/** Merges the valid `files` into `feedback`. Returns a summary, warnings, and the exporting reviewers' IDs. */
async function importNotesFiles(files, feedback, shots) {
  const results = await Promise.allSettled(files.map((file) => readNotesFile(file, shots)));
  const before = takeSnapshot(feedback);
  const warnings = [];
  const exporterIds = [];
  results.forEach(({ value, reason }, index) => {
    const addWarning = (text) => warnings.push(`${files[index].name}: ${text}.`);
    if (!value) {
      addWarning(reason.message);
      return;
    }
    for (const record of value.records) feedback.mergeRecord(record);
    exporterIds.push(value.exporterId);
    if (value.invalidCount > 0) addWarning(`skipped ${formatCount(value.invalidCount, "invalid item")}`);
    if (value.unmatchedNames.length > 0) {
      addWarning(`skipped the feedback on ${value.unmatchedNames.join(", ")}, which matches no shot on this page`);
    }
  });
  const summary = exporterIds.length === 0 ? "Imported no file."
    : `Imported ${formatCount(exporterIds.length, "file")}: ${describeChanges(before, takeSnapshot(feedback))}.`;
  return { summary, warnings, exporterIds };
}
