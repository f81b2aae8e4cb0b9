// Matches the shot entries of a notes file to the shots of this page.

const getBaseName = (name) => name.slice(name.lastIndexOf("/") + 1);

/**
 * Returns the shot, or undefined, for each of the version 2 `entries`. An unchanged PNG keeps its feedback under any
 * name, and a shot that one entry has matched is not matched by another's name. A name gains or loses its directory
 * when a shot with the same base name is added or removed; `directory_hash` identifies the shot in that case.
 */
function matchVersion2Shots(entries, shots) {
  const matches = entries.map(() => undefined);
  for (const isMatch of [
    (entry, shot) => shot.id === entry.id && shot.name === entry.name,
    (entry, shot) => shot.id === entry.id && shot.directory_hash === entry.directory_hash,
    (entry, shot) => shot.id === entry.id,
    (entry, shot) => shot.name === entry.name,
    (entry, shot) => getBaseName(shot.name) === getBaseName(entry.name) && shot.directory_hash === entry.directory_hash,
  ]) {
    entries.forEach((entry, index) => {
      matches[index] ??= shots.find((shot) => isMatch(entry, shot) && !matches.includes(shot));
    });
  }
  return entries.map((entry, index) => matches[index] ?? shots.find((shot) => shot.id === entry.id));
}

/**
 * Returns the shot, or undefined, for each of the version 1 `entries`, whose names are base names and may repeat.
 * Entries with no matching ID are paired in order with the remaining shots of that base name, if the counts are equal.
 */
function matchVersion1Shots(entries, shots) {
  const unmatchedShots = new Set(shots);
  const matchesById = entries.map((entry) => {
    const candidates = shots.filter((shot) => shot.id === entry.id);
    const shot = candidates.find((candidate) => unmatchedShots.has(candidate)) ?? candidates[0];
    unmatchedShots.delete(shot);
    return shot;
  });
  return entries.map((entry, index) => {
    if (matchesById[index]) return matchesById[index];
    const remainingEntries = entries.filter(({ name }, otherIndex) => name === entry.name && !matchesById[otherIndex]);
    const candidates = [...unmatchedShots].filter((shot) => getBaseName(shot.name) === entry.name);
    if (candidates.length === remainingEntries.length) return candidates[remainingEntries.indexOf(entry)];
    return remainingEntries.length === 1 ? candidates.find((shot) => shot.name === entry.name) : undefined;
  });
}
