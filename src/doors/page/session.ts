/** What a tab remembers through a reload. The browser forgets it when the tab is closed, and may refuse to keep it. */

const PREFIX = "ingenuo:";

export function remember(name: string, value: unknown): void {
  try {
    sessionStorage.removeItem(PREFIX + name);
    if (value !== undefined) sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden, and the page works without it.
  }
}

export function recall<T>(name: string): T | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
