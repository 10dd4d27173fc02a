/** Running queries on Trino: paging, retries, progress, cancelling, and errors that never show a secret. */
import { setTimeout as sleep } from "node:timers/promises";
import { BasicAuth, type QueryResult, Trino } from "trino-client";
import { error } from "../../i18n/en/files.js";
import type { Progress } from "../source.js";

export interface Address {
  server: string;
  user: string;
  /** Catalog, schema and table. */
  path: string[];
}

/** `trino://user@host:port/catalog/schema/table`. A refusal does not repeat the address, which may hold a password. */
export function parseAddress(data: string): Address {
  const url = URL.canParse(data) ? new URL(data) : undefined;
  if (url?.password) throw error("option-password-in-address", {});
  const path = url?.pathname.split("/").slice(1) ?? [];
  if (!url?.hostname || path.length !== 3 || path.includes("") || /%(?![0-9a-f]{2})/i.test(data))
    throw error("option-bad-address", {});
  const { TRINO_PASSWORD, TRINO_TOKEN, USER } = process.env;
  const secure =
    TRINO_PASSWORD || TRINO_TOKEN || ["", "443", "8443"].includes(url.port) || url.searchParams.get("ssl") === "true";
  return {
    server: `${secure ? "https" : "http"}://${url.host}`,
    user: decodeURIComponent(url.username) || USER || "ingenuo",
    path: path.map(decodeURIComponent),
  };
}

/**
 * The client's public iterator hides every page that has no rows, and with them the query's id, its statistics and
 * the chance to retry. So pages are fetched through the request method beneath it, and its version is pinned.
 */
interface Pager {
  client: { request(config: object): Promise<QueryResult> };
}

/** Trino's protocol asks clients to try these again after a short wait. */
const BUSY = [502, 503, 504];
const RETRIES = 8;
const SILENCE_MILLISECONDS = 120_000;
/** The default of the server's `query.max-length`. */
const MOST_CHARACTERS = 1_000_000;

export class Cluster {
  private readonly trino: Trino;
  private readonly server: string;
  private readonly progress: Progress | undefined;

  constructor({ server, user }: Address, progress?: Progress) {
    const { TRINO_PASSWORD: password, TRINO_TOKEN: token } = process.env;
    const identity = token ? { Authorization: `Bearer ${token}` } : undefined;
    const auth = password && !token ? new BasicAuth(user, password) : undefined;
    const extraHeaders = { "X-Trino-User": user, "X-Trino-Time-Zone": "UTC", ...identity };
    this.trino = Trino.create({ server, source: "ingenuo", auth, extraHeaders });
    this.server = server;
    this.progress = progress;
  }

  /** Every page of a result. It ends without an error only if the server says that the query finished. */
  async *pages(sql: string): AsyncGenerator<QueryResult> {
    if (sql.length > MOST_CHARACTERS) throw error("query-too-long", { length: sql.length, most: MOST_CHARACTERS });
    let page = await this.request({ method: "POST", url: "/v1/statement", data: sql });
    const cancel = async (): Promise<void> => {
      if (page.nextUri)
        await this.request({ method: "DELETE", url: this.own(page.nextUri), timeout: 3000 }, 0).catch(() => {});
    };
    const interrupted = (signal: NodeJS.Signals): void => {
      forget();
      void cancel().then(() => process.kill(process.pid, signal));
    };
    const forget = () => process.off("SIGINT", interrupted).off("SIGTERM", interrupted);
    process.on("SIGINT", interrupted).on("SIGTERM", interrupted);
    try {
      for (; ; page = await this.request({ url: this.own(page.nextUri) })) {
        if (page.error)
          throw error("query-failed", {
            reason: page.error.message.split("\n")[0].slice(0, 400),
            name: page.error.errorName,
          });
        if (page.stats?.totalSplits) this.progress?.(page.stats.completedSplits / page.stats.totalSplits);
        yield page;
        if (page.nextUri) continue;
        if (page.stats?.state !== "FINISHED")
          throw error("query-failed", { reason: String(page.stats?.state), name: "" });
        return;
      }
    } finally {
      forget();
      await cancel();
    }
  }

  /** The next page's address, kept on the server that was named, so that credentials go nowhere else. */
  private own(uri: string): string {
    const { pathname, search } = new URL(uri);
    return `${this.server}${pathname}${search}`;
  }

  private async request(config: object, retries = RETRIES): Promise<QueryResult> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await (this.trino as unknown as Pager).client.request({
          timeout: SILENCE_MILLISECONDS,
          maxRedirects: 0,
          ...config,
        });
      } catch (failure) {
        // The failure holds the request's headers, so only its status and code are passed on.
        const { response, code = "" } = failure as { response?: { status: number }; code?: string };
        const { server } = this;
        if (response?.status === 401 || response?.status === 403) throw error("cluster-refused", { server });
        if (!BUSY.includes(response?.status ?? 0) || attempt >= retries)
          throw error("cluster-unreachable", { server, cause: response ? `HTTP ${response.status}` : code });
        await sleep(75 * 2 ** Math.min(attempt, 4));
      }
    }
  }
}
