const DECIMAL = /^([+-]?)0*(\d*)(?:(?:\.|,(?!\d{3}$))(\d*))?$/;

/** The shortest spelling of a plain decimal (`06` and `6.0` are `6`), done on the digits so that none is rounded. */
export function plainNumber(text: string): string | undefined {
  const parts = text.length <= 40 && /\d/.test(text) ? DECIMAL.exec(text) : null;
  if (!parts) return undefined;
  const fraction = parts[3]?.replace(/0+$/, "");
  const digits = (parts[2] || "0") + (fraction ? `.${fraction}` : "");
  return parts[1] === "-" && digits !== "0" ? `-${digits}` : digits;
}

/** Equal for values that differ only in letter case, composition of accents, outer spaces or a number's padding. */
export function looseKey(value: string): string {
  const text = value.trim().normalize("NFC");
  return plainNumber(text) ?? text.toLowerCase();
}

/** Finds a value among levels: as it is, or else as the only level with the same loose key. Gives −1 otherwise. */
export function levelFinder(levels: readonly string[]): (value: string) => number {
  const exact = new Map(levels.map((level, i) => [level, i]));
  let loose: Map<string, number> | undefined;
  return (value) => {
    const found = exact.get(value);
    if (found !== undefined) return found;
    if (!loose) {
      loose = new Map();
      for (const [i, key] of levels.map(looseKey).entries()) loose.set(key, loose.has(key) ? -1 : i);
    }
    return loose.get(looseKey(value)) ?? -1;
  };
}
