import type { WriteCell } from "../model/classifier.js";
import type { DateOrder, Reading } from "../model/state.js";

export const MILLISECONDS_A_DAY = 86_400_000;

const MONTHS = (
  "january janeiro,february fevereiro,march março,april abril,may maio,june junho,july julho," +
  "august agosto,september setembro,october outubro,november novembro,december dezembro"
).split(",");

const GAP = "(?: de |[.,]? |[/.-])";
const DAY = `(\\d{1,4}|[a-zç]{3,9})${GAP}(\\d{1,2}|[a-zç]{3,9})${GAP}(\\d{4}|\\d{1,2})`;
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun|seg|ter|qua|qui|sex|sáb|dom)[a-zç-]*[.,]? )?";
const CLOCK =
  "(\\d{1,2})[:h](\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?))?\\s?([ap]\\.? ?m\\.?|da manhã|da madrugada|da tarde|da noite)?";

/** Hours ahead of UTC. Names that several zones share, such as CST and IST, are not among them. */
const ZONES: Record<string, number> = {
  z: 0,
  utc: 0,
  gmt: 0,
  brt: -3,
  brst: -2,
  wet: 0,
  west: 1,
  cet: 1,
  cest: 2,
  eet: 2,
  eest: 3,
  est: -5,
  edt: -4,
  mst: -7,
  mdt: -6,
  pst: -8,
  pdt: -7,
};
const ZONE = `(${Object.keys(ZONES).join("|")})? ?(?:([+−-])(\\d\\d?):?(\\d\\d)?)?(?: \\([^()]*\\))?`;
const DATE = new RegExp(`^${WEEKDAY}${DAY}(?:(?:[t,]|,? +| às | at )${CLOCK} ?${ZONE})?$`);

function monthOf(part: string): number {
  if (part < "a") return part.length <= 2 ? Number(part) : 0;
  return 1 + MONTHS.findIndex((names) => names.split(" ").some((name) => name.startsWith(part)));
}

/** Year, month and day as written. A leading year or a month's name settles the order by itself. */
function arrange([first, second, third]: string[], order: DateOrder | undefined): string[] | undefined {
  if (/^\d{4}$/.test(first)) return [first, second, third];
  if (first >= "a") return [third, first, second];
  if (second >= "a" || order === "day-first") return [third, second, first];
  return order === "month-first" ? [third, first, second] : undefined;
}

/** Dates with no separators, as in Brazil's health records. A spreadsheet drops the first digit if it is 0. */
function compactParts(text: string, order: DateOrder | undefined): string[] | undefined {
  const layout = order === "year-first" ? /^((?:19|20)\d\d)(\d\d)(\d\d)$/ : /^(\d\d?)(\d\d)((?:19|20)\d\d)$/;
  return layout.exec(text)?.slice(1);
}

/** Days since 1970, with the time of day as a fraction, or NaN. */
export function parseDate(text: string, order?: DateOrder): number {
  if (text.length > 80) return NaN;
  const parts = DATE.exec(text.toLowerCase())?.slice(1) ?? compactParts(text, order);
  const [yearText, monthText, dayText] = (parts && arrange(parts, order)) ?? [];
  if (!parts || !yearText || yearText.length % 2 === 1 || dayText.length > 2) return NaN;
  // Two-digit years run from 1969 to 2068, as in POSIX.
  const year = yearText.length === 4 ? Number(yearText) : Number(yearText) + (yearText < "69" ? 2000 : 1900);
  const month = monthOf(monthText);
  const date = new Date(Date.UTC(year, month - 1, Number(dayText)));
  if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month - 1) return NaN;
  const [hour = "0", minute = "0", second = "0", half, named = "z", sign, zoneHour = "0", zoneMinute = "0"] =
    parts.slice(3);
  if (Number(hour) > 24 || Number(minute) > 59) return NaN;
  const hours = half ? (Number(hour) % 12) + (/^p|tarde|noite/.test(half) ? 12 : 0) : Number(hour);
  const zone = 60 * ZONES[named] + (sign === "+" ? 1 : -1) * (60 * Number(zoneHour) + Number(zoneMinute));
  const seconds = 60 * (60 * hours + Number(minute) - zone) + Number(second.replace(",", "."));
  return (date.getTime() + Math.round(1000 * seconds)) / MILLISECONDS_A_DAY;
}

export function formatDate(days: number): string {
  const date = new Date(Math.round(days * MILLISECONDS_A_DAY));
  return Number.isNaN(date.getTime()) ? String(days) : date.toISOString().replace(/T00:00:00.000Z|\.000Z/, "");
}

/** Shows the values of a model's date columns as dates. */
export function datesWritten({ features }: Reading): WriteCell {
  return (column, value) =>
    features.some(({ name, type }) => type === "date" && name === column) ? formatDate(Number(value)) : value;
}
