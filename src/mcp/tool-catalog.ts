import type { OpenAPIObject } from '@nestjs/swagger';
import { SETUP_RUN_HEADER } from '../platform/http/headers.js';
import { listRoutes, type Route } from '../platform/http/openapi.js';
import { inline, type Schema } from './tool-schema.js';
import { TOOL_EXTENSION, type ToolOptions } from './tool.decorator.js';

/** Every write tool takes and returns the run under this name. */
export const RUN_ARGUMENT = 'setupRunId';

/** `nowhere` is for arguments that the API does not get. */
type Place = 'path' | 'query' | 'body' | 'header' | 'nowhere';

export interface ToolRoute extends ToolOptions {
  name: string;
  title: string;
  description: string;
  method: string;
  path: string;
  /** The route's path, query and body fields, as one flat object. */
  input: Schema & { properties: Record<string, Schema>; required: string[] };
  places: Map<string, Place>;
}

interface Parameter {
  name: string;
  in: Place;
  required?: boolean;
  description?: string;
  schema: Schema;
}

export function listTools(document: OpenAPIObject): ToolRoute[] {
  return listRoutes(document)
    .filter(({ operation }) => operation[TOOL_EXTENSION])
    .map((route) => toTool(route, document));
}

function toTool({ method, path, operation }: Route, document: OpenAPIObject): ToolRoute {
  const options = operation[TOOL_EXTENSION] as ToolOptions & { name: string };
  const input: ToolRoute['input'] = { type: 'object', properties: {}, required: [] };
  const places = new Map<string, Place>();
  const add = (name: string, place: Place, schema: Schema, required?: boolean): void => {
    if (places.has(name)) throw new Error(`The tool ${options.name} would have two arguments named ${name}`);
    places.set(name, place);
    input.properties[name] = schema;
    if (required) input.required.push(name);
  };

  const parameters = (operation.parameters ?? []) as Parameter[];
  for (const { name, in: place, schema, description, required } of parameters) {
    if (place !== 'header') add(name, place, inline({ description, ...schema }, document), required);
  }
  const content = (operation.requestBody as { content: Record<string, { schema: Schema }> } | undefined)?.content;
  const body = inline(content?.['application/json']?.schema ?? {}, document);
  for (const [name, schema] of Object.entries(body.properties ?? {}))
    add(name, 'body', schema, body.required?.includes(name));

  if (options.inParts) add('cursor', 'nowhere', { type: 'string' });
  if (parameters.some(({ name }) => name === SETUP_RUN_HEADER)) add(RUN_ARGUMENT, 'header', { type: 'string' });
  else if (options.effect !== 'reads' && !places.has(RUN_ARGUMENT)) {
    add(RUN_ARGUMENT, 'nowhere', { type: 'string', description: 'Ignored.' });
  }
  return {
    ...options,
    title: operation.summary ?? '',
    description: operation.description ?? '',
    method,
    path,
    input,
    places,
  };
}
