/** Every `code` that the API answers with, its status and its meaning. */
export const PROBLEMS = {
  invalid_input: [400, 'The input is not valid'],
  missing_reference: [400, 'The input refers to something that does not exist'],
  not_kept: [400, 'This combination is not kept'],
  unauthenticated: [401, 'Not signed in'],
  forbidden: [403, 'Not allowed'],
  project_frozen: [403, 'The project is frozen for connections'],
  not_found: [404, 'Not found'],
  run_not_found: [404, 'No such setup run'],
  in_use: [409, 'Something still refers to this'],
  plan_limit: [409, "The project's limit is reached"],
  run_undone: [409, 'The setup run was undone'],
  preview_outdated: [409, 'Things changed since the preview'],
  too_large: [413, 'The request is too large'],
  rate_limited: [429, 'Too many requests'],
  internal: [500, 'The server failed'],
  unavailable: [503, 'The server cannot answer right now'],
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

export interface FieldError {
  field: string;
  message: string;
}

/** A refusal, sent as RFC 9457 problem details. `detail` says what to do about it. */
export class Problem extends Error {
  readonly headers: Record<string, string> = {};

  constructor(
    readonly code: ProblemCode,
    readonly detail: string,
    readonly extensions: object = {},
  ) {
    super(detail);
  }

  static invalid(...errors: FieldError[]): Problem {
    const detail = errors.map(({ field, message }) => `${field} ${message}`).join('; ');
    return new Problem('invalid_input', `${detail}.`, { errors });
  }

  static retryLater(code: 'rate_limited' | 'unavailable', detail: string, seconds: number): Problem {
    return new Problem(code, detail).withHeader('Retry-After', String(Math.max(1, Math.ceil(seconds))));
  }

  get status(): number {
    return PROBLEMS[this.code][0];
  }

  withHeader(name: string, value: string): this {
    this.headers[name] = value;
    return this;
  }

  toJSON(): object {
    const { code, status, detail } = this;
    return { type: `urn:tallyback:${code}`, title: PROBLEMS[code][1], status, code, detail, ...this.extensions };
  }
}
