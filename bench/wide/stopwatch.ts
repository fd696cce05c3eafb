// Makes calls that the OpenAPI document describes, keeps their times, and knows which were never made.
import { callTool, send } from '../support/plain-client.js';
import { median, timed } from '../support/timing.js';

interface Operation {
  /** As `GET ~/rules`, where `~` is a project's path. */
  name: string;
  method: string;
  path: string;
  tool?: string;
  places: Map<string, string>;
}

export interface CallOptions {
  /** Tells apart calls of one operation that do different jobs. */
  variant?: string;
  headers?: object;
}

export type Call = (name: string, args?: object, options?: CallOptions) => ReturnType<typeof send>;

function operationsOf({ paths }): Operation[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${path.replace('/api/projects/{projectId}', '~')}`,
      method: method.toUpperCase(),
      path,
      tool: operation['x-mcp-tool']?.name,
      places: new Map(operation.parameters?.map((parameter) => [parameter.name, parameter.in])),
    })),
  );
}

export class Stopwatch {
  private readonly times = new Map<string, number[]>();
  private readonly operations: Operation[];

  constructor(
    private readonly origin: string,
    private readonly projectId: string,
    document: object,
  ) {
    this.operations = operationsOf(document);
  }

  async time<Result>(name: string, work: () => Promise<Result>, variant?: string): Promise<Result> {
    const label = variant ? `${name} (${variant})` : name;
    let result;
    this.times.set(label, [...(this.times.get(label) ?? []), await timed(async () => (result = await work()))]);
    return result;
  }

  /** Calls a route, by its own name or its tool's, with the path, query and body fields in one object. */
  api(caller: object): Call {
    return (wanted, args = {}, { variant, headers = caller } = {}) => {
      const { name, method, path, places } = this.operation(wanted);
      const fieldsIn = (place?: string) => Object.entries(args).filter(([field]) => places.get(field) === place);
      const filled = path.replace(/\{(\w+)\}/g, (_, field) => ({ projectId: this.projectId, ...args })[field]);
      const query = String(new URLSearchParams(fieldsIn('query')));
      const body = /GET|DELETE/.test(method) ? undefined : Object.fromEntries(fieldsIn(undefined));
      return this.time(name, () => send(method, this.origin + filled + (query && `?${query}`), headers, body), variant);
    };
  }

  mcp(key: object): Call {
    return (name, args = {}, { variant } = {}) => {
      const project = this.operation(name).places.has('projectId') && { projectId: this.projectId };
      return this.time(name, () => callTool(this.origin, key, name, { ...project, ...args }), variant);
    };
  }

  medians(): Map<string, number> {
    return new Map([...this.times].map(([label, times]) => [label, median(times)]));
  }

  /** The routes and tools that were never called. */
  leftOut(): string[] {
    const made = new Set([...this.times.keys()].map((label) => label.split(' (')[0]));
    return this.operations.flatMap(({ name, tool }) => [name, tool]).filter((name) => name && !made.has(name));
  }

  private operation(wanted: string) {
    const operation = this.operations.find(({ name, tool }) => wanted === name || wanted === tool);
    if (!operation) throw new Error(`The API has no ${wanted}`);
    return operation;
  }
}
