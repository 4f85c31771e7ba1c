/** The files of some skills, in three languages. */
export const SKILL_FILES = Object.fromEntries(
  Object.entries({
    "pdf-tools": "Extract tables from PDF files and merge documents. Not for spreadsheets or scans.",
    "rechnung": '>\n  Erstellt Rechnungen für Kunden und prüft Beträge.\n  Nutze bei "Geld her".',
    "otchet": "Создаёт еженедельные отчёты по проектам",
    "wrap-up": `"Saves a state snapshot. Use when the user says \\"where am I\\" or 'that's it'."`,
    "plugin-note": 'Write a note. Not for local search, use when the user says "look online".',
    "prose": 'Finds filler ("moreover") in drafts',
  }).map((
    [name, description],
  ) => [`.claude/skills/${name}/SKILL.md`, `\uFEFF---\r\ndescription: ${description}\r\n---\r\nSteps.`]),
);
