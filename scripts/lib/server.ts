import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

const types: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export interface Site {
  /** May be changed while the server runs, as a deployment would change it. */
  folder: string;
  base?: string;
  port?: number;
}

/** Serves a folder to this machine as GitHub Pages would: compressed, and open to other origins. */
export async function serve(site: Site) {
  const { base = "/", port = 0 } = site;
  const requests: { url: string; headers: string; bytes: number }[] = [];
  const packed = new Map<string, { plain: Buffer; gzipped: Buffer }>();

  async function content(url: string) {
    const path = normalize(decodeURIComponent(new URL(url, "http://localhost").pathname));
    if (!path.startsWith(base)) throw new Error("Outside the site");
    const file = join(site.folder, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
    const plain = await readFile(file);
    let known = packed.get(file);
    if (!known?.plain.equals(plain))
      packed.set(file, (known = { plain, gzipped: gzipSync(plain) }));
    return { ...known, type: types[extname(file)] ?? "application/octet-stream" };
  }

  const server = createServer(({ url = "/", headers }, response) => {
    const record = { url, headers: JSON.stringify(headers), bytes: 0 };
    requests.push(record);
    content(url).then(
      ({ plain, gzipped, type }) => {
        const compress = headers["accept-encoding"]?.includes("gzip");
        record.bytes = gzipped.length;
        response.writeHead(200, {
          "content-type": type,
          "cache-control": "no-cache",
          "access-control-allow-origin": "*",
          ...(compress && { "content-encoding": "gzip" }),
        });
        response.end(compress ? gzipped : plain);
      },
      () => response.writeHead(404).end("Not found"),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    requests,
    close,
  };
}
