import { type ArgumentMetadata, Injectable, type PipeTransform, type Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { getMetadataStorage, validateSync, type ValidationError } from 'class-validator';
import { FROM_QUERY } from './fields.js';
import { type FieldError, Problem } from './problem.js';
import { UnreadBody } from './unread-body.js';

const MAX_DEPTH = 12;
const MAX_FIELDS_PER_OBJECT = 100;
const MAX_ERRORS = 20;

// class-validator searches all DTOs for an object's inherited rules, anew for each object of a body. No rule here
// has groups, so the answer depends on the class alone.
const storage = getMetadataStorage();
const findRules = storage.getTargetValidationMetadatas.bind(storage);
const knownRules = new WeakMap<object, ReturnType<typeof findRules>>();
storage.getTargetValidationMetadatas = (dto, ...options) => {
  const rules = knownRules.get(dto) ?? findRules(dto, ...options);
  knownRules.set(dto, rules);
  return rules;
};

/** Turns every body and query into its validated DTO. Unknown fields are errors. */
@Injectable()
export class InputPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if ((type !== 'body' && type !== 'query') || !metatype || metatype === Object || metatype === String) return value;
    return parseInput(metatype as Type<object>, value ?? {}, type === 'query' ? [FROM_QUERY] : []);
  }
}

function parseInput<Dto extends object>(dto: Type<Dto>, value: unknown, groups: string[] = []): Dto {
  if (value instanceof UnreadBody) {
    throw Problem.invalid({ field: 'body', message: 'must be JSON, sent with Content-Type: application/json' });
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw Problem.invalid({ field: 'body', message: 'must be a JSON object' });
  }
  refuseOversized(value);

  const input = plainToInstance(dto, value, { groups });
  const errors = validateSync(input, { whitelist: true, forbidNonWhitelisted: true, stopAtFirstError: true });
  if (errors.length > 0) throw Problem.invalid(...flatten(errors, '').slice(0, MAX_ERRORS));
  return input;
}

/** class-transformer recurses, and takes quadratic time in an object's keys. */
function refuseOversized(input: object): void {
  const visit = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null) return;
    const children: unknown[] = Object.values(value);
    if (depth > MAX_DEPTH) throw Problem.invalid({ field: 'body', message: `nests deeper than ${MAX_DEPTH} levels` });
    if (!Array.isArray(value) && children.length > MAX_FIELDS_PER_OBJECT) {
      throw Problem.invalid({ field: 'body', message: `has an object with over ${MAX_FIELDS_PER_OBJECT} fields` });
    }
    // class-transformer would skip or call these instead of reporting them.
    const inherited = Object.keys(value).find((key) => key in Object.prototype);
    if (inherited) throw Problem.invalid({ field: inherited, message: 'is not a known field' });
    for (const child of children) visit(child, depth + 1);
  };
  visit(input, 1);
}

function flatten(errors: ValidationError[], parent: string): FieldError[] {
  return errors.flatMap(({ property, constraints = {}, children = [] }) => {
    const field = parent + property.slice(0, 80);
    const message = 'whitelistValidation' in constraints ? 'is not a known field' : Object.values(constraints)[0];
    return message ? [{ field, message }] : flatten(children, `${field}.`);
  });
}
