/** Running queries on Trino: paging, retries, progress, cancelling, and errors that never show a secret. */
import { Agent } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import axios, { type AxiosInstance, type AxiosRequestConfig, type AxiosResponse } from "axios";
import { error } from "../../i18n/en/files.js";
import type { Progress } from "../source.js";

export interface Address {
  server: string;
  /** Absent where a token says who the user is. */
  user?: string;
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
    user: decodeURIComponent(url.username) || (TRINO_TOKEN ? undefined : USER || "ingenuo"),
    path: path.map(decodeURIComponent),
  };
}

/** What is used of the protocol's `QueryResults`. */
export interface Page {
  id: string;
  nextUri?: string;
  columns?: { name: string; type: string }[];
  data?: unknown[][];
  stats?: { state: string; totalSplits: number; completedSplits: number };
  error?: { message: string; errorName: string };
}

/** A gateway's answers that mean "not now". */
const BUSY = [429, 502, 503, 504];
const RETRIES = 8;
const SILENCE_MILLISECONDS = 120_000;
/** The default of the server's `query.max-length`. */
const MOST_CHARACTERS = 1_000_000;

/**
 * Through HTTPS_PROXY, Node opens a tunnel, so that a proxy sees the server's name and nothing else.
 * axios's own tunnel hangs where the server is an IP address.
 */
function tunnellingAgent(server: string): Agent {
  try {
    return new Agent({ keepAlive: true, proxyEnv: process.env });
  } catch {
    // The failure may quote the proxy's password.
    throw error("cluster-unreachable", { server, cause: "HTTPS_PROXY" });
  }
}

export class Cluster {
  private readonly http: AxiosInstance;
  private readonly server: string;
  private readonly progress: Progress | undefined;

  constructor({ server, user }: Address, progress?: Progress) {
    const { TRINO_PASSWORD: password, TRINO_TOKEN: token } = process.env;
    this.http = axios.create({
      baseURL: server,
      httpsAgent: server.startsWith("https:") ? tunnellingAgent(server) : undefined,
      auth: user && password && !token ? { username: user, password } : undefined,
      headers: {
        Authorization: token ? `Bearer ${token}` : undefined,
        "X-Trino-User": user,
        "X-Trino-Source": "ingenuo",
        "X-Trino-Time-Zone": "UTC",
      },
      timeout: SILENCE_MILLISECONDS,
      maxRedirects: 0,
      validateStatus: null,
    });
    this.server = server;
    this.progress = progress;
  }

  /** Every page of a result. It ends without an error only if the server says that the query finished. */
  async *pages(sql: string): AsyncGenerator<Page> {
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

  private async request(config: AxiosRequestConfig, retries = RETRIES): Promise<Page> {
    const { server } = this;
    for (let attempt = 0; ; attempt++) {
      // A failure holds the request's headers, so only its code is passed on.
      const response = await this.http
        .request(config)
        .catch(({ code = "" }) => Promise.reject(error("cluster-unreachable", { server, cause: code })));
      const { status, data, headers } = response;
      if (status === 200 && typeof data?.id === "string") return data;
      if (status === 401 || status === 403) throw error("cluster-refused", { server });
      // An empty page may be asked for again. A statement whose answer was lost may be running, and is not sent twice.
      const busy = BUSY.includes(status) || (status === 200 && data === "" && config.method !== "POST");
      const wait = waitAsked(response) ?? 75 * 2 ** Math.min(attempt, 4);
      if (!busy || attempt >= retries || wait > SILENCE_MILLISECONDS) {
        const body = data === "" ? "0 bytes" : headers["content-type"];
        const cause = [`HTTP ${status}`, status === 200 && body].filter(Boolean).join(", ");
        throw error("cluster-unreachable", { server, cause });
      }
      await sleep(wait);
    }
  }
}

/** `Retry-After` in milliseconds. It is a number of seconds or a date. */
function waitAsked({ headers }: AxiosResponse): number | undefined {
  const asked = String(headers["retry-after"] ?? "");
  const wait = /^\d+$/.test(asked) ? 1000 * Number(asked) : Date.parse(asked) - Date.now();
  return wait > 0 ? wait : undefined;
}
