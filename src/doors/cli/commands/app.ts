import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { error } from "../../../i18n/en/files.js";
import { checkNumber } from "../../../model/options.js";
import { fileError } from "../../../sources/failures.js";
import { replaceFile } from "../../../sources/temporary.js";
import type { Run } from "../console.js";
import { numberFlag } from "../options.js";

const DEFAULT_PORT = 4763;

/** The page is one file, held in memory, so no request can name another. */
export const run: Run = async (_, console) => {
  const { flags, locale } = console;
  const page = await readFile(join(__dirname, "../page/index.html"));
  if (flags.saveTo !== undefined) {
    const file = join(flags.saveTo, "index.html");
    await mkdir(flags.saveTo, { recursive: true }).catch((failure) =>
      Promise.reject(fileError(failure, file, "write")),
    );
    await replaceFile(file, (temporary) => writeFile(temporary, page));
    return console.done({ page: file }, [locale.cli.written(file)]);
  }
  const port = numberFlag(flags, "port") ?? DEFAULT_PORT;
  checkNumber("--port", port, 0, 65535, true);
  const server = createServer(({ method, url = "" }, response) => {
    const wanted = (method === "GET" || method === "HEAD") && /^\/(index\.html)?(\?|$)/.test(url);
    const type = wanted ? "text/html; charset=utf-8" : "text/plain";
    response
      .writeHead(wanted ? 200 : 404, { "Content-Type": type, "X-Content-Type-Options": "nosniff" })
      .end(wanted ? page : "Not found\n");
  });
  await new Promise<void>((resolve, reject) =>
    server.once("error", () => reject(error("port-in-use", { port }))).listen(port, "127.0.0.1", resolve),
  );
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  await console.print(`${flags.json ? JSON.stringify({ url }) : locale.cli.serving(url)}\n`);
};
