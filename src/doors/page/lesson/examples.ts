/** The exercises that are built in. */
import type { Language } from "../../../i18n/locale.js";
import { lessonIn } from "../locale.js";
import type { Attribute, ColumnChoice, Exercise } from "./exercise.js";

const CELL_BORDER = /[,\n]/;

export function examplesIn(language: Language): Map<string, Exercise> {
  const { yes, no, examples } = lessonIn(language);
  const { spam, weather, test, bins, texts } = examples;
  const exercise = (
    { title, story }: Pick<Exercise, "title" | "story">,
    laplace: number,
    data: Exercise["data"],
  ): Exercise => ({
    title,
    story,
    laplace,
    smoothing: "levels",
    data,
  });
  const rows = (lines: readonly string[], columns: Omit<ColumnChoice, "name">[]): Exercise["data"] => ({
    form: "rows",
    text: lines.join("\n"),
    columns: columns.map((column, j) => ({ name: lines[0].split(",")[j], ...column })),
  });
  const word = (j: number, counts: number[], answer: number): Attribute => ({
    name: spam.words[j],
    values: [yes, no],
    counts: [counts],
    answer,
  });
  const words = [word(0, [1, 4], 0), word(1, [14, 10], 1), word(2, [8, 0], 1), word(3, [23, 12], 0)];
  const result = { name: test.name, values: test.values, counts: [[900, 4950]], answer: 0 };
  return new Map([
    ["spam", exercise(spam, 0, { form: "counts", classes: spam.classes, totals: [80, 20], attributes: words })],
    [
      "weather",
      exercise(
        weather,
        0,
        rows(
          weather.rows,
          weather.answers.map((answer) => ({ answer })),
        ),
      ),
    ],
    [
      "test",
      exercise(test, 0, { form: "counts", classes: test.classes, totals: [1000, 99_000], attributes: [result] }),
    ],
    ["bins", exercise(bins, 1, rows(bins.rows, [{ kind: "binned", cuts: [30, 50], answer: 37 }, { answer: no }]))],
    ["texts", exercise(texts, 1, rows(texts.rows, [{ kind: "text", answer: texts.answer }]))],
  ]);
}

/** Every piece of text in an exercise, in order: its strings, and the cells of its rows. */
function textsOf(exercise: Exercise): string[] {
  const found: string[] = [];
  JSON.stringify(exercise, (key, value) => {
    if (typeof value === "string") found.push(value, ...(key === "text" ? value.split(CELL_BORDER) : []));
    return value;
  });
  return found;
}

/** An example keeps its numbers and its case in the other language. Once it has words of the user's, it is left alone. */
export function translated(exercise: Exercise, from: Language, to: Language): Exercise {
  const targets = examplesIn(to);
  for (const [name, example] of examplesIn(from)) {
    const theirs = textsOf(targets.get(name) as Exercise);
    const words = new Map(textsOf(example).map((text, i) => [text, theirs[i]]));
    words.set("attributes", "attributes");
    if (textsOf(exercise).every((text) => words.has(text)))
      return JSON.parse(JSON.stringify(exercise), (_, value) => words.get(value) ?? value);
  }
  return exercise;
}
