import type { OpenAPIObject } from '@nestjs/swagger';

/** The part of JSON Schema, with OpenAPI's `nullable`, that the input DTOs use. */
export interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  type?: string;
  nullable?: boolean;
  description?: string;
  format?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** A list's bound above this only guards the server; no real call meets it. */
const MAX_ITEMS_WORTH_STATING = 10;

const mapValues = <From, To>(record: Record<string, From>, map: (value: From, key: string) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));

/** Replaces references by what they refer to: some clients drop or garble tools whose schemas have any. */
export function inline({ $ref, allOf, ...own }: Schema, document: OpenAPIObject): Schema {
  const target = $ref ? (document.components?.schemas?.[$ref.split('/').at(-1) as string] as Schema) : allOf?.[0];
  if (target) return inline({ ...target, ...own }, document);
  return {
    ...own,
    items: own.items && inline(own.items, document),
    properties: own.properties && mapValues(own.properties, (property) => inline(property, document)),
  };
}

/** What an agent needs to call a tool right, as plain JSON Schema. Every token here is paid in every conversation. */
export function forAgents(schema: Schema, opaque: string[] = []): Schema {
  const { type, description, format, minimum, maximum, minItems = 0, maxItems = Infinity, items, properties } = schema;
  const shape = {
    type,
    format: format === 'uuid' ? undefined : format,
    enum: schema.enum?.filter((choice) => choice !== null),
    minimum: minimum === 1 ? undefined : minimum,
    maximum,
    minItems: minItems > 1 ? minItems : undefined,
    maxItems: maxItems <= MAX_ITEMS_WORTH_STATING ? maxItems : undefined,
    items: items && forAgents(items, opaque),
    properties:
      properties &&
      mapValues(properties, (property, name) => forAgents(opaque.includes(name) ? hollow(property) : property, opaque)),
    required: schema.required?.length ? schema.required : undefined,
  };
  const documented = {
    ...(schema.nullable ? { anyOf: [shape, { type: 'null' }] } : shape),
    default: schema.default,
    description,
  };
  return JSON.parse(JSON.stringify(documented)) as Schema;
}

function hollow({ type, items }: Schema): Schema {
  return { type, items: items && hollow(items) };
}
