import type { ProblemCode, Schemas } from "./types.js";

type Problem = Schemas["Problem"];

/** The server refused. `code` is stable, and `faults` names each bad order or field. */
export class ProblemError extends Error {
  override readonly name = "ProblemError";
  readonly status: number;
  readonly code: ProblemCode;
  readonly detail: string;
  readonly faults: Schemas["Fault"][];
  readonly receipt: Schemas["Receipt"] | null;

  constructor(problem: Omit<Problem, "type" | "title">) {
    super(`${problem.code}: ${problem.detail}`);
    this.status = problem.status;
    this.code = problem.code;
    this.detail = problem.detail;
    this.faults = problem.faults ?? [];
    this.receipt = problem.receipt ?? null;
  }
}

/** No whole answer came. A command may have been stored all the same. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";

  constructor(url: string, cause?: unknown) {
    super(`no answer from ${url}`, { cause });
  }
}

export async function problemIn(response: Response): Promise<ProblemError> {
  const body: Partial<Problem> | null = await response.json().catch(() => null);
  if (typeof body?.code === "string" && body.status === response.status) {
    return new ProblemError(body as Problem);
  }
  const { status, statusText } = response;
  return new ProblemError({ status, code: "not_warlog", detail: `${status} ${statusText}` });
}

/** Whether the same request may fare better later. */
export function isPassing(error: unknown): boolean {
  if (!(error instanceof ProblemError)) return error instanceof ConnectionError;
  return (
    [502, 503, 504].includes(error.status) || ["rate_limited", "too_slow"].includes(error.code)
  );
}
