import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

type Step = (response: ServerResponse) => void;

/** Answers each request with the next step, and all later ones with the last. */
export async function scriptedServer(test: TestContext, ...steps: Step[]) {
  const requests: (Pick<IncomingMessage, "url" | "headers"> & { body: string })[] = [];
  const server = createServer(async (request, response) => {
    let body = "";
    for await (const chunk of request) body += chunk;
    const step = steps[requests.length] ?? steps.at(-1);
    requests.push({ url: request.url, headers: request.headers, body });
    step?.(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

export function json(status: number, body: object, headers = {}): Step {
  return (response) => response.writeHead(status, headers).end(JSON.stringify(body));
}

export function problem(status: number, code: string, headers = {}): Step {
  return json(status, { status, code, detail: "" }, headers);
}

export function text(status: number, body: string): Step {
  return (response) => response.writeHead(status).end(body);
}

export function cutAfter(start: string): Step {
  return (response) => response.write(start, () => response.destroy());
}

export const hangUp: Step = (response) => response.destroy();
