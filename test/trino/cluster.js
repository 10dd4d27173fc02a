// Starts a Trino coordinator and a separate worker on loopback, with the tpch and memory catalogs.
// TRINO_HOME is a conda environment with trino-server in it.
import { execFileSync, spawn } from "node:child_process";
import { pbkdf2Sync, randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BasicAuth, Trino } from "trino-client";

const HOME =
  process.env.TRINO_HOME ?? join(process.env.INGENUO_PEERS ?? join(homedir(), ".cache/ingenuo-peers"), "trino");

async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), "ingenuo-trino-"));
  const write = (name, ...lines) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `${lines.join("\n")}\n`);
    return join(folder, name);
  };
  const [port, securePort, workerPort] = [await freePort(), await freePort(), await freePort()];
  const [password, salt] = [randomBytes(12).toString("hex"), randomBytes(8)];
  const [key, certificate] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  execFileSync(
    "openssl",
    [
      "req",
      "-x509",
      "-newkey",
      "rsa:2048",
      "-nodes",
      "-keyout",
      key,
      "-out",
      certificate,
      "-subj",
      "/CN=localhost",
      "-addext",
      "subjectAltName=IP:127.0.0.1",
    ],
    { stdio: "pipe" },
  );
  const keystore = write("keystore.pem", execFileSync("cat", [key, certificate], { encoding: "utf8" }));
  const passwords = write(
    "passwords",
    `tester:1000:${salt.toString("hex")}:${pbkdf2Sync(password, salt, 1000, 64, "sha1").toString("hex")}`,
  );
  write(
    "coordinator/password-authenticator.properties",
    "password-authenticator.name=file",
    `file.password-file=${passwords}`,
  );
  mkdirSync(join(folder, "plugin"));
  for (const name of ["tpch", "memory", "password-authenticators"])
    symlinkSync(join(HOME, "opt/trino-server/plugin", name), join(folder, "plugin", name));

  const nodes = {
    coordinator: [
      "coordinator=true",
      "node-scheduler.include-coordinator=false",
      `http-server.http.port=${port}`,
      "http-server.https.enabled=true",
      `http-server.https.port=${securePort}`,
      `http-server.https.keystore.path=${keystore}`,
      "http-server.authentication.type=PASSWORD",
      "http-server.authentication.allow-insecure-over-http=true",
    ],
    worker: ["coordinator=false", `http-server.http.port=${workerPort}`],
  };
  const processes = Object.entries(nodes).map(([name, settings]) => {
    write(
      `${name}/config.properties`,
      ...settings,
      `discovery.uri=http://127.0.0.1:${port}`,
      `internal-communication.shared-secret=${password}`,
      `plugin.dir=${join(folder, "plugin")}`,
    );
    write(
      `${name}/node.properties`,
      "node.environment=test",
      `node.id=${name}`,
      "node.bind-ip=127.0.0.1",
      "node.internal-address=127.0.0.1",
    );
    write(
      `${name}/jvm.config`,
      "-server",
      "-Xmx3G",
      "-XX:+UseG1GC",
      "-Djdk.attach.allowAttachSelf=true",
      "-Dfile.encoding=UTF-8",
    );
    write(`${name}/catalog/tpch.properties`, "connector.name=tpch");
    write(`${name}/catalog/memory.properties`, "connector.name=memory", "memory.max-data-per-node=1GB");
    const env = { ...process.env, JAVA_HOME: join(HOME, "lib/jvm"), PATH: `${join(HOME, "bin")}:${process.env.PATH}` };
    return spawn("trino-server", ["run", "--etc-dir", join(folder, name), "--data-dir", join(folder, `${name}-data`)], {
      env,
      stdio: "ignore",
    });
  });

  const client = Trino.create({ server: `http://127.0.0.1:${port}`, auth: new BasicAuth("tester") });
  const sql = async (query) => {
    const rows = [];
    for await (const { data = [], error } of await client.query(query)) {
      if (error) throw new Error(error.message);
      rows.push(data);
    }
    return rows.flat();
  };
  const stop = () => {
    for (const child of processes) child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  for (let second = 0; !(await sql("SELECT count(*) FROM tpch.tiny.nation").catch(() => false)); second++) {
    if (second > 180 || processes.some(({ exitCode }) => exitCode !== null)) {
      stop();
      throw new Error(`Trino did not start from ${HOME}`);
    }
    await sleep(1000);
  }
  return { port, securePort, password, certificate, sql, stop };
}
