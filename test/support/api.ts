import { Agent } from 'node:http';
import supertest from 'supertest';

const keepAlive = new Agent({ keepAlive: true, timeout: 2000 });

/** Calls the HTTP API as one caller, below one path. The methods return supertest's requests. */
export class Api {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
    readonly prefix = '',
  ) {}

  with(headers: Record<string, string>) {
    return new Api(this.url, { ...this.headers, ...headers }, this.prefix);
  }

  /** The same caller, with paths relative to `/api/projects/:projectId`. */
  in(project: { id: string }) {
    return new Api(this.url, this.headers, `/api/projects/${project.id}`);
  }

  get = (path: string, query: object = {}) => this.request('get', path).query(query);
  post = (path: string, body?: object | string) => this.request('post', path).send(body);
  patch = (path: string, body?: object) => this.request('patch', path).send(body);
  put = (path: string, body?: object) => this.request('put', path).send(body);
  delete = (path: string) => this.request('delete', path);

  request(method: 'get' | 'post' | 'patch' | 'put' | 'delete' | 'options', path: string) {
    const request = supertest(this.url)[method](this.prefix + path);
    return request.agent(keepAlive).set(this.headers);
  }
}

/** The body of a request that must succeed. A failure shows the problem that the server named. */
export async function ok(request: supertest.Test) {
  const { status, body } = await request;
  if (status >= 300) throw new Error(`${request.method} ${request.url} answered ${status}: ${JSON.stringify(body)}`);
  return body;
}
