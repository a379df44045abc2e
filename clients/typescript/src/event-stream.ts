/** Reads server-sent events. `EventSource` cannot send a token, and Node has none. */

export interface ServerEvent {
  name: string;
  data: string;
}

/** An event that the stream's end cuts short is left out. */
export async function* eventsIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<ServerEvent> {
  let name = "message";
  let data: string[] = [];
  for await (const line of linesIn(chunks)) {
    if (line.startsWith("event:")) name = line.slice("event:".length).trim();
    if (line.startsWith("data:")) data.push(line.slice("data:".length));
    if (line !== "") continue;
    if (data.length > 0) yield { name, data: data.join("\n") };
    name = "message";
    data = [];
  }
}

async function* linesIn(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
