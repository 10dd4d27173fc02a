import { type Place, placed } from "../problem.js";

export function at(place: Place): string {
  return placed(place, "linha", "registro");
}

export function decimal(value: number): string {
  return String(value).replace(".", ",");
}
