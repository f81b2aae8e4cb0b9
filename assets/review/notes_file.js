// Converts between feedback records and the notes file. docs/review.md specifies the format.

const NOTES_FILE_VERSION = 2;

const toArray = (value) => (Array.isArray(value) ? value : []);

/** 64-bit FNV-1a of the JSON text of `value`, in hexadecimal. */
function hashJson(value) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

function serializeShot(feedback, shot, ownId) {
  const serializeNote = ({ id, render, author, created, modified, x, y, text }) => {
    const record = feedback.findRecord({ type: "resolution", id });
    const resolution = record && { resolved: record.resolved, author: record.author, modified: record.modified };
    return { id, x, y, text, author, render, created, modified, resolution };
  };
  return {
    id: shot.id,
    name: shot.name,
    directory_hash: shot.directory_hash,
    verdict: feedback.getVerdict(shot, ownId),
    verdicts: feedback.getShotRecords(shot, "verdict").sort(compareVersions)
      .map(({ verdict, author, render, modified }) => ({ verdict, author, render, modified })),
    notes: feedback.getNotes(shot).map(serializeNote),
    deleted_notes: feedback.getNotesAndTombstones(shot).filter((note) => note.deleted).map(serializeNote),
  };
}

/** Returns the notes file, as an object, with the feedback of all reviewers on `shots`. */
function serializeNotesFile(feedback, shots, ownId) {
  const authorIds = feedback.getAuthorIds().add(ownId);
  return {
    celview_review: NOTES_FILE_VERSION,
    exported_by: ownId,
    reviewers: feedback.getRecords("reviewer").filter(({ id }) => authorIds.has(id))
      .sort((a, b) => compareStrings(a.id, b.id)).map(({ id, name, modified }) => ({ id, name, modified })),
    shots: shots.map((shot) => serializeShot(feedback, shot, ownId)),
  };
}

/** Returns the records of a version 2 shot `entry`, with null for each invalid record. */
function parseVersion2Entry(entry, shotName) {
  const parseNote = (note, deleted) => [
    parseRecord({ ...note, type: "note", shot: shotName, deleted }),
    ...(note?.resolution ? [parseRecord({ ...note.resolution, type: "resolution", id: note.id })] : []),
  ];
  return [
    ...toArray(entry.verdicts).map((verdict) => parseRecord({ ...verdict, type: "verdict", shot: shotName })),
    ...toArray(entry.notes).flatMap((note) => parseNote(note, false)),
    ...toArray(entry.deleted_notes).flatMap((note) => parseNote(note, true)),
  ];
}

/**
 * Returns the records of a version 1 shot `entry`, with null for each invalid record. Version 1 note IDs
 * are derived from the content: a note that is in several files, or in a file and in storage, is one record.
 */
function parseVersion1Entry(entry, shotName, author, modified) {
  const baseFields = { shot: shotName, render: entry.id, author, modified };
  const occurrenceCounts = new Map();
  const records = toArray(entry.notes).map((note, index) => {
    const { x, y, text } = note ?? {};
    const hash = hashJson([entry.id, x, y, text]);
    occurrenceCounts.set(hash, (occurrenceCounts.get(hash) ?? 0) + 1);
    const id = `${hash}-${occurrenceCounts.get(hash)}`;
    return parseRecord({ ...baseFields, type: "note", id, created: index, x, y, text });
  });
  return entry.verdict ? [...records, parseRecord({ ...baseFields, type: "verdict", verdict: entry.verdict })] : records;
}

/**
 * Converts the parsed JSON `file` to records for `shots`. Throws an Error if `file` is not a supported notes file.
 * Returns the records, the exporting reviewer's ID, the count of invalid entries, and the names of the shots that have
 * feedback but no match on this page.
 */
function parseNotesFile(file, fileName, shots) {
  const version = file?.celview_review;
  if (Number.isInteger(version) && version > NOTES_FILE_VERSION) {
    throw new Error(`notes file version ${version} is newer than this page supports (${NOTES_FILE_VERSION})`);
  }
  if (![1, 2].includes(version)) {
    throw new Error(`not a notes file (celview_review is ${JSON.stringify(version) ?? "missing"}; expected 1 or 2)`);
  }
  if (!Array.isArray(file.shots)) throw new Error(`shots is of type ${typeof file.shots}; expected an array`);

  const entries = file.shots.filter((entry) => isString(entry?.id) && isString(entry.name));
  const isVersion1 = version === 1;
  // Version 1 names no author, so each distinct file counts as one reviewer, labeled with the file name.
  const exporterId = isVersion1 ? hashJson([file.shots, fileName]) : file.exported_by;
  const reviewers = isVersion1 ? [{ id: exporterId, name: fileName, modified: 0 }] : toArray(file.reviewers);
  const matches = isVersion1 ? matchVersion1Shots(entries, shots) : matchVersion2Shots(entries, shots);

  const unmatchedNames = [];
  const records = entries.flatMap((entry, index) => {
    const shotName = (matches[index] ?? entry).name;
    const entryRecords = isVersion1 ? parseVersion1Entry(entry, shotName, exporterId, 0) : parseVersion2Entry(entry, shotName);
    if (matches[index]) return entryRecords;
    if (entryRecords.some((record) => record?.verdict || isString(record?.text))) unmatchedNames.push(entry.name);
    return [];
  }).concat(reviewers.map((reviewer) => parseRecord({ ...reviewer, type: "reviewer" })));

  const validRecords = records.filter(Boolean);
  const invalidListCount = entries.flatMap((entry) => [entry.notes, entry.verdicts, entry.deleted_notes])
    .filter((list) => list !== undefined && !Array.isArray(list)).length;
  const invalidCount = file.shots.length - entries.length + invalidListCount + records.length - validRecords.length;
  return { records: validRecords, exporterId, invalidCount, unmatchedNames };
}
