const DECIMAL = /^([+-]?)0*(\d*)(?:(?:\.|,(?!\d{3}$))(\d*))?$/;

/** The shortest spelling of a plain decimal (`06` and `6.0` are `6`), done on the digits so that none is rounded. */
export function plainNumber(text: string): string | undefined {
  const parts = text.length <= 40 && /\d/.test(text) ? DECIMAL.exec(text) : null;
  if (!parts) return undefined;
  const fraction = parts[3]?.replace(/0+$/, "");
  const digits = (parts[2] || "0") + (fraction ? `.${fraction}` : "");
  return parts[1] === "-" && digits !== "0" ? `-${digits}` : digits;
}

/** Full-width letters and digits, as East Asian keyboards type them, made ordinary. */
export function narrowed(text: string): string {
  return text.replace(/[\uFF01-\uFF5E\u3000]+/g, (wide) => wide.normalize("NFKC"));
}

/** Equal for values that differ only in letter case, width, composition of accents, outer spaces or a number's padding. */
export function looseKey(value: string): string {
  const text = /[^ -~]/.test(value) ? narrowed(value.trim().normalize("NFC")) : value.trim();
  return plainNumber(text) ?? text.toLowerCase();
}

/** A database makes booleans of these words, and SQLite makes booleans 1 and 0. */
const STANDS_FOR: [key: string, levels: string[]][] = [
  ["true", ["1", "t", "y", "yes", "on", "s", "sim", "verdadeiro"]],
  ["false", ["0", "f", "n", "no", "off", "não", "nao", "falso"]],
  ["1", ["true"]],
  ["0", ["false"]],
];

/** The level that each loose key finds, or −1 where it would find several. */
export function looseKeys(levels: readonly string[]): Map<string, number> {
  const loose = new Map<string, number>();
  for (const [i, key] of levels.map(looseKey).entries()) loose.set(key, loose.has(key) ? -1 : i);
  // Only in a column that has one word for each truth value: an F beside an M is not false.
  const meant = STANDS_FOR.map(([, words]) => words.filter((word) => loose.has(word)));
  for (const [k, [key]] of STANDS_FOR.entries())
    if (!loose.has(key) && meant[k].length === 1 && meant[k ^ 1].length === 1)
      loose.set(key, loose.get(meant[k][0]) as number);
  return loose;
}

/** Finds a value among levels: as it is, or else as the only level with the same loose key. Gives −1 otherwise. */
export function levelFinder(levels: readonly string[]): (value: string) => number {
  const exact = new Map(levels.map((level, i) => [level, i]));
  let loose: Map<string, number> | undefined;
  return (value) => {
    const found = exact.get(value);
    if (found !== undefined) return found;
    loose ??= looseKeys(levels);
    return loose.get(looseKey(value)) ?? -1;
  };
}
