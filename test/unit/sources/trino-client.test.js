// Trino's client protocol, against servers that misbehave as gateways do.
import { createServer } from "node:http";
import { afterEach, expect, it, vi } from "vitest";
import { Cluster, parseAddress } from "../../../src/sources/trino/client.js";
import { workspace } from "../../helpers.js";

const { start } = workspace();
const servers = [];
const FINISHED = { id: "q", data: [[7]], stats: { state: "FINISHED" } };
const RUNNING = { id: "q", nextUri: "http://elsewhere/v1/next", stats: { state: "RUNNING" } };

afterEach(() => {
  vi.unstubAllEnvs();
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

async function listening(server) {
  servers.push(server);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return `127.0.0.1:${server.address().port}`;
}

/** Runs a query on a server that gives these answers in turn, each `[status, body, headers]`. */
async function answered(answers, user = "ana") {
  const requests = [];
  const host = await listening(
    createServer(({ method, headers }, response) => {
      const [status, body = "", more] = answers[requests.push({ method, headers }) - 1] ?? [204];
      response.writeHead(status, more).end(typeof body === "string" ? body : JSON.stringify(body));
    }),
  );
  const rows = [];
  try {
    const cluster = new Cluster({ server: `http://${host}`, user: user || undefined, path: [] });
    for await (const { data = [] } of cluster.pages("SELECT 7")) rows.push(...data);
    return { rows, requests };
  } catch (failure) {
    return { failure, requests };
  }
}

it("asks again after 429, and after an empty page", async () => {
  const { rows, requests } = await answered([
    [429, "", { "Retry-After": "1" }],
    [200, RUNNING],
    [200],
    [200, FINISHED],
  ]);
  expect([rows, requests.map(({ method }) => method)]).toEqual([[[7]], ["POST", "POST", "GET", "GET"]]);
});

it.each([
  ["a login page", [200, "<html>", { "Content-Type": "text/html" }], "HTTP 200, text/html"],
  ["an empty answer to a statement, which may be running", [200], "HTTP 200, 0 bytes"],
  ["a wait of an hour", [429, "", { "Retry-After": "3600" }], "HTTP 429"],
  ["a wait until a far date", [503, "", { "Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT" }], "HTTP 503"],
  ["a redirection", [302, "", { Location: "/login" }], "HTTP 302"],
])("stops at %s, and names it", async (_, answer, cause) => {
  const { failure, requests } = await answered([answer]);
  expect([failure, requests.length]).toMatchObject([{ code: "cluster-unreachable", details: { cause } }, 1]);
});

it("names no user beside a token, unless the address does", async () => {
  vi.stubEnv("TRINO_TOKEN", "t0ken");
  vi.stubEnv("USER", "local");
  expect(["trino://host/a/b/c", "trino://ana@host/a/b/c"].map((data) => parseAddress(data).user)).toEqual([
    undefined,
    "ana",
  ]);
  const [{ headers }] = (await answered([[200, FINISHED]], "")).requests;
  expect([headers.authorization, headers["x-trino-user"]]).toEqual(["Bearer t0ken", undefined]);
});

it.each(["TRINO_PASSWORD", "TRINO_TOKEN"])("shows a proxy only a tunnel, and never %s", async (variable) => {
  const seen = [];
  const proxy = createServer(({ method, headers }, response) => {
    seen.push([method, headers.authorization]);
    response.writeHead(500).end();
  }).on("connect", ({ method, headers }, socket) => {
    // The first byte of a TLS handshake is 22.
    socket.once("data", (bytes) => {
      seen.push([method, headers.authorization, bytes[0]]);
      socket.destroy();
    });
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
  });
  const [address, server] = [`http://${await listening(proxy)}`, await listening(createServer())];
  const env = { [variable]: "s3cret", HTTPS_PROXY: address, https_proxy: address, NO_PROXY: "", no_proxy: "" };
  const { status } = await start(["train", `trino://ana@${server}/a/b/c`, "--target", "y"], env).ended;
  expect([status, seen]).toEqual([1, [["CONNECT", undefined, 22]]]);
});

it("names a proxy's address that is no URL, and does not repeat it", async () => {
  const [address, server] = ["http://ana:s3/cret@127.0.0.1:1", await listening(createServer())];
  const env = { TRINO_TOKEN: "t", HTTPS_PROXY: address, https_proxy: address };
  const { status, stderr } = await start(["train", `trino://ana@${server}/a/b/c`, "--target", "y"], env).ended;
  expect([status, stderr.includes("HTTPS_PROXY"), stderr.includes("cret")]).toEqual([1, true, false]);
});
