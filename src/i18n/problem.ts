/** Something that a user should know, as data. `message` is the library's English wording of `code` and `details`. */
export interface Note {
  readonly code: string;
  readonly details: object;
  readonly message: string;
}

export function distinctNotes(notes: readonly Note[]): Note[] {
  return [...new Map(notes.map((note) => [JSON.stringify([note.code, note.details]), note])).values()];
}

/** Every failure that bad input or bad options can cause. */
export class IngenuoError extends Error implements Note {
  override readonly name = "IngenuoError";
  readonly code: string;
  readonly details: object;

  constructor({ code, details, message }: Note) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** Words an option, given by its name in the library, as the user's own interface has it. A value may be for some columns. */
export type NameOption = (option: string, value?: string | boolean, columns?: readonly string[]) => string;

export type Catalogue = Record<string, (details: never, option: NameOption) => string>;

/** As a program passes it. */
export const asProperty: NameOption = (option, value, columns) => {
  const written = JSON.stringify(option === "naByColumn" ? [value] : value);
  const byColumn = columns?.map((column) => `${JSON.stringify(column)}: ${written}`).join(", ");
  return `\`${option}${value === undefined ? "" : `: ${columns ? `{ ${byColumn} }` : written}`}\``;
};

const FLAG_NAMES: Record<string, string> = { features: "type", naByColumn: "na", costs: "cost" };

/** As it is typed in a shell. What only the command line has, such as DATA, is already so. */
export const asFlag: NameOption = (option, value, columns) => {
  if (!/^[a-z]/.test(option)) return option;
  const flag = FLAG_NAMES[option] ?? option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (typeof value !== "string") return value === false ? `--no-${flag}` : `--${flag}`;
  const names = columns?.map((name) => (name.includes(",") ? `"${name}"` : name));
  return `--${flag} ${shellWord(names ? `${names.join(",")}=${value}` : value)}`;
};

export interface Messages<C extends Catalogue> {
  note<Code extends keyof C & string>(code: Code, details: Parameters<C[Code]>[0]): Note;
  error<Code extends keyof C & string>(code: Code, details: Parameters<C[Code]>[0]): IngenuoError;
}

/** Makes notes and errors whose details are checked against one catalogue of English wordings. */
export function messagesOf<C extends Catalogue>(english: C): Messages<C> {
  const note: Messages<C>["note"] = (code, details) => ({
    code,
    details,
    message: english[code](details as never, asProperty),
  });
  return { note, error: (code, details) => new IngenuoError(note(code, details)) };
}

/** Where in the input a problem is. Formats without lines give a row instead. */
export interface Place {
  file?: string;
  line?: number;
  row?: number;
}

export function placed({ file, line, row }: Place, lineWord = "line", rowWord = "row"): string {
  const parts = [file, line && `${lineWord} ${line}`, !line && row && `${rowWord} ${row}`].filter(Boolean);
  return parts.length > 0 ? `${parts.join(", ")}: ` : "";
}

/** A user's value inside a message: quoted, on one line, and cut if it is long. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

export function listed(values: readonly string[], most = 8): string {
  return values.slice(0, most).map(quoted).join(", ") + (values.length > most ? `, … (${values.length})` : "");
}

/** A user's value as one word of a shell command. */
export function shellWord(value: string): string {
  return /^[\p{L}\p{N}_.,:=/@%+-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
}
